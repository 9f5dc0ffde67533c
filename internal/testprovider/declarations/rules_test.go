package declarations

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework-jsontypes/jsontypes"
	"github.com/hashicorp/terraform-plugin-framework-nettypes/cidrtypes"
	"github.com/hashicorp/terraform-plugin-framework-nettypes/iptypes"
	"github.com/hashicorp/terraform-plugin-framework-timetypes/timetypes"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/fastset"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func fixed(typ basetypes.StringTypable) schema.Attribute {
	return schema.StringAttribute{Optional: true, CustomType: typ, PlanModifiers: replaces}
}

var typed = serve("typed", managing(document("typed", attributes{
	"json": fixed(jsontypes.NormalizedType{}), "exact": fixed(jsontypes.ExactType{}), "plain": fixed(nil),
	"time": fixed(timetypes.RFC3339Type{}), "duration": fixed(timetypes.GoDurationType{}),
	"address": fixed(iptypes.IPv6AddressType{}), "network": fixed(cidrtypes.IPv6PrefixType{}),
	"addresses": schema.SetAttribute{
		Optional: true, ElementType: iptypes.IPv6AddressType{}, PlanModifiers: []planmodifier.Set{setplanmodifier.RequiresReplace()},
	},
	"note": text,
})), declare("*", "**", semequal.ByType(), fastset.Linear()))

// configure returns a resource for each case.
func configure[C any](kind string, cases map[string]C, arguments func(C) string) string {
	var hcl strings.Builder
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		hcl.WriteString(block(kind, name, arguments(cases[name])))
	}
	return hcl.String()
}

func TestOneLineGivesHashiCorpsTypesTheirEffectInAPlan(t *testing.T) {
	type edit struct{ attribute, from, to, action string }
	cases := map[string]edit{
		"json":           {"json", `"{\"a\":1,\"b\":2}"`, `"{ \"b\": 2, \"a\": 1 }"`, ""},
		"other_json":     {"json", `"[1,2]"`, `"[2,1]"`, "replace"},
		"exact":          {"exact", `"[1]"`, `"[ 1 ]"`, "replace"},
		"plain":          {"plain", `"a"`, `"A"`, "replace"},
		"time":           {"time", `"2030-01-02T03:04:05Z"`, `"2030-01-02T03:04:05+00:00"`, ""},
		"other_time":     {"time", `"2030-01-02T03:04:05Z"`, `"2030-01-02T03:04:05+01:00"`, "replace"},
		"duration":       {"duration", `"90s"`, `"1m30s"`, ""},
		"other_duration": {"duration", `"90s"`, `"90m"`, "replace"},
		"address":        {"address", `"2001:db8::1"`, `"2001:DB8:0::1"`, ""},
		"other_address":  {"address", `"2001:db8::1"`, `"2001:db8::10"`, "replace"},
		"network":        {"network", `"2001:db8::/32"`, `"2001:DB8:0::/32"`, ""},
		"other_network":  {"network", `"2001:db8::/32"`, `"2001:db8::/33"`, "replace"},
		"set":            {"addresses", `["::1", "::2"]`, `["0::2", "0::1"]`, "update"},
		"other_set":      {"addresses", `["::1", "::2"]`, `["0::3", "0::1"]`, "replace"},
		"unknown":        {"address", `"::1"`, later("0::1"), "replace"},
	}
	// The framework alone writes the state, as an earlier release of the provider would have.
	w := harness.New(t, typed.control, newAPI())
	w.Converge(tick(1) + configure("typed", cases, func(e edit) string { return e.attribute + " = " + e.from }))
	w.API.Drift("typed", "imported", merging(`{"json": "{\"a\":1}", "duration": "1h0m0s"}`))
	w.Write(tick(2) + configure("typed", cases, func(e edit) string { return e.attribute + " = " + e.to }) +
		block("typed", "imported", `json = "{ \"a\": 1 }"`, `duration = "1h"`))
	w.Use(typed.ruled)
	w.Import("fake_typed.imported", "imported")

	control, plan := typed.controlPlan(w), w.Plan()
	cases["imported"] = edit{}
	for name, c := range cases {
		assert.Equal(t, c.action, plan.Actions["fake_typed."+name], name)
		assert.Equal(t, "replace", control.Actions["fake_typed."+name], "the control: "+name)
	}
	plan.ApplyElsewhere()
	w.RequireEmptyPlan()
	assertJSON(t, `["::1", "::2"]`, w.API.Document("typed", "set")["addresses"], "the update was quiet")
}

var habitual = managing(document("habit", attributes{
	"region": text, "note": text,
	"ratio":  schema.NumberAttribute{Optional: true},
	"labels": schema.MapAttribute{Optional: true, ElementType: types.StringType},
	"values": schema.DynamicAttribute{Optional: true},
	"spec": schema.SingleNestedAttribute{Optional: true, Attributes: attributes{
		"size": text, "tier": text, "uid": fromAPI, "tags": schema.MapAttribute{Optional: true, ElementType: types.StringType},
	}},
	"rules": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
		Attributes: attributes{"name": text, "mode": text, "subnet": text},
	}},
}))

var undeclaredHabits = serve("undeclared habits", habitual)

var habits = serve("habits", habitual,
	declare("fake_habit", "ratio", semequal.Float64Precision()),
	declare("fake_habit", "labels", semequal.EmptyIsNull()),
	declare("fake_habit", "values", semequal.OnlyConfigured()),
	declare("fake_habit", "spec", semequal.OnlyConfigured()),
	declare("fake_habit", "rules[*].subnet", semequal.Qualified("{/region}/{}")),
	declare("fake_habit", "rules", semequal.ServerAddsElements(func(rule types.Object) bool {
		return rule.Attributes()["mode"].Equal(types.StringValue("stock"))
	})),
)

func TestHabitsThatNeededAFunc(t *testing.T) {
	// The API answers with answer, and someone later makes that drift. adopted is what state that we did not write plans.
	type habit struct{ arguments, answer, drift, proposal, adopted string }
	values := func(a string) string {
		return `{"values": {"type": ["object", {"a": "string", "b": "bool"}], "value": {"a": "` + a + `", "b": true}}}`
	}
	cases := map[string]habit{
		"ratio":  {`ratio = 1/3`, `{"ratio": 0.3333333333333333}`, `{"ratio": 0.333333333333333}`, "Float64Precision()", ""},
		"labels": {`labels = { a = "1", b = null }`, `{"labels": {"a": "1"}}`, `{"labels": {"a": "1", "b": ""}}`, "EmptyIsNull()", "update"},
		"values": {`values = { a = "1" }`, values("1"), values("2"), "OnlyConfigured()", "update"},
		"spec": {
			`spec = { size = "s", tags = { a = "1" } }`, `{"spec": {"size": "s", "tier": "t", "uid": "7", "tags": {"a": "1", "b": "2"}}}`,
			`{"spec": {"size": "m", "tier": "t", "uid": "7", "tags": {"a": "1"}}}`, "OnlyConfigured there", "update",
		},
		"rules": {
			`rules = [{ name = "web" }]`, `{"rules": [{"name": "deny", "mode": "stock"}, {"name": "web"}]}`,
			`{"rules": [{"name": "deny", "mode": "own"}, {"name": "web"}]}`, "ServerAddsElements(func(e types.Object)", "update",
		},
		"subnet": {
			"region = \"eu\"\nrules = [{ subnet = \"a\" }]", `{"rules": [{"subnet": "eu/a"}]}`, `{"rules": [{"subnet": "us/a"}]}`,
			`Qualified("{/region}/{}")`, "update",
		},
	}
	noted := func(n int, note string) string {
		return tick(n) + configure("habit", cases, func(h habit) string { return h.arguments + "\nnote = " + note })
	}
	w := harness.New(t, undeclaredHabits.ruled, newAPI())
	w.API.Respell("habit", func(d fakeapi.Document) { merging(cases[d["id"].(string)].answer)(d) })
	w.Write(noted(1, `"one"`))

	// With no declaration each apply fails, and leaves the API's own spelling in state, as an import does.
	failed := w.TryApply()
	for name, c := range cases {
		assert.NotEmpty(t, failed.Errors.About("fake_habit."+name), "the control: "+name)
		assert.Contains(t, failed.Warnings.About("fake_habit."+name).String(), "semequal."+c.proposal, name)
		assert.NoError(t, w.Exec.Untaint(t.Context(), "fake_habit."+name))
	}
	w.Use(habits.ruled)
	adopting := w.Plan()
	adopting.ApplyElsewhere()
	w.RequireEmptyPlan()

	w.Write(noted(2, later("two")))
	w.Plan().ApplyElsewhere()
	w.RequireEmptyPlan()
	assertJSON(t, `{"size": "s", "tier": null, "uid": "7", "tags": {"a": "1"}}`, w.State()["fake_habit.spec"].Attributes["spec"])

	for name, c := range cases {
		w.API.Drift("habit", name, merging(c.drift))
	}
	drifted := w.Plan()
	for name, c := range cases {
		assert.Equal(t, c.adopted, adopting.Actions["fake_habit."+name], name)
		assert.Equal(t, "update", drifted.Actions["fake_habit."+name], "the near miss: "+name)
	}
}
