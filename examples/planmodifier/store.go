package main

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
)

// A store stands in for an API. It is a folder with a file for each object.
type store string

// A record is a layer, a function or a site. Each write gives it the next version.
type record struct {
	Version int64
	Code    string
	Layer   string            `json:",omitempty"`
	Config  string            `json:",omitempty"`
	Token   string            `json:",omitempty"`
	Pages   map[string]string `json:",omitempty"`
}

// checksum is what the API reports of a layer's code.
func (r record) checksum() string { return fmt.Sprintf("%x", sha256.Sum256([]byte(r.Code))) }

func (s store) putLayer(name string, code io.Reader) (record, error) {
	content, err := io.ReadAll(code)
	if err != nil {
		return record{}, err
	}
	return s.put("layer", name, record{Code: string(content)})
}

// putFunction copies the code that the function's layer has now.
func (s store) putFunction(name string, function record) (record, error) {
	layer, err := s.get("layer", function.Layer)
	if err != nil {
		return record{}, err
	}
	function.Code = layer.Code
	return s.put("function", name, function)
}

func (s store) put(kind, name string, r record) (record, error) {
	old, err := s.get(kind, name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return r, err
	}
	r.Version = old.Version + 1
	text, err := json.Marshal(r)
	if err != nil {
		return r, err
	}
	return r, errors.Join(os.MkdirAll(string(s), 0o700), os.WriteFile(s.file(kind, name), text, 0o600))
}

func (s store) get(kind, name string) (r record, err error) {
	text, err := os.ReadFile(s.file(kind, name))
	if err == nil {
		err = json.Unmarshal(text, &r)
	}
	return r, err
}

func (s store) remove(kind, name string) error { return os.RemoveAll(s.file(kind, name)) }

func (s store) file(kind, name string) string {
	return filepath.Join(string(s), kind+"-"+url.PathEscape(name)+".json")
}
