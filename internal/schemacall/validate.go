package schemacall

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Validate runs the validators of one place, but not those below it. req has the
// resource's Config and ClientCapabilities, and the place's Path.
type Validate func(ctx context.Context, req validator.StringRequest, typ attr.Type, v tftypes.Value) diag.Diagnostics

// ValidatorsOf is [ModifiersOf] for validators.
func ValidatorsOf(part any) Validate {
	switch p := part.(type) {
	case interface{ BoolValidators() []validator.Bool }:
		return validating(p.BoolValidators(), validator.Bool.ValidateBool,
			basetypes.BoolValuable.ToBoolValue)
	case interface{ DynamicValidators() []validator.Dynamic }:
		return validating(p.DynamicValidators(), validator.Dynamic.ValidateDynamic,
			basetypes.DynamicValuable.ToDynamicValue)
	case interface{ Float32Validators() []validator.Float32 }:
		return validating(p.Float32Validators(), validator.Float32.ValidateFloat32,
			basetypes.Float32Valuable.ToFloat32Value)
	case interface{ Float64Validators() []validator.Float64 }:
		return validating(p.Float64Validators(), validator.Float64.ValidateFloat64,
			basetypes.Float64Valuable.ToFloat64Value)
	case interface{ Int32Validators() []validator.Int32 }:
		return validating(p.Int32Validators(), validator.Int32.ValidateInt32,
			basetypes.Int32Valuable.ToInt32Value)
	case interface{ Int64Validators() []validator.Int64 }:
		return validating(p.Int64Validators(), validator.Int64.ValidateInt64,
			basetypes.Int64Valuable.ToInt64Value)
	case interface{ ListValidators() []validator.List }:
		return validating(p.ListValidators(), validator.List.ValidateList,
			basetypes.ListValuable.ToListValue)
	case interface{ MapValidators() []validator.Map }:
		return validating(p.MapValidators(), validator.Map.ValidateMap,
			basetypes.MapValuable.ToMapValue)
	case interface{ NumberValidators() []validator.Number }:
		return validating(p.NumberValidators(), validator.Number.ValidateNumber,
			basetypes.NumberValuable.ToNumberValue)
	case interface{ ObjectValidators() []validator.Object }:
		return validating(p.ObjectValidators(), validator.Object.ValidateObject,
			basetypes.ObjectValuable.ToObjectValue)
	case interface{ SetValidators() []validator.Set }:
		return validating(p.SetValidators(), validator.Set.ValidateSet,
			basetypes.SetValuable.ToSetValue)
	case interface{ StringValidators() []validator.String }:
		return validating(p.StringValidators(), validator.String.ValidateString,
			basetypes.StringValuable.ToStringValue)
	}
	return nil
}

// ValidatorFor returns v as the validator of a value of that type, or nil if it is none for it.
func ValidatorFor(typ attr.Type, v validator.Describer) Validate {
	switch typ.(type) {
	case basetypes.BoolTypable:
		return validating(only[validator.Bool](v), validator.Bool.ValidateBool,
			basetypes.BoolValuable.ToBoolValue)
	case basetypes.DynamicTypable:
		return validating(only[validator.Dynamic](v), validator.Dynamic.ValidateDynamic,
			basetypes.DynamicValuable.ToDynamicValue)
	case basetypes.Float32Typable:
		return validating(only[validator.Float32](v), validator.Float32.ValidateFloat32,
			basetypes.Float32Valuable.ToFloat32Value)
	case basetypes.Float64Typable:
		return validating(only[validator.Float64](v), validator.Float64.ValidateFloat64,
			basetypes.Float64Valuable.ToFloat64Value)
	case basetypes.Int32Typable:
		return validating(only[validator.Int32](v), validator.Int32.ValidateInt32,
			basetypes.Int32Valuable.ToInt32Value)
	case basetypes.Int64Typable:
		return validating(only[validator.Int64](v), validator.Int64.ValidateInt64,
			basetypes.Int64Valuable.ToInt64Value)
	case basetypes.ListTypable:
		return validating(only[validator.List](v), validator.List.ValidateList,
			basetypes.ListValuable.ToListValue)
	case basetypes.MapTypable:
		return validating(only[validator.Map](v), validator.Map.ValidateMap,
			basetypes.MapValuable.ToMapValue)
	case basetypes.NumberTypable:
		return validating(only[validator.Number](v), validator.Number.ValidateNumber,
			basetypes.NumberValuable.ToNumberValue)
	case basetypes.ObjectTypable:
		return validating(only[validator.Object](v), validator.Object.ValidateObject,
			basetypes.ObjectValuable.ToObjectValue)
	case basetypes.SetTypable:
		return validating(only[validator.Set](v), validator.Set.ValidateSet,
			basetypes.SetValuable.ToSetValue)
	case basetypes.StringTypable:
		return validating(only[validator.String](v), validator.String.ValidateString,
			basetypes.StringValuable.ToStringValue)
	}
	return nil
}

func only[Validator any](v validator.Describer) []Validator {
	if typed, ok := v.(Validator); ok {
		return []Validator{typed}
	}
	return nil
}

func validating[Validator, Valuable, Req, Resp any, V attr.Value](
	validators []Validator, validate func(Validator, context.Context, Req, *Resp), toBase converter[Valuable, V],
) Validate {
	if len(validators) == 0 {
		return nil
	}
	return func(ctx context.Context, common validator.StringRequest, typ attr.Type, v tftypes.Value) diag.Diagnostics {
		var diags diag.Diagnostics
		common.PathExpression = common.Path.Expression()
		var req Req
		CopyFields(&req, common)
		*field[V](&req, "ConfigValue") = toBase.of(ctx, common.Path, typ, v, &diags)
		if diags.HasError() {
			return diags
		}
		for _, validator := range validators {
			var resp Resp
			validate(validator, ctx, req, &resp)
			diags.Append(*field[diag.Diagnostics](&resp, "Diagnostics")...)
		}
		return diags
	}
}
