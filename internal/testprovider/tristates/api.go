// Package tristates tests the package tristate end to end.
package tristates

import (
	"maps"
	"net/http"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
)

// api stores panels of flags. A panel has flags of its own, and may have the
// blocks "single" and "listed", with the same flags. Each flag is answered in
// its own dialect:
//
//	omitted  left out when unset
//	falsy    left out unless true
//	known    true when unset
//	learned  when unset, true on the panel and false in a block
//	word     "ON", "OFF" or "DEFAULT"
//
// PATCH is a JSON merge patch, except that the kind "keeps" ignores nulls.
type api struct {
	*fakeapi.Server
	// panels holds what clients have set, by "kind/name".
	panels map[string]fakeapi.Document
}

func newAPI() api {
	a := api{fakeapi.New(), map[string]fakeapi.Document{}}
	a.Handle("/panels/{key...}", func(r *http.Request, in fakeapi.Request) (any, error) {
		key := r.PathValue("key")
		if r.Method == http.MethodPut {
			a.panels[key] = fakeapi.Document{}
		}
		panel, exists := a.panels[key]
		switch {
		case !exists:
			return nil, fakeapi.ErrNotFound
		case r.Method == http.MethodDelete:
			delete(a.panels, key)
		case r.Method != http.MethodGet:
			var body fakeapi.Document
			if err := in.Decode(&body); err != nil {
				return nil, err
			}
			merge(panel, body, strings.HasPrefix(key, "keeps/"))
		}
		return answer(panel, true), nil
	})
	return a
}

func merge(stored, patch fakeapi.Document, ignoreNulls bool) {
	for name, value := range patch {
		block, isBlock := value.(fakeapi.Document)
		switch {
		case isBlock:
			if stored[name] == nil {
				stored[name] = fakeapi.Document{}
			}
			merge(stored[name].(fakeapi.Document), block, ignoreNulls)
		case value != nil && value != "default":
			stored[name] = value
		case !ignoreNulls:
			delete(stored, name)
		}
	}
}

func answer(stored fakeapi.Document, top bool) fakeapi.Document {
	out := fakeapi.Document{"known": true, "learned": top, "word": "default"}
	maps.Copy(out, stored)
	for name, value := range out {
		switch value := value.(type) {
		case fakeapi.Document:
			out[name] = answer(value, false)
		case string:
			out[name] = strings.ToUpper(value)
		}
	}
	if out["falsy"] == false {
		delete(out, "falsy")
	}
	return out
}

func panelPath(kind, name string) string { return "/panels/" + kind + "/" + name }
