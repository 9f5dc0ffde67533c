package main

import (
	"crypto/sha256"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// client stands in for an API. It keeps each object in a file.
type client struct {
	dir string
}

// The first word of a file's name says what it holds.
const (
	catalog     = "catalog"
	blueprints  = "blueprint"
	uncommitted = "uncommitted"
)

func (c client) file(words ...string) string {
	escaped := make([]string, len(words))
	for i, word := range words {
		escaped[i] = url.QueryEscape(word)
	}
	return filepath.Join(c.dir, strings.Join(escaped, ","))
}

func (c client) write(data string, words ...string) error {
	if err := os.MkdirAll(c.dir, 0o700); err != nil {
		return err
	}
	return os.WriteFile(c.file(words...), []byte(data), 0o600)
}

func (c client) read(words ...string) (string, error) {
	data, err := os.ReadFile(c.file(words...))
	return string(data), err
}

func (c client) remove(words ...string) error {
	if err := os.Remove(c.file(words...)); !notFound(err) {
		return err
	}
	return nil
}

func notFound(err error) bool { return errors.Is(err, fs.ErrNotExist) }

// ref names an object in the catalog.
type ref struct{ kind, id string }

func (c client) PutItem(r ref, data string) error { return c.write(data, catalog, r.kind, r.id) }
func (c client) Item(r ref) (string, error)       { return c.read(catalog, r.kind, r.id) }
func (c client) DeleteItem(r ref) error           { return c.remove(catalog, r.kind, r.id) }

func (c client) ItemDigest(id string) ([sha256.Size]byte, error) {
	data, err := c.Item(ref{"property_set", id})
	return sha256.Sum256([]byte(data)), err
}

// Build writes a design, which embeds what its parts hold at this moment.
func (c client) Build(design ref, parts []ref) error {
	data, err := c.embed(parts)
	if err != nil {
		return err
	}
	return c.PutItem(design, data)
}

// Outdated reports whether a part has changed since the design was built.
func (c client) Outdated(design ref, parts []ref) (bool, error) {
	built, err := c.Item(design)
	if err != nil {
		return false, err
	}
	data, err := c.embed(parts)
	if notFound(err) {
		return false, nil // A part is gone, so there is nothing to build from.
	}
	return data != built, err
}

func (c client) embed(parts []ref) (string, error) {
	contents := make([]string, len(parts))
	for i, part := range parts {
		var err error
		if contents[i], err = c.Item(part); err != nil {
			return "", err
		}
	}
	slices.Sort(contents)
	return "[" + strings.Join(contents, " ") + "]", nil
}

// Import copies a property set into a blueprint, and returns its data.
func (c client) Import(blueprint, id string) (string, error) {
	data, err := c.Item(ref{"property_set", id})
	if err != nil {
		return "", err
	}
	return data, errors.Join(c.write(data, blueprints, blueprint, id), c.write("", uncommitted, blueprint))
}

func (c client) Copy(blueprint, id string) (string, error) { return c.read(blueprints, blueprint, id) }

func (c client) DeleteCopy(blueprint, id string) error {
	return errors.Join(c.remove(blueprints, blueprint, id), c.write("", uncommitted, blueprint))
}

func (c client) Commit(blueprint string) error { return c.remove(uncommitted, blueprint) }

func (c client) Uncommitted(blueprint string) (bool, error) {
	_, err := c.read(uncommitted, blueprint)
	if notFound(err) {
		return false, nil
	}
	return true, err
}
