package planmodifier_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

// update is a change from data and note "old", as the framework marks it.
func update(stored, data, note any) change {
	c := change{
		config: object{"data": data, "note": note},
		plan:   object{"data": data, "note": note, "digest": unknown},
		prior:  object{"data": "old", "note": "old", "digest": stored},
	}
	if data == "old" && note == "old" {
		c.plan = c.prior
	}
	return c
}

func constant(value attr.Value) planmodifier.Source {
	return planmodifier.Func(func(context.Context, planmodifier.SourceRequest) (attr.Value, diag.Diagnostics) { return value, nil })
}

func TestWhatIsPlanned(t *testing.T) {
	old, changed, stale := digestOfText(t, "old"), digestOfText(t, "new"), digestOfText(t, "older")
	digest, passive := planmodifier.Digest(data), planmodifier.Digest(constant(str("new")))
	trigger := planmodifier.UpdateTriggeredBy(constant(str("new")))
	null, later := types.StringNull(), types.StringUnknown()
	for _, tt := range []struct {
		why      string
		modifier planmodifier.String
		change   change
		want     types.String
	}{
		{"create", digest, change{config: object{"data": "new"}}, str(changed)},
		{"source changes", digest, update(old, "new", "old"), str(changed)},
		{"source removed", digest, update(old, nil, "old"), str(plainDigest("~"))},
		{"source unknown", digest, update(old, unknown, "old"), later},
		{"another attribute changes", digest, update(old, "old", "new"), str(old)},
		{"another attribute is unknown", digest, update(old, "old", unknown), str(old)},
		{"null causes no update", digest, update(nil, "old", "old"), null},
		{"null outlasts another edit", digest, update(nil, "old", "new"), null},
		{"null ends with a change", digest, update(nil, "new", "old"), str(changed)},
		{"a later version outlasts another edit", digest, update("v2:x", "old", "new"), str("v2:x")},
		{"a later version ends with a change", digest, update("v2:x", "new", "old"), str(changed)},
		{"stale causes no update", digest, update(stale, "old", "old"), str(stale)},
		{"stale is corrected by an update", digest, update(stale, "old", "new"), str(old)},
		{"but not for certain if that may be none", digest, update(stale, "old", unknown), later},

		{"a func causes no update", passive, update(old, "old", "old"), str(old)},
		{"a func is read in an update", passive, update(old, "old", "new"), str(changed)},
		{"but not for certain if that may be none", passive, update(old, "old", unknown), later},

		{"trigger fires", trigger, update(old, "old", "old"), str(changed)},
		{"trigger rests", trigger, update(changed, "old", "old"), str(changed)},
		{"trigger is known beside an unknown", trigger, update(old, "old", unknown), str(changed)},
		{"trigger cannot compare with null", trigger, update(nil, "old", "old"), str(changed)},
		{"nor with a later version", trigger, update("v2:x", "old", "old"), str(changed)},
		{"trigger of null", planmodifier.UpdateTriggeredBy(constant(null)), update(old, "old", "old"), null},
		{"trigger of empty", planmodifier.UpdateTriggeredBy(constant(str(""))), update(nil, "old", "old"), str(digestOfText(t, ""))},
		{"trigger of unknown", planmodifier.UpdateTriggeredBy(constant(later)), update(old, "old", "old"), later},
	} {
		got, diags := planDigest(t, tt.modifier, attributes{"data": optional, "note": optional}, tt.change)
		assert.Empty(t, diags, tt.why)
		assert.Equal(t, tt.want, got, tt.why)
	}
}

func TestDigestOfItsOwnElement(t *testing.T) {
	modifier := planmodifier.Digest(planmodifier.Attributes(path.MatchRelative().AtParent()))
	element := schema.NestedAttributeObject{Attributes: attributes{"name": optional, "digest": computed(modifier)}}
	s := schema.Schema{Attributes: attributes{"set": schema.SetNestedAttribute{Optional: true, NestedObject: element}}}
	for name, want := range map[string]types.String{
		"old": types.StringNull(), // wherever the element now stands
		"new": str(plainDigest("{s4:names3:new}")),
	} {
		key := types.ObjectValueMust(map[string]attr.Type{"name": types.StringType, "digest": types.StringType},
			map[string]attr.Value{"name": str(name), "digest": types.StringUnknown()})
		got, diags := planAt(t, modifier, s, path.Root("set").AtSetValue(key).AtName("digest"), change{
			config: object{"set": []object{{"name": "new"}, {"name": "old"}}},
			plan:   object{"set": []object{{"name": "new", "digest": unknown}, {"name": "old", "digest": unknown}}},
			prior:  object{"set": []object{{"name": "old"}, {"name": "gone", "digest": "v2:x"}}},
		})
		require.Empty(t, diags)
		assert.Equal(t, want, got, name)
	}
}

func TestDigestsOfEachOtherAreRefused(t *testing.T) {
	other := computed(planmodifier.Digest(planmodifier.Attributes(path.MatchRoot("digest"))))
	_, diags := planDigest(t, planmodifier.Digest(data), attributes{"data": other}, change{config: object{}})
	assert.Contains(t, onlyError(t, diags), "among the sources of its own sources")
}

func TestFaultySourceIsAnErrorWithoutItsValue(t *testing.T) {
	panics := equiv.New(func(s string) (string, error) { panic(s) })
	for want, source := range map[string]planmodifier.Source{
		"(plan_test.go:": planmodifier.Func(func(context.Context, planmodifier.SourceRequest) (attr.Value, diag.Diagnostics) { panic("hunter2") }),
		"gave nil":       constant(nil),
		"its own": planmodifier.Func(func(context.Context, planmodifier.SourceRequest) (attr.Value, diag.Diagnostics) {
			return nil, diag.Diagnostics{diag.NewErrorDiagnostic("Failed", "its own")}
		}),
		"panicked in ": data.By(panics),
	} {
		_, diags := planDigest(t, planmodifier.UpdateTriggeredBy(source), attributes{"data": optional}, change{config: object{"data": "hunter2"}})
		assert.Contains(t, onlyError(t, diags), want)
		assert.NotContains(t, onlyError(t, diags), "hunter2")
	}
}
