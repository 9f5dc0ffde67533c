package main

import (
	"cmp"
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

type apiFirewall struct {
	Host        string
	Description string
	Timeout     string
	Settings    json.RawMessage
	Rules       []apiRule
	Revision    int64
}

type apiRule struct {
	Name, Protocol string
}

// client stands in for an API. It keeps each firewall in a file.
type client struct {
	dir string
}

func (c client) file(host string) string {
	return filepath.Join(c.dir, url.PathEscape(canonicalHost(host))+"json")
}

func canonicalHost(host string) string { return strings.TrimSuffix(strings.ToLower(host), ".") + "." }

func (c client) get(host string) (stored apiFirewall, err error) {
	data, err := os.ReadFile(c.file(host))
	if err == nil {
		err = json.Unmarshal(data, &stored)
	}
	return stored, err
}

// put replaces a firewall, and stores it in the API's own spelling.
func (c client) put(in apiFirewall) (apiFirewall, error) {
	timeout, err := time.ParseDuration(cmp.Or(in.Timeout, "30s"))
	if err != nil {
		return apiFirewall{}, err
	}
	before, _ := c.get(in.Host) // A new firewall has none.
	in.Host, in.Timeout, in.Revision = canonicalHost(in.Host), timeout.String(), before.Revision+1
	for i, rule := range in.Rules {
		in.Rules[i].Protocol = strings.ToUpper(rule.Protocol)
	}
	slices.SortFunc(in.Rules, func(a, b apiRule) int { return strings.Compare(a.Name, b.Name) })
	data, err := json.Marshal(in) // This also compacts Settings.
	if err == nil {
		err = os.WriteFile(c.file(in.Host), data, 0o600)
	}
	if err != nil {
		return apiFirewall{}, err
	}
	return c.get(in.Host)
}

func (c client) delete(host string) error { return os.Remove(c.file(host)) }
