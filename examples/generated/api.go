package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

type apiUser struct {
	ID       string         `json:"id"`
	Email    string         `json:"email"`
	Password string         `json:"password"`
	Profile  map[string]any `json:"profile"`
	Groups   []string       `json:"groups"`
	Aliases  []string       `json:"aliases"`
}

// client stands in for an API with the habits that declarations.go names. It keeps each user in a file.
type client struct {
	dir string
}

func (c client) file(id string) string { return filepath.Join(c.dir, url.PathEscape(id)+".user.json") }

func (c client) get(id string) (user apiUser, err error) {
	data, err := os.ReadFile(c.file(id))
	if err == nil {
		err = json.Unmarshal(data, &user)
	}
	return user, err
}

func (c client) put(user apiUser) (apiUser, error) {
	user.Email = strings.ToLower(user.Email)
	user.ID = user.Email
	user.Password = fmt.Sprintf("%x", sha256.Sum256([]byte(user.Password)))
	user.Groups = slices.Compact(slices.Sorted(slices.Values(append(user.Groups, "everyone"))))
	user.Aliases = slices.Sorted(slices.Values(user.Aliases))
	data, err := json.Marshal(user)
	if err != nil {
		return user, err
	}
	return user, os.WriteFile(c.file(user.ID), data, 0o600)
}

func (c client) delete(id string) error { return os.Remove(c.file(id)) }
