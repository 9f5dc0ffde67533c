package supply_test

import (
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
)

// joining derives the strings joined by dots, or null if one is null.
func joining(sources ...path.Expression) computed.Declaration {
	return computed.From(func(_ context.Context, values []attr.Value) (types.String, diag.Diagnostics) {
		var parts []string
		for _, value := range values {
			if value.IsNull() {
				return types.StringNull(), nil
			}
			parts = append(parts, value.(types.String).ValueString())
		}
		return types.StringValue(strings.Join(parts, ".")), nil
	}, sources...)
}

func TestADerivedValueIsKnownWhileItsSourcesAre(t *testing.T) {
	w := newWorld(t, attributes{
		"name": optional(fold), "region": settable(fromRegion),
		"alias": readOnly(joining(sibling("host"), sibling("name"))),
		"host":  settable(joining(sibling("name"), sibling("region"))),
	}, object{"region": "north"})
	assert.Equal(t, "web.north.web", w.converge(create, object{"name": "web"})["alias"])
	w.converge(nothing, object{"name": "WEB"})
	assert.Equal(t, "web.north", w.converge(update, object{"name": "WEB", "note": "a"})["host"])
	w.settings["region"] = "south"
	assert.Equal(t, "web.south", w.converge(update, object{"name": "web"})["host"])
	assert.Equal(t, "?", w.resolve(nil, object{"name": "?"}, update, object{"name": "db"}).values()["alias"])
	w.resolve(nil, object{"name": "?"}, nothing, object{"name": "DB"})
	assert.Equal(t, "own.db", w.converge(update, object{"name": "db", "host": "own"})["alias"])
	assert.Equal(t, object{"id": "?", "region": "south"}, w.converge(update, object{}))
	assert.Equal(t, object{"id": "?", "region": "south", "note": "a"}, w.converge(update, object{"note": "a"}))

	w.importing(object{"name": "web", "region": "south"})
	assert.Equal(t, "web.south", w.stored()["host"])
	w.converge(update, object{"name": "web", "note": "b"})
	w.remote["region"] = "west"
	w.refresh()
	assert.Equal(t, "web.south", w.stored()["host"], "the API still holds that")
}

func TestADerivedValueReplacesOnlyWhenItChanges(t *testing.T) {
	zone := settable()
	zone.Default = stringdefault.StaticString("z1")
	w := newWorld(t, attributes{
		"name": optional(), "zone": zone, "host": replacing(readOnly(joining(sibling("name"), sibling("zone")))),
	}, object{})
	w.converge(create, object{})
	w.converge(update, object{"note": "a"})
	assert.Equal(t, "web.z1", w.converge(replace, object{"name": "web"})["host"])
	assert.Equal(t, "web.z1", w.converge(update, object{"name": "web", "note": "a"})["host"])
	w.converge(replace, object{"name": "web", "zone": "z2"})
	assert.Equal(t, "web.z1", w.converge(replace, object{"name": "web"})["host"])
}

func TestAValueDerivedFromWhatTheAPISets(t *testing.T) {
	for id, planned := range map[string]string{"stable": "id-1.db", "unknown in updates": "?"} {
		t.Run(id, func(t *testing.T) {
			own := attributes{"name": optional(), "link": readOnly(joining(sibling("id"), sibling("name")))}
			if id == "stable" {
				own["id"] = readOnly(computed.Stable())
			}
			w := newWorld(t, own, object{})
			// The API knows no link, and Read leaves it alone.
			w.quirk = func(sent object) bool {
				sent["link"] = "id-1." + sent["name"].(string)
				return true
			}
			w.converge(create, object{"name": "web"})
			assert.Equal(t, planned, w.converge(update, object{"name": "db"})["link"])
			w.remote["id"] = "id-2"
			w.refresh()
			assert.Equal(t, "id-2.db", w.stored()["link"])
			assert.Equal(t, nothing, w.plan(object{"name": "db"}).action)

			w = newWorld(t, own, object{})
			assert.Empty(t, w.tryApply(w.plan(object{"name": "web"}), nil))
			assert.Equal(t, "id-1.web", w.stored()["link"], "Create has left it unset")
		})
	}
}

func TestAChecksumFollowsWhatNoAttributeHolds(t *testing.T) {
	files, reads := map[string]string{"a.zip": "sum1"}, 0
	checksum := computed.From(func(_ context.Context, name []attr.Value) (sum types.String, diags diag.Diagnostics) {
		reads++
		switch found := files[name[0].(types.String).ValueString()]; found {
		case "":
			return types.StringUnknown(), nil
		case "locked":
			diags.AddError("Cannot Read File", "It is locked.")
			return sum, diags
		default:
			return types.StringValue(found), nil
		}
	}, sibling("source"))
	w := newWorld(t, attributes{
		"source": optional(), "checksum": readOnly(checksum),
		"version": readOnly(computed.ChangesWith(sibling("checksum"))),
	}, object{})
	config := object{"source": "a.zip"}
	w.converge(create, config)
	files["a.zip"], reads = "sum2", 0
	assert.Equal(t, object{"id": "?", "source": "a.zip", "checksum": "sum2", "version": "?"}, w.converge(update, config))
	assert.Equal(t, 2, reads, "once in each plan")
	w.remote["checksum"] = "overwritten"
	w.converge(update, config)
	assert.Equal(t, "?", w.plan(object{"source": "later.zip"}).values()["checksum"])
	files["a.zip"] = "locked"
	assert.Contains(t, w.tryPlan(w.settings, config).errors, "It is locked.\n\nAttribute: checksum")
}

func TestEachElementDerivesFromItsOwnSources(t *testing.T) {
	for name, s := range shapes {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, attributes{"domain": optional(fold), "in": s.wrap(attributes{
				"host": readOnly(joining(sibling("name"), path.MatchRoot("domain"))),
			})}, object{})
			a, b := object{"name": "a"}, object{"name": "b"}
			config := func(domain any) object { return object{"domain": domain, "in": s.hold(a, b)} }
			assert.Equal(t, "a.org", named(w.converge(create, config("org")), "a")["host"])
			w.converge(nothing, config("ORG"))
			assert.Equal(t, "a.net", named(w.converge(update, config("net")), "a")["host"])
			if name == "unordered list" {
				w.converge(quiet, object{"domain": "net", "in": s.hold(b, a)})
			}
			w.resolve(nil, config("?"), update, config("com"))
			assert.Equal(t, a, named(w.converge(update, config(nil)), "a"))
			assert.Equal(t, "a.org", named(w.converge(update, config("org")), "a")["host"])
		})
	}
}
