package main

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
)

// site is the API's answer. Each flag has one of the habits that APIs have.
type site struct {
	Cache    *bool `json:"cache"`    // Omitted when unset.
	Debug    *bool `json:"debug"`    // Omitted unless true.
	Compress *bool `json:"compress"` // True when unset.
	HTTP3    *bool `json:"http3"`    // When unset, a default that is not documented.
}

// client stands in for an API that takes JSON merge patches. It keeps what has
// been set for each site in a file.
type client struct {
	dir string
}

func (c client) file(name string) string {
	return filepath.Join(c.dir, url.PathEscape(name)+".site.json")
}

func (c client) load(name string) (flags map[string]*bool, err error) {
	data, err := os.ReadFile(c.file(name))
	if err == nil {
		err = json.Unmarshal(data, &flags)
	}
	return flags, err
}

func (c client) get(name string) (site, error) {
	flags, err := c.load(name)
	answer := map[string]*bool{"compress": new(true), "http3": new(false)}
	maps.Copy(answer, flags)
	if debug := answer["debug"]; debug != nil && !*debug {
		delete(answer, "debug")
	}
	return site{answer["cache"], answer["debug"], answer["compress"], answer["http3"]}, err
}

func (c client) create(name string, body sitePatch) (site, error) {
	return c.merge(name, map[string]*bool{}, body)
}

func (c client) patch(name string, body sitePatch) (site, error) {
	flags, err := c.load(name)
	if err != nil {
		return site{}, err
	}
	return c.merge(name, flags, body)
}

func (c client) merge(name string, flags map[string]*bool, body sitePatch) (site, error) {
	request, err := json.Marshal(body)
	if err != nil {
		return site{}, err
	}
	if err := json.Unmarshal(request, &flags); err != nil {
		return site{}, err
	}
	maps.DeleteFunc(flags, func(_ string, value *bool) bool { return value == nil })
	data, err := json.Marshal(flags)
	if err != nil {
		return site{}, err
	}
	if err := os.WriteFile(c.file(name), data, 0o600); err != nil {
		return site{}, err
	}
	return c.get(name)
}

func (c client) delete(name string) error { return os.Remove(c.file(name)) }

func notFound(err error) bool { return errors.Is(err, fs.ErrNotExist) }
