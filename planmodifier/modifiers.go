package planmodifier

import (
	"context"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// An outcome is what the plan modifiers declared at one place made of its value.
type outcome struct {
	value   tftypes.Value
	replace bool
	diags   diag.Diagnostics
}

// runModifiers runs the plan modifiers declared at c, but not those below it.
// Of resource it uses Config, Plan, State and Private.
func runModifiers(ctx context.Context, resource StringRequest, c cursor) outcome {
	switch def := c.node.Definition.(type) {
	case interface{ BoolPlanModifiers() []Bool }:
		return run(ctx, resource, c, def.BoolPlanModifiers(),
			Bool.PlanModifyBool, basetypes.BoolValuable.ToBoolValue)
	case interface{ DynamicPlanModifiers() []Dynamic }:
		return run(ctx, resource, c, def.DynamicPlanModifiers(),
			Dynamic.PlanModifyDynamic, basetypes.DynamicValuable.ToDynamicValue)
	case interface{ Float32PlanModifiers() []Float32 }:
		return run(ctx, resource, c, def.Float32PlanModifiers(),
			Float32.PlanModifyFloat32, basetypes.Float32Valuable.ToFloat32Value)
	case interface{ Float64PlanModifiers() []Float64 }:
		return run(ctx, resource, c, def.Float64PlanModifiers(),
			Float64.PlanModifyFloat64, basetypes.Float64Valuable.ToFloat64Value)
	case interface{ Int32PlanModifiers() []Int32 }:
		return run(ctx, resource, c, def.Int32PlanModifiers(),
			Int32.PlanModifyInt32, basetypes.Int32Valuable.ToInt32Value)
	case interface{ Int64PlanModifiers() []Int64 }:
		return run(ctx, resource, c, def.Int64PlanModifiers(),
			Int64.PlanModifyInt64, basetypes.Int64Valuable.ToInt64Value)
	case interface{ ListPlanModifiers() []List }:
		return run(ctx, resource, c, def.ListPlanModifiers(),
			List.PlanModifyList, basetypes.ListValuable.ToListValue)
	case interface{ MapPlanModifiers() []Map }:
		return run(ctx, resource, c, def.MapPlanModifiers(),
			Map.PlanModifyMap, basetypes.MapValuable.ToMapValue)
	case interface{ NumberPlanModifiers() []Number }:
		return run(ctx, resource, c, def.NumberPlanModifiers(),
			Number.PlanModifyNumber, basetypes.NumberValuable.ToNumberValue)
	case interface{ ObjectPlanModifiers() []Object }:
		return run(ctx, resource, c, def.ObjectPlanModifiers(),
			Object.PlanModifyObject, basetypes.ObjectValuable.ToObjectValue)
	case interface{ SetPlanModifiers() []Set }:
		return run(ctx, resource, c, def.SetPlanModifiers(),
			Set.PlanModifySet, basetypes.SetValuable.ToSetValue)
	case interface{ StringPlanModifiers() []String }:
		return run(ctx, resource, c, def.StringPlanModifiers(),
			String.PlanModifyString, basetypes.StringValuable.ToStringValue)
	}
	return outcome{value: c.value}
}

// run hands c's value to modifiers in turn, as the framework does.
//
// The twelve requests, like the twelve responses, have fields of the same names but no
// common type. A constraint that listed the fields would stop compiling as soon as the
// framework added one, so they are reached by name. A new field is copied from resource.
func run[M, Valuable, Req, Resp any, V attr.Value](
	ctx context.Context, resource StringRequest, c cursor, modifiers []M,
	modify func(M, context.Context, Req, *Resp),
	toBase func(Valuable, context.Context) (V, diag.Diagnostics),
) outcome {
	out := outcome{value: c.value}
	if len(modifiers) == 0 {
		return out
	}
	resource.Path, resource.PathExpression = c.path, c.path.Expression()
	var req Req
	copyFields(&req, resource)
	planned := field[V](&req, "PlanValue")
	*planned = baseValue(ctx, c, c.value, toBase, &out.diags)
	*field[V](&req, "ConfigValue") = baseValue(ctx, c, c.config, toBase, &out.diags)
	*field[V](&req, "StateValue") = baseValue(ctx, c, c.prior, toBase, &out.diags)
	for _, modifier := range modifiers {
		if out.diags.HasError() {
			return out
		}
		var resp Resp
		copyFields(&resp, req) // PlanValue and Private
		modify(modifier, ctx, req, &resp)
		*planned = *field[V](&resp, "PlanValue")
		out.replace = out.replace || *field[bool](&resp, "RequiresReplace")
		out.diags.Append(*field[diag.Diagnostics](&resp, "Diagnostics")...)
	}
	if value, err := (*planned).ToTerraformValue(ctx); err == nil && value.Type().UsableAs(c.node.Raw) {
		out.value = value
	} else if !out.diags.HasError() {
		out.diags.Append(wrongType(c))
	}
	return out
}

// field points to the field of a struct that has this name and the type F.
func field[F, Struct any](s *Struct, name string) *F {
	return reflect.ValueOf(s).Elem().FieldByName(name).Addr().Interface().(*F)
}

// copyFields sets each exported field of to for which from has one of the same name and type.
func copyFields[To, From any](to *To, from From) {
	source := reflect.ValueOf(from)
	for f, target := range reflect.ValueOf(to).Elem().Fields() {
		if value := source.FieldByName(f.Name); f.IsExported() && value.IsValid() && value.Type() == f.Type {
			target.Set(value)
		}
	}
}

// baseValue converts raw as the framework does for a modifier: to the
// attribute's own type, and from that to its base type.
func baseValue[Valuable, V any](
	ctx context.Context, c cursor, raw tftypes.Value,
	toBase func(Valuable, context.Context) (V, diag.Diagnostics), diags *diag.Diagnostics,
) (base V) {
	value, err := c.node.Type.ValueFromTerraform(ctx, raw)
	valuable, ok := value.(Valuable)
	if err != nil || !ok {
		diags.Append(wrongType(c))
		return base
	}
	base, more := toBase(valuable, ctx)
	diags.Append(more...)
	return base
}
