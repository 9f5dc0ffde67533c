package wrappertypes

import (
	"context"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework-validators/boolvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/dynamicvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/float32validator"
	"github.com/hashicorp/terraform-plugin-framework-validators/float64validator"
	"github.com/hashicorp/terraform-plugin-framework-validators/int32validator"
	"github.com/hashicorp/terraform-plugin-framework-validators/int64validator"
	"github.com/hashicorp/terraform-plugin-framework-validators/listvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/mapvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/numbervalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/objectvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/setvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/booldefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/boolplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/dynamicdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/dynamicplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/float32default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/float32planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/float64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/float64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int32default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int32planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/mapdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/mapplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/numberdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/numberplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// Each func is one-way, so it fails if prior and proposed are swapped.

func lowerCased[V attr.Value](_ context.Context, prior, proposed V) (bool, diag.Diagnostics) {
	return strings.ToLower(prior.String()) == proposed.String(), nil
}

func roundedUp[V attr.Value](_ context.Context, prior, proposed V) (bool, diag.Diagnostics) {
	wrote, _ := strconv.ParseFloat(prior.String(), 64)
	got, _ := strconv.ParseFloat(proposed.String(), 64)
	return nextTen(wrote) == got, nil
}

func nextTen(n float64) float64 { return math.Ceil(n/10) * 10 }

func switchedOff[V attr.Value](_ context.Context, prior, proposed V) (bool, diag.Diagnostics) {
	return prior.String() == "true" && proposed.String() == "false", nil
}

// twelve has an attribute of each type, with a stock validator and plan
// modifiers. The kind "defaulted" has stock defaults too.
func (on library) twelve(kind string) provider.Document {
	defaulted := kind == "defaulted"
	hello := types.StringValue("Hello")
	fields := map[string]attr.Type{"k": types.StringType}
	return provider.Document{Kind: kind, Definition: schema.Schema{Attributes: map[string]schema.Attribute{
		"id":       schema.StringAttribute{Required: true},
		"conflict": schema.BoolAttribute{Optional: true},
		"note":     schema.StringAttribute{Optional: true},
		"string": schema.StringAttribute{
			Optional: true,
			Computed: true,
			CustomType: use[basetypes.StringTypable](on,
				semequal.StringType{SemanticEqualityFunc: lowerCased[basetypes.StringValuable]}),
			Default:    use(defaulted, stringdefault.StaticString("Hello")),
			Validators: []validator.String{stringvalidator.NoneOf("bad")},
			PlanModifiers: []planmodifier.String{
				stringplanmodifier.UseStateForUnknown(),
				stringplanmodifier.RequiresReplace(),
			},
		},
		"bool": schema.BoolAttribute{
			Optional: true,
			Computed: true,
			CustomType: use[basetypes.BoolTypable](on,
				semequal.BoolType{SemanticEqualityFunc: switchedOff[basetypes.BoolValuable]}),
			Default:    use(defaulted, booldefault.StaticBool(true)),
			Validators: []validator.Bool{boolvalidator.ConflictsWith(path.MatchRoot("conflict"))},
			PlanModifiers: []planmodifier.Bool{
				boolplanmodifier.UseStateForUnknown(),
				boolplanmodifier.RequiresReplace(),
			},
		},
		"int32": schema.Int32Attribute{
			Optional: true,
			Computed: true,
			CustomType: use[basetypes.Int32Typable](on,
				semequal.Int32Type{SemanticEqualityFunc: roundedUp[basetypes.Int32Valuable]}),
			Default:    use(defaulted, int32default.StaticInt32(11)),
			Validators: []validator.Int32{int32validator.AtLeast(0)},
			PlanModifiers: []planmodifier.Int32{
				int32planmodifier.UseStateForUnknown(),
				int32planmodifier.RequiresReplace(),
			},
		},
		"int64": schema.Int64Attribute{
			Optional: true,
			Computed: true,
			CustomType: use[basetypes.Int64Typable](on,
				semequal.Int64Type{SemanticEqualityFunc: roundedUp[basetypes.Int64Valuable]}),
			Default:    use(defaulted, int64default.StaticInt64(11)),
			Validators: []validator.Int64{int64validator.AtLeast(0)},
			PlanModifiers: []planmodifier.Int64{
				int64planmodifier.UseStateForUnknown(),
				int64planmodifier.RequiresReplace(),
			},
		},
		"float32": schema.Float32Attribute{
			Optional: true,
			Computed: true,
			CustomType: use[basetypes.Float32Typable](on,
				semequal.Float32Type{SemanticEqualityFunc: roundedUp[basetypes.Float32Valuable]}),
			Default:    use(defaulted, float32default.StaticFloat32(10.5)),
			Validators: []validator.Float32{float32validator.AtLeast(0)},
			PlanModifiers: []planmodifier.Float32{
				float32planmodifier.UseStateForUnknown(),
				float32planmodifier.RequiresReplace(),
			},
		},
		"float64": schema.Float64Attribute{
			Optional: true,
			Computed: true,
			CustomType: use[basetypes.Float64Typable](on,
				semequal.Float64Type{SemanticEqualityFunc: roundedUp[basetypes.Float64Valuable]}),
			Default:    use(defaulted, float64default.StaticFloat64(10.5)),
			Validators: []validator.Float64{float64validator.AtLeast(0)},
			PlanModifiers: []planmodifier.Float64{
				float64planmodifier.UseStateForUnknown(),
				float64planmodifier.RequiresReplace(),
			},
		},
		"number": schema.NumberAttribute{
			Optional: true,
			Computed: true,
			CustomType: use[basetypes.NumberTypable](on,
				semequal.NumberType{SemanticEqualityFunc: roundedUp[basetypes.NumberValuable]}),
			Default:    use(defaulted, numberdefault.StaticBigFloat(big.NewFloat(10.5))),
			Validators: []validator.Number{numbervalidator.NoneOf(big.NewFloat(-1))},
			PlanModifiers: []planmodifier.Number{
				numberplanmodifier.UseStateForUnknown(),
				numberplanmodifier.RequiresReplace(),
			},
		},
		"dynamic": schema.DynamicAttribute{
			Optional: true,
			Computed: true,
			CustomType: use[basetypes.DynamicTypable](on,
				semequal.DynamicType{SemanticEqualityFunc: lowerCased[basetypes.DynamicValuable]}),
			Default:    use(defaulted, dynamicdefault.StaticValue(types.DynamicValue(hello))),
			Validators: []validator.Dynamic{dynamicvalidator.ConflictsWith(path.MatchRoot("conflict"))},
			PlanModifiers: []planmodifier.Dynamic{
				dynamicplanmodifier.UseStateForUnknown(),
				dynamicplanmodifier.RequiresReplace(),
			},
		},
		"list": schema.ListAttribute{
			ElementType: types.StringType,
			Optional:    true,
			Computed:    true,
			CustomType: use[basetypes.ListTypable](
				on,
				semequal.ListType{ElemType: types.StringType, SemanticEqualityFunc: lowerCased[basetypes.ListValuable]},
			),
			Default: use(defaulted,
				listdefault.StaticValue(types.ListValueMust(types.StringType, []attr.Value{hello}))),
			Validators: []validator.List{listvalidator.ValueStringsAre(stringvalidator.NoneOf("bad"))},
			PlanModifiers: []planmodifier.List{
				listplanmodifier.UseStateForUnknown(),
				listplanmodifier.RequiresReplace(),
			},
		},
		"set": schema.SetAttribute{
			ElementType: types.StringType,
			Optional:    true,
			Computed:    true,
			CustomType: use[basetypes.SetTypable](on,
				semequal.SetType{ElemType: types.StringType, SemanticEqualityFunc: lowerCased[basetypes.SetValuable]}),
			Default: use(defaulted,
				setdefault.StaticValue(types.SetValueMust(types.StringType, []attr.Value{hello}))),
			Validators:    []validator.Set{setvalidator.SizeAtLeast(1)},
			PlanModifiers: []planmodifier.Set{setplanmodifier.UseStateForUnknown(), setplanmodifier.RequiresReplace()},
		},
		"map": schema.MapAttribute{
			ElementType: types.StringType,
			Optional:    true,
			Computed:    true,
			CustomType: use[basetypes.MapTypable](on,
				semequal.MapType{ElemType: types.StringType, SemanticEqualityFunc: lowerCased[basetypes.MapValuable]}),
			Default: use(defaulted,
				mapdefault.StaticValue(types.MapValueMust(types.StringType, map[string]attr.Value{"k": hello}))),
			Validators:    []validator.Map{mapvalidator.KeysAre(stringvalidator.NoneOf("bad"))},
			PlanModifiers: []planmodifier.Map{mapplanmodifier.UseStateForUnknown(), mapplanmodifier.RequiresReplace()},
		},
		"object": schema.ObjectAttribute{
			// With AttributeTypes beside any CustomType, the framework refuses every default.
			AttributeTypes: use(!on, fields),
			Optional:       true,
			Computed:       true,
			CustomType: use[basetypes.ObjectTypable](on,
				semequal.ObjectType{AttrTypes: fields, SemanticEqualityFunc: lowerCased[basetypes.ObjectValuable]}),
			Default: use(defaulted,
				objectdefault.StaticValue(types.ObjectValueMust(fields, map[string]attr.Value{"k": hello}))),
			Validators: []validator.Object{objectvalidator.ConflictsWith(path.MatchRoot("conflict"))},
			PlanModifiers: []planmodifier.Object{
				objectplanmodifier.UseStateForUnknown(),
				objectplanmodifier.RequiresReplace(),
			},
		},
	}}}
}
