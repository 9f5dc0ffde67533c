package schemacall

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	plan "github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// Modifiers are the plan modifiers of one place, without those below it.
type Modifiers struct {
	All []validator.Describer
	// Run hands a value to them in turn, as the framework does. req has the resource's
	// Config, Plan, State and Private, and the place's Path.
	Run func(ctx context.Context, req plan.StringRequest, typ attr.Type, config, prior, planned tftypes.Value) Outcome
}

// An Outcome is what the plan modifiers of one place made of its value.
type Outcome struct {
	Value       tftypes.Value
	Replace     bool
	Diagnostics diag.Diagnostics
}

// ModifiersOf takes an attribute, block or nested object, which share no exported
// interface. It returns nil if that has no plan modifiers.
func ModifiersOf(part any) *Modifiers {
	switch p := part.(type) {
	case interface{ BoolPlanModifiers() []plan.Bool }:
		return modifying(p.BoolPlanModifiers(), plan.Bool.PlanModifyBool,
			basetypes.BoolValuable.ToBoolValue)
	case interface{ DynamicPlanModifiers() []plan.Dynamic }:
		return modifying(p.DynamicPlanModifiers(), plan.Dynamic.PlanModifyDynamic,
			basetypes.DynamicValuable.ToDynamicValue)
	case interface{ Float32PlanModifiers() []plan.Float32 }:
		return modifying(p.Float32PlanModifiers(), plan.Float32.PlanModifyFloat32,
			basetypes.Float32Valuable.ToFloat32Value)
	case interface{ Float64PlanModifiers() []plan.Float64 }:
		return modifying(p.Float64PlanModifiers(), plan.Float64.PlanModifyFloat64,
			basetypes.Float64Valuable.ToFloat64Value)
	case interface{ Int32PlanModifiers() []plan.Int32 }:
		return modifying(p.Int32PlanModifiers(), plan.Int32.PlanModifyInt32,
			basetypes.Int32Valuable.ToInt32Value)
	case interface{ Int64PlanModifiers() []plan.Int64 }:
		return modifying(p.Int64PlanModifiers(), plan.Int64.PlanModifyInt64,
			basetypes.Int64Valuable.ToInt64Value)
	case interface{ ListPlanModifiers() []plan.List }:
		return modifying(p.ListPlanModifiers(), plan.List.PlanModifyList,
			basetypes.ListValuable.ToListValue)
	case interface{ MapPlanModifiers() []plan.Map }:
		return modifying(p.MapPlanModifiers(), plan.Map.PlanModifyMap,
			basetypes.MapValuable.ToMapValue)
	case interface{ NumberPlanModifiers() []plan.Number }:
		return modifying(p.NumberPlanModifiers(), plan.Number.PlanModifyNumber,
			basetypes.NumberValuable.ToNumberValue)
	case interface{ ObjectPlanModifiers() []plan.Object }:
		return modifying(p.ObjectPlanModifiers(), plan.Object.PlanModifyObject,
			basetypes.ObjectValuable.ToObjectValue)
	case interface{ SetPlanModifiers() []plan.Set }:
		return modifying(p.SetPlanModifiers(), plan.Set.PlanModifySet,
			basetypes.SetValuable.ToSetValue)
	case interface{ StringPlanModifiers() []plan.String }:
		return modifying(p.StringPlanModifiers(), plan.String.PlanModifyString,
			basetypes.StringValuable.ToStringValue)
	}
	return nil
}

func modifying[M validator.Describer, Valuable, Req, Resp any, V attr.Value](
	modifiers []M, modify func(M, context.Context, Req, *Resp), toBase converter[Valuable, V],
) *Modifiers {
	if len(modifiers) == 0 {
		return nil
	}
	run := func(
		ctx context.Context, common plan.StringRequest, typ attr.Type, config, prior, planned tftypes.Value,
	) Outcome {
		out := Outcome{Value: planned}
		common.PathExpression = common.Path.Expression()
		var req Req
		CopyFields(&req, common)
		value := field[V](&req, "PlanValue")
		*value = toBase.of(ctx, common.Path, typ, planned, &out.Diagnostics)
		*field[V](&req, "ConfigValue") = toBase.of(ctx, common.Path, typ, config, &out.Diagnostics)
		*field[V](&req, "StateValue") = toBase.of(ctx, common.Path, typ, prior, &out.Diagnostics)
		for _, modifier := range modifiers {
			if out.Diagnostics.HasError() {
				return out
			}
			var resp Resp
			CopyFields(&resp, req) // PlanValue and Private
			modify(modifier, ctx, req, &resp)
			CopyFields(&req, resp)
			out.Replace = out.Replace || *field[bool](&resp, "RequiresReplace")
			out.Diagnostics.Append(*field[diag.Diagnostics](&resp, "Diagnostics")...)
		}
		if raw, err := (*value).ToTerraformValue(ctx); err == nil && raw.Type().UsableAs(typ.TerraformType(ctx)) {
			out.Value = raw
		} else if !out.Diagnostics.HasError() {
			out.Diagnostics.Append(WrongType(common.Path))
		}
		return out
	}
	return &Modifiers{All: schematree.Describers(modifiers), Run: run}
}
