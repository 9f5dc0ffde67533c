// Package catalog proves catalogsync against an API modelled on Juniper Apstra: a
// catalog of property sets and configlets, blueprints that hold imported copies
// of them, and a commit that deploys a blueprint.
package catalog

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
)

const (
	propertySet = "property_set"
	configlet   = "configlet"
)

// item is a catalog item. A property set's data is a JSON object, and a
// configlet's is a template that names properties as {{name}}.
type item struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Label string `json:"label"`
	Data  string `json:"data"`
}

// imported is a blueprint's copy of an item. Only property sets report Stale.
type imported struct {
	ID        string `json:"id"`
	CatalogID string `json:"catalog_id"`
	Data      string `json:"data"`
	Stale     bool   `json:"stale"`
}

type status struct {
	Revision    int64 `json:"revision"`
	Uncommitted bool  `json:"uncommitted"`
}

type key struct{ blueprint, kind, id string }

// api holds what the routes serve. An item's key has no blueprint.
type api struct {
	*fakeapi.Server
	items      map[key]item
	made       map[key]int
	copies     map[key]imported
	blueprints map[string]status
	designs    map[key]fakeapi.Document
}

func newAPI() *api {
	a := &api{
		Server: fakeapi.New(), items: map[key]item{}, made: map[key]int{},
		copies: map[key]imported{}, blueprints: map[string]status{}, designs: map[key]fakeapi.Document{},
	}
	a.route("/catalog/{kind}/{id}", a.serveItem)
	a.route("/blueprints/{blueprint}/{kind}/{id}", a.serveCopy)
	a.route("/blueprints/{blueprint}/commit", a.serveCommit)
	for _, kind := range blueprintParts {
		a.Respell(kind, func(d fakeapi.Document) { a.dirty(d["blueprint_id"].(string)) })
	}
	a.serveDesigns()
	return a
}

func (a *api) route(pattern string, serve func(key, fakeapi.Request) (any, error)) {
	a.Handle(pattern, func(r *http.Request, in fakeapi.Request) (any, error) {
		return serve(key{r.PathValue("blueprint"), r.PathValue("kind"), r.PathValue("id")}, in)
	})
}

// serveItem takes POST at an item's name. The id is the name at first, and gets a
// number when the name is used again.
func (a *api) serveItem(k key, in fakeapi.Request) (any, error) {
	stored, exists := a.items[k]
	switch {
	case in.Method == http.MethodPost:
		if a.made[k]++; a.made[k] > 1 {
			k.id = fmt.Sprintf("%s-%d", k.id, a.made[k])
		}
	case !exists:
		return nil, fakeapi.ErrNotFound
	case in.Method == http.MethodGet:
		return stored, nil
	case in.Method == http.MethodDelete:
		delete(a.items, k)
		return stored, nil
	}
	if err := in.Decode(&stored); err != nil {
		return nil, err
	}
	if stored.ID = k.id; k.kind == propertySet {
		normalised, _ := json.Marshal(properties(stored.Data))
		stored.Data = string(normalised)
	}
	a.items[k] = stored
	return stored, nil
}

func properties(data string) (parsed map[string]any) {
	_ = json.Unmarshal([]byte(data), &parsed) // Anything else has no properties.
	return parsed
}

// serveCopy imports on PUT. That dirties the blueprint even if nothing differs.
func (a *api) serveCopy(k key, in fakeapi.Request) (any, error) {
	stored, exists := a.copies[k]
	switch {
	case in.Method == http.MethodPut:
		return a.importItem(k, in)
	case !exists:
		return nil, fakeapi.ErrNotFound
	case in.Method == http.MethodDelete:
		delete(a.copies, k)
		a.dirty(k.blueprint)
	}
	stored.Stale = k.kind == propertySet && a.stale(k)
	return stored, nil
}

var propertyName = regexp.MustCompile(`{{(\w+)}}`)

func (a *api) importItem(k key, in fakeapi.Request) (any, error) {
	var body imported
	if err := in.Decode(&body); err != nil {
		return nil, err
	}
	source, exists := a.items[key{"", k.kind, body.CatalogID}]
	if !exists {
		return nil, fakeapi.ErrNotFound
	}
	for _, match := range propertyName.FindAllStringSubmatch(source.Data, -1) {
		if !a.hasProperty(k.blueprint, match[1]) {
			return nil, fmt.Errorf("the blueprint has no property %q", match[1])
		}
	}
	a.copies[k] = imported{ID: k.id, CatalogID: source.ID, Data: source.Data}
	a.dirty(k.blueprint)
	return a.copies[k], nil
}

func (a *api) hasProperty(blueprint, name string) bool {
	for k, stored := range a.copies {
		if k.blueprint == blueprint && k.kind == propertySet && properties(stored.Data)[name] != nil {
			return true
		}
	}
	return false
}

func (a *api) serveCommit(k key, in fakeapi.Request) (any, error) {
	if in.Method == http.MethodPost {
		a.blueprints[k.blueprint] = status{Revision: a.blueprints[k.blueprint].Revision + 1}
	}
	return a.blueprints[k.blueprint], nil
}

func (a *api) dirty(blueprint string) {
	a.blueprints[blueprint] = status{Revision: a.blueprints[blueprint].Revision, Uncommitted: true}
}

func (a *api) stale(k key) bool {
	source, exists := a.items[key{"", k.kind, a.copies[k].CatalogID}]
	return exists && source.Data != a.copies[k].Data
}

// put writes an item as someone outside the Terraform project does.
func (a *api) put(kind, id, data string) {
	a.Do(func() {
		k := key{"", kind, id}
		a.items[k] = item{ID: id, Name: id, Label: a.items[k].Label, Data: data}
	})
}

// lagging returns the stale copies and designs, and the uncommitted blueprints, sorted.
func (a *api) lagging() (found []string) {
	a.Do(func() {
		for k := range a.copies {
			if a.stale(k) {
				found = append(found, "stale "+k.id)
			}
		}
		for k := range a.designs {
			if a.staleDesign(k) {
				found = append(found, "stale "+k.id)
			}
		}
		for id, blueprint := range a.blueprints {
			if blueprint.Uncommitted {
				found = append(found, "uncommitted "+id)
			}
		}
	})
	slices.Sort(found)
	return found
}
