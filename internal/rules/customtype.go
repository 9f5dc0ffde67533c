package rules

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/customtype"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// adoptTypeEquality makes a rule of the semantic equality that n's type has, if any. The
// framework runs it on elements paired by position, so it must run again on our pairs.
func (n *node) adoptTypeEquality(ctx context.Context) {
	switch value := n.Type.ValueType(ctx); value.(type) {
	case basetypes.Float32Value: // The stock floats have one too, and theirs has a key.
		_ = byNumber(asFloat32)(ctx, n) // It fails if a rule for numbers is declared, which then counts.
	case basetypes.Float64Value:
		_ = byNumber(asFloat64)(ctx, n)
	default:
		n.adopts = customtype.EqualsOf(value) != nil
		if n.adopts && !has[byType](n) {
			n.add(equalWhen{name: "CustomType", answersOnly: true, equal: byCustomType})
		}
	}
}

func byCustomType(ctx context.Context, prior, proposed attr.Value) (bool, diag.Diagnostics) {
	return customtype.EqualsOf(proposed)(ctx, prior)
}

// withoutMerged leaves out each element that a set holds twice. The framework has
// then respelled an element that was added remotely into a copy of another, and
// its own spelling is lost. Terraform would drop one copy and see no drift.
func (s *spot) withoutMerged() verdict {
	if !s.adopts || !tfvalue.Present(s.want) || s.primitive() || s.dynamic() {
		return verdict{value: s.want}
	}
	v := s.eachPart(func(slot tfvalue.Slot) verdict { return s.at(slot).withoutMerged() })
	elements := tfvalue.Elements(v.value)
	if !s.isSet() || tfvalue.Distinct(elements) {
		return v
	}
	copies := map[string]int{}
	for _, element := range elements {
		copies[tfvalue.Key(element)]++
	}
	merged := func(element tftypes.Value) bool { return copies[tfvalue.Key(element)] > 1 }
	v.value, v.changed = tftypes.NewValue(v.value.Type(), slices.DeleteFunc(slices.Clone(elements), merged)), true
	return v.with(s.warning("Remote Elements Mean the Same", "The API holds elements of %s that differ only in "+
		"spelling. They are left out of state, so that the plan writes the configured ones again.\n\n"+
		"If this comes back, remove the duplicate from the remote object."))
}
