package rules_test

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func keptAccess(declaration computed.Declaration, parts attributes) schema.Attribute {
	return schema.SingleNestedAttribute{Optional: true, Computed: true, Attributes: parts, Validators: []validator.Object{declaration}}
}

func accessEverywhere(access schema.Attribute) attributes {
	rule := attributes{"name": text(fold), "access": access}
	return attributes{
		"note": text(), "access": access, "one": object(rule), "map": objectMap(rule), "list": objectList(rule),
		"keyed": objectList(rule, semequal.Unordered("name")), "keyless": objectList(rule, semequal.Unordered()),
		"set": objectSet(rule), "named": objectList(rule, semequal.IdentifiedBy("name")),
	}
}

// accessForms has a place for the note, and one for the access.
var accessForms = []string{
	`{"note":"%s","access":%s}`, `{"note":"%s","one":{"access":%s}}`, `{"note":"%s","map":{"k":{"access":%s}}}`,
	`{"note":"%s","list":[{"name":"a","access":%s}]}`, `{"note":"%s","keyed":[{"name":"a","access":%s}]}`,
	`{"note":"%s","keyless":[{"name":"a","access":%s}]}`, `{"note":"%s","set":[{"name":"a","access":%s}]}`,
	`{"note":"%s","named":[{"name":"a","access":%s}]}`,
}

func TestRemovingAKeptAttributePlansOneUpdate(t *testing.T) {
	for _, declaration := range []computed.Declaration{computed.KeepWhenUnset(), computed.Stable()} {
		own := accessEverywhere(keptAccess(declaration, attributes{"allow": text()}))
		for _, form := range accessForms {
			open, unset := fmt.Sprintf(form, "", `{"allow":"all"}`), fmt.Sprintf(form, "", `null`)
			closed := fmt.Sprintf(form, "", `{"allow":"none"}`)

			h := begin(t, own).applies(unset, closed)
			assert.Equal(t, "nothing", h.plans(unset), "never set: %s", form)
			assert.Equal(t, "update", h.applies(open, open).plans(unset), form)

			h.thing.fail = true
			assert.Equal(t, "update", h.applies(unset, open).plans(unset), "the removal has failed: %s", form)
			h.thing.fail = false
			assert.Equal(t, "nothing", h.applies(unset, closed).refreshes(closed).plans(unset), form)

			h.thing.fail = true
			assert.Equal(t, "update", h.applies(open, open).plans(unset), "a write has set it, and then failed: %s", form)

			assert.Equal(t, "nothing", begin(t, own).imports(closed).plans(unset), "imported: %s", form)
		}
	}
}

func TestRemovalIsFoundInAnElementThatMoves(t *testing.T) {
	own := accessEverywhere(keptAccess(computed.KeepWhenUnset(), attributes{"allow": text()}))
	for _, name := range []string{"list", "keyed", "keyless", "named"} {
		of := func(elements string) string { return `{"` + name + `":[` + elements + `]}` }
		h := begin(t, own).applies(of(`{"name":"a","access":{"allow":"all"}},{"name":"b"}`),
			of(`{"name":"A","access":{"allow":"all"}},{"name":"B","access":{"allow":"none"}}`))
		assert.Equal(t, "update", h.plans(of(`{"name":"b"},{"name":"a"}`)), name)
		assert.Contains(t, h.planned.String(), `"none"`, "%s: b keeps what the API chose", name)
		assert.NotContains(t, h.planned.String(), `"all"`, "%s: a is reset", name)
	}
}

// Users' state holds this format. It may be read for ever, so never change this test.
func TestConfiguredFormatVersion1(t *testing.T) {
	const key, golden = "computed.configured.v1", `["$.access", "$.keyed.0328075be36d2527bd27bed6.access", "$.list.0.access",
		"$.map.8254c329a92850f6d539dd37.access"]`
	const form = `{"access":%[1]s,"map":{"k":{"access":%[1]s}},"list":[{"name":"a","access":%[1]s}],"keyed":[{"name":"a","access":%[1]s}]}`
	own, set := accessEverywhere(keptAccess(computed.KeepWhenUnset(), attributes{"allow": text()})), fmt.Sprintf(form, `{"allow":"all"}`)
	assert.JSONEq(t, golden, string(begin(t, own).applies(set, set).private.Get(key)))

	h := begin(t, own).imports(set)
	h.private.Set(key, []byte(golden))
	assert.Equal(t, "update", h.plans(fmt.Sprintf(form, `null`)))
	assert.NotContains(t, h.planned.String(), `"all"`)
}

func TestComputedPartOfAKeptValueChangesWithAnyWrite(t *testing.T) {
	own := accessEverywhere(keptAccess(computed.KeepWhenUnset(), attributes{
		"allow": text(), "rev": output(), "made": output(computed.Stable()),
		"log": objectList(attributes{"to": text(), "rev": output()}),
	}))
	const access = `{"allow":"none","made":"m","rev":"%[1]s","log":[{"to":"x","rev":"%[1]s"}]}`
	for _, form := range accessForms {
		h := begin(t, own).applies(fmt.Sprintf(form, "a", "null"), fmt.Sprintf(form, "a", fmt.Sprintf(access, "1")))
		assert.Equal(t, "nothing", h.plans(fmt.Sprintf(form, "a", "null")), form)
		h.applies(fmt.Sprintf(form, "b", "null"), fmt.Sprintf(form, "b", fmt.Sprintf(access, "2")))
		h.same(h.object(fmt.Sprintf(form, "b", fmt.Sprintf(access, "?"))), h.planned, form)
	}
}
