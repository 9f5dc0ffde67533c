package wrappertypes

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

// twelveValues holds, for each attribute, two values that really differ, as
// HCL and JSON alike.
var twelveValues = map[string]struct{ first, second string }{
	"string":  {`"Hello"`, `"Bye"`},
	"bool":    {`true`, `false`},
	"int32":   {`11`, `21`},
	"int64":   {`11`, `21`},
	"float32": {`10.1`, `20.1`},
	"float64": {`10.1`, `20.1`},
	"number":  {`10.1`, `20.1`},
	"dynamic": {`"Hello"`, `"Bye"`},
	"list":    {`["Hello"]`, `["Hello", "Bye"]`},
	"set":     {`["Hello"]`, `["Bye"]`},
	"map":     {`{"k": "Hello"}`, `{"j": "Hello"}`},
	"object":  {`{"k": "Hello"}`, `{"k": null}`},
}

// respell lower-cases text, rounds numbers up to a ten, and turns flags off.
func respell(value any) any {
	switch value := value.(type) {
	case string:
		return strings.ToLower(value)
	case bool:
		return false
	case json.Number:
		n, _ := value.Float64()
		return nextTen(n)
	case []any:
		for i := range value {
			value[i] = respell(value[i])
		}
	case map[string]any:
		for key := range value {
			value[key] = respell(value[key])
		}
	}
	return value
}

func respellingAPI(kinds ...string) *fakeapi.Server {
	api := fakeapi.New()
	for _, kind := range kinds {
		api.Respell(kind, func(d fakeapi.Document) { respell(d) })
	}
	return api
}

// eachType declares, for each type, a resource that sets only that attribute.
func eachType(second bool) string {
	var hcl strings.Builder
	for name, values := range twelveValues {
		value := values.first
		if second {
			value = values.second
		}
		fmt.Fprintf(&hcl, "resource \"fake_computed\" %q {\n id = %[1]q\n %[1]s = %s\n}\n", name, value)
	}
	return hcl.String()
}

func actionOnEachType(action string) map[string]string {
	actions := map[string]string{}
	for name := range twelveValues {
		actions["fake_computed."+name] = action
	}
	return actions
}

const allDefaults = `resource "fake_defaulted" "all" { id = "all" }`

func TestControlFailsForEachType(t *testing.T) {
	w := harness.New(t, control, respellingAPI("computed", "defaulted"))
	w.Write(eachType(false) + allDefaults)
	errs := w.Plan().TryApply().Errors.About(inconsistent)
	for name := range twelveValues {
		assert.NotEmpty(t, errs.About("fake_computed."+name), name)
		assert.NotEmpty(t, errs.About("fake_defaulted.all").About(": ."+name), name)
	}
}

func TestEachTypeConvergesAndShowsChangeAndDrift(t *testing.T) {
	w := harness.New(t, wrapped, respellingAPI("computed", "defaulted"))
	assert.Empty(t, w.Converge(eachType(false)+allDefaults).Warnings)
	assert.Equal(t, "hello", w.API.Document("defaulted", "all")["string"])
	assert.Equal(t, "Hello", w.State()["fake_defaulted.all"].Attributes["string"])

	assert.Equal(t, actionOnEachType("replace"), w.Converge(eachType(true)+allDefaults).Actions,
		"RequiresReplace sees a real change")

	for name, values := range twelveValues {
		drifted := values.first
		if name == "dynamic" {
			drifted = `{"type": "string", "value": ` + drifted + `}`
		}
		w.API.Drift("computed", name, func(d fakeapi.Document) { d[name] = json.RawMessage(drifted) })
	}
	assert.Equal(t, actionOnEachType("replace"), w.Plan().Actions)
}

func TestUseStateForUnknownWithEachType(t *testing.T) {
	harness.Table(t)
	w := harness.New(t, wrapped, respellingAPI("computed"))
	var all strings.Builder
	for name, values := range twelveValues {
		fmt.Fprintf(&all, "%s = %s\n", name, values.first)
	}
	w.Converge("resource \"fake_computed\" \"a\" {\n id = \"a\"\n" + all.String() + "}")

	// An attribute left unknown would force a replacement.
	applied := w.Converge("resource \"fake_computed\" \"a\" {\n id = \"a\"\n note = \"x\"\n}")
	assert.Equal(t, map[string]string{"fake_computed.a": "update"}, applied.Actions)
	assert.Equal(t, []any{"Hello"}, w.State()["fake_computed.a"].Attributes["list"])
}

func TestStockValidatorsWithEachType(t *testing.T) {
	harness.Table(t)
	w := harness.New(t, wrapped, fakeapi.New())
	w.Write(`resource "fake_computed" "a" {
	  id       = "a"
	  conflict = true
	  string   = "bad"
	  bool     = true
	  int32    = -1
	  int64    = -1
	  float32  = -1
	  float64  = -1
	  number   = -1
	  dynamic  = 1
	  list     = ["bad"]
	  set      = []
	  map      = { bad = "" }
	  object   = { k = "" }
	}`)
	errs := w.Validate().Errors
	assert.Len(t, errs, len(twelveValues))
	for name := range twelveValues {
		assert.Regexp(t, `Attribute "?`+name+`\b|when "`+name+`"`, errs.String())
	}
}
