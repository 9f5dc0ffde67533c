package main

import (
	"crypto/sha256"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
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

func (c client) PutItem(id, data string) error  { return c.write(data, catalog, id) }
func (c client) Item(id string) (string, error) { return c.read(catalog, id) }
func (c client) DeleteItem(id string) error     { return c.remove(catalog, id) }

func (c client) ItemDigest(id string) ([sha256.Size]byte, error) {
	data, err := c.Item(id)
	return sha256.Sum256([]byte(data)), err
}

// Import copies an item into a blueprint, and returns its data.
func (c client) Import(blueprint, id string) (string, error) {
	data, err := c.Item(id)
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
