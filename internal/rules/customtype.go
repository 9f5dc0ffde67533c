package rules

import (
	"cmp"
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
)

// adoptTypeEquality makes a rule of the semantic equality that n's type has, if
// any. The framework runs it on elements paired by position, so it must run again
// on the pairs that we find.
func (n *node) adoptTypeEquality(ctx context.Context) {
	switch value := n.Type.ValueType(ctx); value.(type) {
	case basetypes.Float32Value: // The stock floats have one too, and theirs has a key.
		n.number = cmp.Or(n.number, &float32Rule)
	case basetypes.Float64Value:
		n.number = cmp.Or(n.number, &float64Rule)
	default:
		n.equalities = append(n.equalities, semanticEquality(value)...)
	}
}

func semanticEquality(value attr.Value) []equality {
	switch value.(type) {
	case basetypes.StringValuableWithSemanticEquals:
		return byMethod(basetypes.StringValuableWithSemanticEquals.StringSemanticEquals)
	case basetypes.BoolValuableWithSemanticEquals:
		return byMethod(basetypes.BoolValuableWithSemanticEquals.BoolSemanticEquals)
	case basetypes.Int32ValuableWithSemanticEquals:
		return byMethod(basetypes.Int32ValuableWithSemanticEquals.Int32SemanticEquals)
	case basetypes.Int64ValuableWithSemanticEquals:
		return byMethod(basetypes.Int64ValuableWithSemanticEquals.Int64SemanticEquals)
	case basetypes.Float32ValuableWithSemanticEquals:
		return byMethod(basetypes.Float32ValuableWithSemanticEquals.Float32SemanticEquals)
	case basetypes.Float64ValuableWithSemanticEquals:
		return byMethod(basetypes.Float64ValuableWithSemanticEquals.Float64SemanticEquals)
	case basetypes.NumberValuableWithSemanticEquals:
		return byMethod(basetypes.NumberValuableWithSemanticEquals.NumberSemanticEquals)
	case basetypes.DynamicValuableWithSemanticEquals:
		return byMethod(basetypes.DynamicValuableWithSemanticEquals.DynamicSemanticEquals)
	case basetypes.ListValuableWithSemanticEquals:
		return byMethod(basetypes.ListValuableWithSemanticEquals.ListSemanticEquals)
	case basetypes.SetValuableWithSemanticEquals:
		return byMethod(basetypes.SetValuableWithSemanticEquals.SetSemanticEquals)
	case basetypes.MapValuableWithSemanticEquals:
		return byMethod(basetypes.MapValuableWithSemanticEquals.MapSemanticEquals)
	case basetypes.ObjectValuableWithSemanticEquals:
		return byMethod(basetypes.ObjectValuableWithSemanticEquals.ObjectSemanticEquals)
	}
	return nil
}

func byMethod[R, V attr.Value](method func(R, context.Context, V) (bool, diag.Diagnostics)) []equality {
	return []equality{{name: "CustomType", oneWay: true, equal: func(ctx context.Context, prior, proposed attr.Value) (bool, diag.Diagnostics) {
		return method(proposed.(R), ctx, prior.(V))
	}}}
}
