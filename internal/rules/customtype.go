package rules

import (
	"cmp"
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/customtype"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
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
		if n.adopts = customtype.EqualsOf(value) != nil; n.adopts {
			n.equalities = append(n.equalities, equality{name: "CustomType", oneWay: true, equal: byCustomType})
		}
	}
}

// withoutMerged leaves out each element that a set holds twice. The framework has
// then respelled an element that was added remotely into a copy of another, and
// its own spelling is lost. Terraform would drop one copy and see no drift.
func (c comparer) withoutMerged(at *place, v tftypes.Value) (tftypes.Value, bool) {
	if !at.adopts || !tfvalue.Present(v) || at.primitive() || at.dynamic() {
		return v, false
	}
	v, changed := tfvalue.Rewrite(v, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		return c.withoutMerged(at.part(slot), part)
	})
	if !at.isSet() || tfvalue.Distinct(tfvalue.Elements(v)) {
		return v, changed
	}
	c.report.warn(at, "Remote Elements Mean the Same", "The API holds elements of %s that differ only in spelling. "+
		"They are left out of state, so that the plan writes the configured ones again.\n\n"+
		"If this comes back, remove the duplicate from the remote object.")
	copies := map[string]int{}
	for _, element := range tfvalue.Elements(v) {
		copies[tfvalue.Key(element)]++
	}
	merged := func(element tftypes.Value) bool { return copies[tfvalue.Key(element)] > 1 }
	return tftypes.NewValue(v.Type(), slices.DeleteFunc(slices.Clone(tfvalue.Elements(v)), merged)), true
}

func byCustomType(ctx context.Context, prior, proposed attr.Value) (bool, diag.Diagnostics) {
	return customtype.EqualsOf(proposed)(ctx, prior)
}
