package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
)

// bucket is what the API takes and gives.
type bucket struct {
	Name, Region, Project string
	Labels                map[string]string
	// StorageClass is chosen by the API if it is empty.
	StorageClass string
}

// client stands in for an API that adds a label of its own. It keeps each bucket in a file.
type client struct {
	dir string
}

func (c client) file(region, name string) string {
	return filepath.Join(c.dir, url.PathEscape(region+"."+name)+".bucket.json")
}

func (c client) put(b bucket) (bucket, error) {
	labels := map[string]string{"cloud:created-by": "terraform"}
	maps.Copy(labels, b.Labels)
	b.Labels, b.Project, b.StorageClass = labels, cmp.Or(b.Project, "default"), cmp.Or(b.StorageClass, "standard")
	data, err := json.Marshal(b)
	if err != nil {
		return b, err
	}
	return b, os.WriteFile(c.file(b.Region, b.Name), data, 0o600)
}

func (c client) get(region, name string) (b bucket, err error) {
	data, err := os.ReadFile(c.file(region, name))
	if err == nil {
		err = json.Unmarshal(data, &b)
	}
	return b, err
}

func (c client) delete(region, name string) error { return os.Remove(c.file(region, name)) }

func notFound(err error) bool { return errors.Is(err, fs.ErrNotExist) }
