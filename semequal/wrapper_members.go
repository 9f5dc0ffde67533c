package semequal

import (
	"context"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/customtype"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
)

// The framework's containers, and the custom types that embed them.
type (
	listMembers interface {
		basetypes.ListValuable
		Elements() []attr.Value
	}
	setMembers interface {
		basetypes.SetValuable
		Elements() []attr.Value
	}
	mapMembers interface {
		basetypes.MapValuable
		Elements() map[string]attr.Value
	}
	objectMembers interface {
		basetypes.ObjectValuable
		Attributes() map[string]attr.Value
	}
)

// canRespell reports whether values of typ have semantic equality at any depth.
func canRespell(ctx context.Context, typ attr.Type) bool {
	if customtype.EqualsOf(typ.ValueType(ctx)) != nil {
		return true
	}
	switch typ := typ.(type) {
	case attr.TypeWithElementType:
		return canRespell(ctx, typ.ElementType())
	case attr.TypeWithAttributeTypes:
		for _, member := range typ.AttributeTypes() {
			if canRespell(ctx, member) {
				return true
			}
		}
	}
	return false
}

// memberComparison compares whole values in the framework's order: a value's
// own semantic equality first, then that of its members.
type memberComparison struct {
	diags diag.Diagnostics
}

func (c *memberComparison) same(ctx context.Context, prior, proposed attr.Value) bool {
	if prior.Equal(proposed) {
		return true
	}
	if c.diags.HasError() || prior.IsNull() || proposed.IsNull() {
		return false
	}
	if equals := customtype.EqualsOf(proposed); equals != nil {
		equal, diags := equals(ctx, prior)
		c.diags.Append(diags...)
		if equal {
			return true
		}
	}
	return c.sameMembers(ctx, prior, proposed)
}

// sameMembers is a func that compares two containers member by member.
func sameMembers[V attr.Value](ctx context.Context, prior, proposed V) (bool, diag.Diagnostics) {
	var c memberComparison
	equal := c.sameMembers(ctx, prior, proposed)
	return equal, c.diags
}

func (c *memberComparison) sameMembers(ctx context.Context, prior, proposed attr.Value) bool {
	same := func(prior, proposed attr.Value) bool { return c.same(ctx, prior, proposed) }
	switch got := proposed.(type) {
	case Set:
		return false // Its semantic equality has tried the elements.
	case setMembers:
		wrote, ok := prior.(setMembers)
		return ok && c.sameUnordered(ctx, wrote.Elements(), got.Elements())
	case listMembers:
		wrote, ok := prior.(listMembers)
		return ok && slices.EqualFunc(wrote.Elements(), got.Elements(), same)
	case mapMembers:
		wrote, ok := prior.(mapMembers)
		return ok && maps.EqualFunc(wrote.Elements(), got.Elements(), same)
	case objectMembers:
		wrote, ok := prior.(objectMembers)
		return ok && maps.EqualFunc(wrote.Attributes(), got.Attributes(), same)
	}
	return false
}

// sameUnordered reports whether each element can have a partner of its own. A
// func offers no key, and may be one-way or a tolerance, so every element is a
// candidate and the first fit is not always the right one.
func (c *memberComparison) sameUnordered(ctx context.Context, prior, proposed []attr.Value) bool {
	if len(prior) != len(proposed) {
		return false
	}
	noKey := func(int) string { return "" }
	fits := func(i, j int) bool { return c.same(ctx, prior[i], proposed[j]) }
	pairs := matching.New(len(prior), len(proposed))
	pairs.Greedy(pairs.FreeLefts(), noKey, noKey, fits)
	pairs.Augment(noKey, noKey, fits)
	return len(pairs.FreeLefts()) == 0
}
