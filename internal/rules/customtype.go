package rules

import (
	"cmp"
	"context"
	"maps"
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
	changed := false
	if entries := maps.Clone(tfvalue.Entries(v)); entries != nil {
		for name, entry := range entries {
			if rest, ok := c.withoutMerged(at.atEntry(name), entry); ok {
				entries[name], changed = rest, true
			}
		}
		return rebuilt(v, entries, changed)
	}
	elements, copies := slices.Clone(tfvalue.Elements(v)), map[string]int{}
	for i, element := range elements {
		if rest, ok := c.withoutMerged(at.atElement(i, nil), element); ok {
			elements[i], changed = rest, true
		}
		if at.Raw.Is(tftypes.Set{}) {
			copies[tfvalue.Key(elements[i])]++
		}
	}
	if at.Raw.Is(tftypes.Set{}) && len(copies) < len(elements) {
		c.report.warn(at, "Remote Elements Mean the Same", "The API holds elements of %s that differ only in spelling. "+
			"They are left out of state, so that the plan writes the configured ones again.\n\nIf this comes back, remove the duplicate from the remote object.")
		elements, changed = slices.DeleteFunc(elements, func(e tftypes.Value) bool { return copies[tfvalue.Key(e)] > 1 }), true
	}
	return rebuilt(v, elements, changed)
}

func byCustomType(ctx context.Context, prior, proposed attr.Value) (bool, diag.Diagnostics) {
	return customtype.EqualsOf(proposed)(ctx, prior)
}
