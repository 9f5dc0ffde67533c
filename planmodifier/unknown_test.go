package planmodifier_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

func modifyPlanRequest(t testing.TB, s schema.Schema, c change) resource.ModifyPlanRequest {
	t.Helper()
	return resource.ModifyPlanRequest{Config: tfsdk.Config(state(t, s, c.config)), Plan: tfsdk.Plan(state(t, s, c.plan)), State: state(t, s, c.prior)}
}

func mark(t testing.TB, req resource.ModifyPlanRequest) tfsdk.State {
	t.Helper()
	resp := resource.ModifyPlanResponse{Plan: req.Plan}
	planmodifier.MarkComputedUnknown(t.Context(), req, &resp)
	require.Empty(t, resp.Diagnostics)
	require.Empty(t, resp.RequiresReplace)
	return tfsdk.State(resp.Plan)
}

// forced returns what becomes of the attribute "a" when a trigger goes from "old" to trigger.
func forced(t *testing.T, a schema.Attribute, config, prior any, trigger string) tfsdk.State {
	t.Helper()
	s := schema.Schema{Attributes: attributes{"a": a, "trigger": computed(planmodifier.UpdateTriggeredBy(constant(str(""))))}}
	return mark(t, modifyPlanRequest(t, s, change{
		config: object{"a": config}, plan: object{"a": prior, "trigger": trigger}, prior: object{"a": prior, "trigger": "old"},
	}))
}

// copiesName plans the name beside it, and so needs its own path to be in the plan.
type copiesName struct{ planmodifier.Describer }

func (copiesName) PlanModifyString(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	resp.Diagnostics = req.Plan.GetAttribute(ctx, req.Path.ParentPath().AtName("name"), &resp.PlanValue)
}

// keepsElement is UseStateForUnknown for a whole element.
type keepsElement struct{ planmodifier.Describer }

func (keepsElement) PlanModifyObject(_ context.Context, req planmodifier.ObjectRequest, resp *planmodifier.ObjectResponse) {
	resp.PlanValue = req.StateValue
}

func TestMarkComputedUnknown(t *testing.T) {
	either := schema.StringAttribute{Optional: true, Computed: true}
	item := schema.NestedAttributeObject{Attributes: attributes{"name": optional, "id": computed()}}
	kept := schema.NestedAttributeObject{Attributes: item.Attributes, PlanModifiers: []planmodifier.Object{keepsElement{}}}
	setOf := func(a attributes) schema.Attribute {
		return schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: a}}
	}
	named, identified := []object{{"name": "x"}}, []object{{"name": "x", "id": "1"}}
	for _, tt := range []struct {
		why                 string
		attribute           schema.Attribute
		config, prior, want any
	}{
		{"computed", computed(), nil, "x", unknown},
		{"computed and null so far", computed(), nil, nil, unknown},
		{"not configured", either, nil, "x", unknown},
		{"configured", either, "x", "x", "x"},
		{"not computed", optional, nil, nil, nil},
		{"default", schema.StringAttribute{Computed: true, Default: stringdefault.StaticString("x")}, nil, "x", "x"},
		{"UseStateForUnknown", computed(stringplanmodifier.UseStateForUnknown()), nil, "x", "x"},
		{"RequiresReplace", computed(stringplanmodifier.RequiresReplace()), nil, "x", "x"},
		{"an absent parent", schema.SingleNestedAttribute{Optional: true, Attributes: item.Attributes}, nil, nil, nil},
		{"a parent's modifier", schema.ListNestedAttribute{Optional: true, NestedObject: kept}, named, identified, identified},
		{
			"a parent's RequiresReplace",
			schema.ListNestedAttribute{Optional: true, NestedObject: item, PlanModifiers: []planmodifier.List{listplanmodifier.RequiresReplace()}},
			named, identified, []object{{"name": "x", "id": unknown}},
		},
		{
			"a modifier in a set finds its element", setOf(attributes{"name": optional, "id": computed(copiesName{})}),
			named, identified, []object{{"name": "x", "id": "x"}},
		},
		{
			"elements that fit more than one configuration", setOf(attributes{"x": either, "y": either}),
			[]object{{"x": "1"}, {"y": "2"}}, []object{{"x": "1", "y": "2"}, {"x": "1", "y": "3"}},
			[]object{{"x": unknown, "y": "2"}, {"x": "1", "y": unknown}},
		},
	} {
		assertHolds(t, forced(t, tt.attribute, tt.config, tt.prior, "new"), object{"a": tt.want, "trigger": "new"}, tt.why)
		assertHolds(t, forced(t, tt.attribute, tt.config, tt.prior, "old"), object{"a": tt.prior, "trigger": "old"}, tt.why+", no update")
	}
}

func TestMarkComputedUnknownKeepsWhatModifyPlanChanged(t *testing.T) {
	either := schema.StringAttribute{Optional: true, Computed: true}
	item := attributes{"name": optional, "x": either, "y": computed()}
	s := schema.Schema{Attributes: attributes{
		"a": either, "b": computed(), "cleared": either, "kept": computed(stringplanmodifier.UseStateForUnknown()),
		"object": schema.SingleNestedAttribute{Computed: true, Attributes: attributes{"x": computed(), "y": computed()}},
		"set":    schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: item}},
	}}
	of := func(edited, cleared, other any) object {
		return object{
			"a": edited, "b": other, "cleared": cleared, "kept": edited, "object": object{"x": edited, "y": other},
			"set": []object{{"name": "1", "x": edited, "y": other}, {"name": "2", "x": other, "y": other}},
		}
	}
	prior := of("old", "old", "old")
	req := modifyPlanRequest(t, s, change{config: object{"set": []object{{"name": "2"}, {"name": "1"}}}, plan: prior, prior: prior})
	resp := resource.ModifyPlanResponse{Plan: tfsdk.Plan(state(t, s, of("new", nil, "old")))}
	planmodifier.MarkComputedUnknown(t.Context(), req, &resp)
	require.Empty(t, resp.Diagnostics)
	assertHolds(t, tfsdk.State(resp.Plan), of("new", nil, unknown), "set, then call")
}

func TestMarkComputedUnknownLeavesCreateAndDestroy(t *testing.T) {
	s, value := schema.Schema{Attributes: attributes{"a": computed()}}, object{"a": "x"}
	assertHolds(t, mark(t, modifyPlanRequest(t, s, change{config: object{}, plan: value})), value, "create")
	assertHolds(t, mark(t, modifyPlanRequest(t, s, change{prior: value})), nil, "destroy")
}

func TestDigestInAForcedUpdate(t *testing.T) {
	digest := computed(planmodifier.Digest(constant(types.StringValue("hello"))))
	assertHolds(t, forced(t, digest, nil, "v1:x", "new"), object{"a": goldenPlain, "trigger": "new"}, "the update is certain")
	assertHolds(t, forced(t, digest, nil, "v1:x", unknown), object{"a": unknown, "trigger": unknown}, "it may come to nothing")
}

// withDigests returns a schema with a collection of objects that each hold a digest, and an update of it.
func withDigests(kind string, size int) (schema.Schema, change) {
	item := schema.NestedAttributeObject{Attributes: attributes{
		"name": optional, "revision": computed(), "digest": computed(digestOfName),
	}}
	items := map[string]schema.Attribute{
		"list": schema.ListNestedAttribute{Optional: true, NestedObject: item},
		"set":  schema.SetNestedAttribute{Optional: true, NestedObject: item},
	}[kind]
	var config, prior []object
	for i := range size {
		name := fmt.Sprint(i)
		config, prior = append(config, object{"name": name}), append(prior, object{"name": name, "revision": "1"})
	}
	return schema.Schema{Attributes: attributes{"items": items, "note": optional}},
		change{config: object{"items": config}, plan: object{"items": prior}, prior: object{"items": prior, "note": "old"}}
}

var digestOfName = planmodifier.Digest(planmodifier.Attributes(sibling("name")))

// planEach returns a func that plans the digest of each element of a set, as the framework would.
func planEach(t testing.TB, req resource.ModifyPlanRequest) func() {
	value, err := req.Plan.Schema.Type().ValueFromTerraform(t.Context(), req.Plan.Raw)
	require.NoError(t, err)
	elements := value.(types.Object).Attributes()["items"].(types.Set).Elements()
	return func() {
		one := planmodifier.StringRequest{Config: req.Config, Plan: req.Plan, State: req.State}
		one.Plan.Raw = one.Plan.Raw.Copy() // Each request has values of its own.
		for _, element := range elements {
			one.Path = path.Root("items").AtSetValue(element).AtName("digest")
			digestOfName.PlanModifyString(t.Context(), one, new(planmodifier.StringResponse))
		}
	}
}

// A set is paired once for all of its elements only because the framework hands each of
// them the same values, and tftypes does not copy a set's elements when they are read.
func TestSetIsPairedOncePerRequest(t *testing.T) {
	allocations := func(size int) (marking, planning float64) {
		s, c := withDigests("set", size)
		req := modifyPlanRequest(t, s, c)
		return testing.AllocsPerRun(1, func() { mark(t, req) }), testing.AllocsPerRun(1, planEach(t, req))
	}
	marking, planning := allocations(40)
	moreMarking, morePlanning := allocations(200)
	assert.Less(t, moreMarking, 6*marking)
	assert.Less(t, morePlanning, 6*planning)
}

func BenchmarkMarkComputedUnknown(b *testing.B) {
	for _, kind := range []string{"list", "set"} {
		for _, size := range []int{100, 1_000, 10_000} {
			s, c := withDigests(kind, size)
			req := modifyPlanRequest(b, s, c)
			b.Run(fmt.Sprint(kind, "/", size), func(b *testing.B) {
				for b.Loop() {
					mark(b, req)
				}
			})
		}
	}
}

func BenchmarkDigestsInASet(b *testing.B) {
	for _, size := range []int{100, 1_000, 10_000} {
		s, c := withDigests("set", size)
		plan := planEach(b, modifyPlanRequest(b, s, c))
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				plan()
			}
		})
	}
}
