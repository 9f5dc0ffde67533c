// Package customtype calls the semantic equality of a value of any type, for which
// the framework has twelve interfaces and no common one.
package customtype

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
)

// Equals is a value's XSemanticEquals method, whatever X is.
type Equals func(ctx context.Context, prior attr.Value) (bool, diag.Diagnostics)

// EqualsOf returns nil for a value that has no semantic equality.
func EqualsOf(v attr.Value) Equals {
	switch v := v.(type) {
	case basetypes.StringValuableWithSemanticEquals:
		return forAnyValue(v.StringSemanticEquals)
	case basetypes.BoolValuableWithSemanticEquals:
		return forAnyValue(v.BoolSemanticEquals)
	case basetypes.Int32ValuableWithSemanticEquals:
		return forAnyValue(v.Int32SemanticEquals)
	case basetypes.Int64ValuableWithSemanticEquals:
		return forAnyValue(v.Int64SemanticEquals)
	case basetypes.Float32ValuableWithSemanticEquals:
		return forAnyValue(v.Float32SemanticEquals)
	case basetypes.Float64ValuableWithSemanticEquals:
		return forAnyValue(v.Float64SemanticEquals)
	case basetypes.NumberValuableWithSemanticEquals:
		return forAnyValue(v.NumberSemanticEquals)
	case basetypes.DynamicValuableWithSemanticEquals:
		return forAnyValue(v.DynamicSemanticEquals)
	case basetypes.ListValuableWithSemanticEquals:
		return forAnyValue(v.ListSemanticEquals)
	case basetypes.SetValuableWithSemanticEquals:
		return forAnyValue(v.SetSemanticEquals)
	case basetypes.MapValuableWithSemanticEquals:
		return forAnyValue(v.MapSemanticEquals)
	case basetypes.ObjectValuableWithSemanticEquals:
		return forAnyValue(v.ObjectSemanticEquals)
	}
	return nil
}

func forAnyValue[V attr.Value](method func(context.Context, V) (bool, diag.Diagnostics)) Equals {
	return func(ctx context.Context, prior attr.Value) (bool, diag.Diagnostics) {
		typed, ok := prior.(V)
		if !ok {
			return false, nil
		}
		return method(ctx, typed)
	}
}
