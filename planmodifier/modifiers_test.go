package planmodifier_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/boolplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/dynamicplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/float32planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/float64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int32planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/mapplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/numberplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

// The fields of requests and responses are reached by name, so the compiler checks none of them.
func TestModifiersOfEveryTypeRunByFieldName(t *testing.T) {
	text := types.StringType
	for _, tt := range []struct {
		prior     any
		attribute schema.Attribute
	}{
		{true, schema.BoolAttribute{Computed: true, PlanModifiers: []planmodifier.Bool{boolplanmodifier.UseStateForUnknown()}}},
		{object{"type": "string", "value": "x"}, schema.DynamicAttribute{
			Computed: true, PlanModifiers: []planmodifier.Dynamic{dynamicplanmodifier.UseStateForUnknown()},
		}},
		{1, schema.Float32Attribute{Computed: true, PlanModifiers: []planmodifier.Float32{float32planmodifier.UseStateForUnknown()}}},
		{1, schema.Float64Attribute{Computed: true, PlanModifiers: []planmodifier.Float64{float64planmodifier.UseStateForUnknown()}}},
		{1, schema.Int32Attribute{Computed: true, PlanModifiers: []planmodifier.Int32{int32planmodifier.UseStateForUnknown()}}},
		{1, schema.Int64Attribute{Computed: true, PlanModifiers: []planmodifier.Int64{int64planmodifier.UseStateForUnknown()}}},
		{[]string{"x"}, schema.ListAttribute{
			Computed: true, ElementType: text, PlanModifiers: []planmodifier.List{listplanmodifier.UseStateForUnknown()},
		}},
		{object{"k": "x"}, schema.MapAttribute{
			Computed: true, ElementType: text, PlanModifiers: []planmodifier.Map{mapplanmodifier.UseStateForUnknown()},
		}},
		{1, schema.NumberAttribute{Computed: true, PlanModifiers: []planmodifier.Number{numberplanmodifier.UseStateForUnknown()}}},
		{object{}, schema.ObjectAttribute{
			Computed: true, PlanModifiers: []planmodifier.Object{objectplanmodifier.UseStateForUnknown()},
		}},
		{[]string{"x"}, schema.SetAttribute{
			Computed: true, ElementType: text, PlanModifiers: []planmodifier.Set{setplanmodifier.UseStateForUnknown()},
		}},
		{"x", schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}}},
	} {
		assertHolds(t, forced(t, tt.attribute, nil, tt.prior, "new"), object{"a": tt.prior, "trigger": "new"}, tt.attribute.GetType().String())
	}
}
