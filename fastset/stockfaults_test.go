package fastset_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/fastset"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// These are the cases in which the stock server is wrong and a declared set differs, and their near misses.

// both returns the two servers for a resource whose one attribute is the set "s".
func both(t *testing.T, children attributes) (declared, control driver) {
	with := func(validators ...validator.Set) schema.Schema {
		return schema.Schema{Attributes: attributes{"s": schema.SetNestedAttribute{
			Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: children}, Validators: validators,
		}}}
	}
	return ours(t, with(fastset.Linear())), stock(t, with())
}

func (d driver) set(elements string) tftypes.Value { return d.object(`{"s":[` + elements + "]}") }

func (d driver) assertSet(elements string, got answer) {
	d.t.Helper()
	assert.Empty(d.t, got.Diags)
	assert.Equal(d.t, tfvalue.Key(d.set(elements)), got.Key, "got %s", got.value)
}

var (
	required  = schema.StringAttribute{Required: true}
	fromAPI   = schema.StringAttribute{Computed: true}
	orTCP     = schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("tcp")}
	anyLetter = schema.StringAttribute{Optional: true, CustomType: folded}
)

func TestADefaultLeavesAConfiguredValueAlone(t *testing.T) {
	d, control := both(t, attributes{"id": fromAPI, "via": orTCP})
	config, prior := d.set(`{"via":"udp"}`), d.set(`{"via":"udp","id":"1"}`)
	d.assertSet(`{"via":"udp","id":"1"}`, d.plan(config, prior, prior))
	d.assertSet(`{"via":"tcp","id":"1"}`, control.plan(config, prior, prior))
}

func TestAnElementThatReturnsToItsDefaultHasUnknownComputedValues(t *testing.T) {
	d, control := both(t, attributes{"name": required, "id": fromAPI, "via": orTCP})
	const same = `, {"name":"b","via":"tcp","id":"2"}`
	config, prior := d.set(`{"name":"a"}, {"name":"b"}`), d.set(`{"name":"a","via":"udp","id":"1"}`+same)
	d.assertSet(`{"name":"a","via":"tcp","id":"?"}`+same, d.plan(config, prior, prior))
	d.assertSet(`{"name":"a","via":"tcp","id":"1"}`+same, control.plan(config, prior, prior))
}

func TestANewElementWithADefaultHasUnknownComputedValues(t *testing.T) {
	d, control := both(t, attributes{"id": fromAPI, "via": orTCP})
	config, none := d.set(`{}`), tfvalue.Null(d.typ)
	d.assertSet(`{"via":"tcp","id":"?"}`, d.plan(config, none, config))
	d.assertSet(`{"via":"tcp"}`, control.plan(config, none, config))
}

func TestAModifierSeesItsOwnElementsConfiguration(t *testing.T) {
	zone := schema.StringAttribute{
		Optional: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplaceIfConfigured()},
	}
	d, control := both(t, attributes{"name": required, "zone": zone, "id": fromAPI})
	prior := d.set(`{"name":"a","zone":"x","id":"1"}, {"name":"b","id":"2"}`)
	config := d.set(`{"name":"b"}, {"name":"a","zone":"y"}`)
	proposed := d.set(`{"name":"a","zone":"y"}, {"name":"b","id":"2"}`)
	assert.Len(t, d.plan(config, prior, proposed).Replace, 1)
	assert.Empty(t, control.plan(config, prior, proposed).Replace)
}

func TestAnElementKeepsItsOwnSpelling(t *testing.T) {
	d, control := both(t, attributes{"name": required, "via": anyLetter})
	const stored = `{"name":"a","via":"tcp"}, {"name":"b","via":"Tcp"}`
	api := d.set(`{"name":"b","via":"TCP"}, {"name":"a","via":"TCP"}`)
	d.assertSet(stored, d.read(d.set(stored), api))
	d.assertSet(`{"name":"a","via":"Tcp"}, {"name":"b","via":"tcp"}`, control.read(d.set(stored), api))
}

func TestDriftShowsAndKeepsTheOtherSpellings(t *testing.T) {
	d, control := both(t, attributes{"name": required, "via": anyLetter, "id": fromAPI})
	prior := d.set(`{"name":"a","via":"tcp","id":"1"}`)
	for api, want := range map[string]string{
		`{"name":"a","via":"TCP","id":"2"}`: `{"name":"a","via":"tcp","id":"2"}`,
		`{"name":"b","via":"TCP","id":"1"}`: `{"name":"b","via":"tcp","id":"1"}`,
		`{"name":"a","via":"UDP","id":"1"}`: `{"name":"a","via":"UDP","id":"1"}`,
		``:                                  ``,
	} {
		d.assertSet(want, d.read(prior, d.set(api)))
		d.assertSet(want, control.read(prior, d.set(api)))
	}
}

func TestAnAddedSpellingIsNotMergedAway(t *testing.T) {
	d, _ := both(t, attributes{"via": anyLetter})
	const api = `{"via":"TCP"}, {"via":"tcp"}`
	d.assertSet(api, d.read(d.set(`{"via":"tcp"}`), d.set(api)))
	d.assertSet(`{"via":"tcp"}, {"via":"Tcp"}`, d.read(d.set(`{"via":"tcp"}`), d.set(`{"via":"TCP"}, {"via":"Tcp"}`)))
}

func TestAnUnknownElementLacksNothingYet(t *testing.T) {
	d, control := both(t, attributes{"name": required})
	config := edit(d.set(`{"name":"?"}`), func(v tftypes.Value) tftypes.Value {
		if _, isElement := tfvalue.Entries(v)["name"]; isElement {
			return tfvalue.Unknown(v.Type())
		}
		return v
	})
	assert.Empty(t, d.validate(config).Diags)
	assert.Contains(t, control.validate(config).Diags[0], "Missing Configuration for Required Attribute")
	assert.Equal(t, control.validate(d.set(`{}`)), d.validate(d.set(`{}`)))
}

func TestDuplicatesGetTheFrameworksError(t *testing.T) {
	d, control := both(t, attributes{"via": orTCP})
	none, twice, afterDefaults := tfvalue.Null(d.typ), d.set(`{"via":"a"}, {"via":"a"}`), d.set(`{}, {"via":"tcp"}`)
	for name, call := range map[string]func(driver) answer{
		"plan":   func(d driver) answer { return d.plan(afterDefaults, none, afterDefaults) },
		"create": func(d driver) answer { return d.apply(d.set(`{}`), none, d.set(`{"via":"tcp"}`), twice) },
		"read":   func(d driver) answer { return d.read(d.set(`{"via":"a"}`), twice) },
	} {
		got := call(d)
		require.Len(t, got.Diags, 1, name)
		assert.Contains(t, got.Diags[0], "Duplicate Set Element", name)
		assert.Equal(t, call(control).comparable(), got.comparable(), name)
	}
}

func TestErrorsQuoteNoSensitiveValue(t *testing.T) {
	d, control := both(t, attributes{"key": schema.StringAttribute{Optional: true, Sensitive: true}, "name": required})
	const element = `{"key":"hunter2","name":"a"}`
	for want, call := range map[string]func(driver) answer{
		"The set s contains duplicate": func(d driver) answer { return d.read(d.set(element), d.set(element+","+element)) },
		"for the s[*].name attribute":  func(d driver) answer { return d.validate(d.set(`{"key":"hunter2"}`)) },
	} {
		got := call(d).Diags[0]
		assert.Contains(t, got, want)
		assert.NotContains(t, got, "hunter2")
		assert.True(t, strings.HasSuffix(got, " @"), "a path makes Terraform print the line: %s", got)
		text, _, _ := strings.Cut(call(control).Diags[0], " @")
		assert.Contains(t, text, "hunter2")
	}
}
