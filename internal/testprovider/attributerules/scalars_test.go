package attributerules

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var spellings = serve("spellings", func(k kit) provider.Fake {
	tolerant := semequal.Tolerance(0.3)
	return managing(document("spelled", attributes{
		"list":    k.listOf(types.StringType, semequal.Unordered()),
		"objects": k.objectList(attributes{"name": k.text()}, byName),
		"added":   k.mapOf(types.StringType, semequal.ServerAddsKeys("*")),
		"keys":    k.mapOf(types.StringType, semequal.KeysBy(equiv.Fold())),
		"name":    k.text(fold),
		"tenth":   k.number(semequal.Tolerance(0.1)),
		"number":  k.number(tolerant),
		"float":   schema.Float64Attribute{Optional: true, Validators: on[validator.Float64](k, tolerant)},
	}, nil))
})

// Terraform composes all text, so to it "e" and a combining accent is "é".
func TestDecomposedAnswerConverges(t *testing.T) {
	harness.Table(t)
	// echo is the API's answer if it only decomposes, and respelled if it also does what the rule is for.
	type answers struct{ argument, echo, respelled string }
	cases := map[string]answers{
		"element": {`list = ["café", "a"]`, `{"list":["café","a"]}`, `{"list":["a","café"]}`},
		"element_key": {
			`objects = [{ name = "café" }, { name = "a" }]`,
			`{"objects":[{"name":"café"},{"name":"a"}]}`, `{"objects":[{"name":"a"},{"name":"café"}]}`,
		},
		"added_keys": {`added = { "café" = "1" }`, `{"added":{"café":"1"}}`, `{"added":{"café":"1","sys":"2"}}`},
		"folded_key": {`keys = { "Café" = "1" }`, `{"keys":{"Café":"1"}}`, `{"keys":{"café":"1"}}`},
		"folded":     {`name = "Café"`, `{"name":"Café"}`, `{"name":"café"}`},
	}
	story := func(t *testing.T, served harness.Provider, answer func(answers) string) {
		with := func(letter string) func(fakeapi.Document) {
			return func(d fakeapi.Document) {
				merging(strings.ReplaceAll(answer(cases[d["id"].(string)]), "é", letter))(d)
			}
		}
		w := harness.New(t, served, newAPI())
		w.API.Respell("spelled", with("e\u0301"))
		r := playOut(t, w, blocksOf("spelled", cases, func(a answers) string { return a.argument }))
		for name := range cases {
			w.API.Drift("spelled", name, with("e\u0300"))
		}
		drifted := w.Plan().Actions
		forEachCase(t, cases, func(t *testing.T, name string, _ answers) {
			r.converged(t, "fake_spelled."+name, "create")
			assert.Equal(t, update, drifted["fake_spelled."+name], "another accent is drift")
		})
	}
	spellings.withAndWithout(t, func(t *testing.T, served harness.Provider) {
		story(t, served, func(a answers) string { return a.echo })
	})
	t.Run("respelled_too", func(t *testing.T) {
		story(t, spellings.ruled, func(a answers) string { return a.respelled })
	})
}

func TestToleranceIncludesItsLimitInDecimal(t *testing.T) {
	harness.Table(t)
	type distance struct{ attribute, from, to, action string }
	cases := map[string]distance{
		"tenth":       {"tenth", "1", "1.1", ""},
		"past_tenth":  {"tenth", "1", "1.1000001", update},
		"above":       {"number", "1", "1.3", ""},
		"below":       {"number", "1", "0.7", ""},
		"large":       {"number", "1000000.1", "1000000.4", ""},
		"past_above":  {"number", "1", "1.3000000001", update},
		"past_below":  {"number", "1", "0.6999999999", update},
		"float":       {"float", "1", "1.3", ""},
		"past_float":  {"float", "1", "1.3000000001", update},
		"across_zero": {"number", "-0.1", "0.2", ""},
	}
	from := blocksOf("spelled", cases, func(d distance) string { return fmt.Sprint(d.attribute, " = ", d.from) })
	w := harness.New(t, spellings.ruled, newAPI())
	setUp(t, w, from)

	w.Write(blocksOf("spelled", cases, func(d distance) string { return fmt.Sprint(d.attribute, " = ", d.to) }))
	edited := w.Plan().Actions
	assert.Len(t, spellings.controlPlan(w).Actions, len(cases), "the control")

	w.Write(from)
	for name, d := range cases {
		w.API.Drift("spelled", name, func(held fakeapi.Document) { held[d.attribute] = json.Number(d.to) })
	}
	drifted := w.Plan().Actions
	forEachCase(t, cases, func(t *testing.T, name string, d distance) {
		assert.Equal(t, d.action, edited["fake_spelled."+name], "as an edit")
		assert.Equal(t, d.action, drifted["fake_spelled."+name], "as the API's answer")
	})
}
