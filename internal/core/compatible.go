package core

import (
	"math"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Compatible reports whether got keeps what planned has promised. Terraform asks that of
// the second plan against the first, and of the result of a write against the second.
//
// An unknown value promises nothing. All else must stay, apart from the order of sets.
// Text must be in Unicode's form C already, as it is once Terraform has read it.
func Compatible(n *schematree.Node, planned, got tftypes.Value) bool {
	compatible, _ := CompatibleWithin(math.MaxInt, n, planned, got)
	return compatible
}

// CompatibleWithin is [Compatible] with a limit to the values that it visits, and returns what is
// left of that. Only sets whose elements are unknown in different places can cost more than their
// size. Once the budget is spent, their elements get the benefit of the doubt.
func CompatibleWithin(budget int, n *schematree.Node, planned, got tftypes.Value) (compatible bool, left int) {
	p := promise{budget}
	compatible = p.kept(n, planned, got)
	return compatible, p.budget
}

// Unpromised returns the nodes at which any of the planned values leaves the result open.
func Unpromised(n *schematree.Node, planned []tftypes.Value) Open {
	return openWhere(n, planned, func(_ *schematree.Node, v tftypes.Value) bool {
		mayShrink := tfvalue.IsSet(v) && !v.IsFullyKnown()
		return !v.IsKnown() || v.Type().Is(tfvalue.DynamicType) || mayShrink
	})
}

type promise struct{ budget int }

func (p *promise) kept(n *schematree.Node, planned, got tftypes.Value) bool {
	p.budget--
	switch {
	case !planned.IsKnown(), planned.Type().Is(tfvalue.DynamicType): // A null with no type promises nothing.
		return true
	case planned.IsNull() || !tfvalue.Present(got):
		// Terraform passes over a list or set of blocks that is null or unknown on either side.
		blocks := n.Kind == schematree.Block && n.Element != nil
		return blocks || (planned.IsNull() && got.IsNull())
	case !tfvalue.SameKind(planned, got):
		return false
	}
	switch planned.Type().(type) {
	case tftypes.Set:
		return p.keptBySet(n.Below(tfvalue.Nth(0)), tfvalue.Elements(planned), tfvalue.Elements(got))
	case tftypes.Object, tftypes.Map:
		entries := tfvalue.Entries(got)
		for name, entry := range tfvalue.Entries(planned) {
			if other, found := entries[name]; !found || !p.kept(n.Below(tfvalue.Named(name)), entry, other) {
				return false
			}
		}
		return tfvalue.Size(planned) == len(entries)
	case tftypes.List, tftypes.Tuple:
		return slices.EqualFunc(tfvalue.Elements(planned), tfvalue.Elements(got), func(a, b tftypes.Value) bool {
			return p.kept(n.Below(tfvalue.Nth(0)), a, b)
		})
	}
	return tfvalue.Equal(planned, got)
}

// keptBySet needs no pairs. Each element on either side must fit some element on the
// other, and the set may shrink, as unknown values turn out equal, but not grow.
func (p *promise) keptBySet(element *schematree.Node, planned, got []tftypes.Value) bool {
	fits := func(a, b tftypes.Value) bool { return p.kept(element, a, b) }
	if slices.EqualFunc(planned, got, fits) {
		return true
	}
	// Elements that differ may share a key, so counting keys can only show that there are too many.
	if len(got) > len(planned) && len(Open{}.group(element, got)) > len(planned) {
		return false
	}
	open := Unpromised(element, planned)
	covered := func(these, those []tftypes.Value, fits func(this, that tftypes.Value) bool) bool {
		groups := open.group(element, those)
		return !slices.ContainsFunc(these, func(this tftypes.Value) bool {
			return !slices.ContainsFunc(groups[open.Key(element, this, tfvalue.Key)], func(that int) bool {
				return fits(this, those[that]) || p.budget <= 0
			})
		})
	}
	return covered(planned, got, fits) && covered(got, planned, func(a, b tftypes.Value) bool { return fits(b, a) })
}
