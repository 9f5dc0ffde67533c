package explain

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// accepted reports whether Terraform takes got as the result of planned. In doubt it
// does, since a result that is fine must get no warning.
func (s *search) accepted(n *schematree.Node, planned, got tftypes.Value) bool {
	s.budget--
	switch {
	case !planned.IsKnown(), planned.Type().Is(tfvalue.DynamicType): // A null with no type promises nothing.
		return true
	case planned.IsNull() || !tfvalue.Present(got):
		blocks := n.Kind == schematree.Block && n.Element != nil
		return blocks || (planned.IsNull() && got.IsNull())
	case !sameKind(planned, got):
		return false
	}
	switch planned.Type().(type) {
	case tftypes.Set:
		return s.acceptedSet(below(n, tfvalue.Nth(0)), tfvalue.Elements(planned), tfvalue.Elements(got))
	case tftypes.Object, tftypes.Map:
		entries := tfvalue.Entries(got)
		for name, entry := range tfvalue.Entries(planned) {
			if other, found := entries[name]; !found || !s.accepted(below(n, tfvalue.Named(name)), entry, other) {
				return false
			}
		}
		return size(planned) == len(entries)
	case tftypes.List, tftypes.Tuple:
		return slices.EqualFunc(tfvalue.Elements(planned), tfvalue.Elements(got), func(a, b tftypes.Value) bool {
			return s.accepted(below(n, tfvalue.Nth(0)), a, b)
		})
	}
	return tfvalue.Equal(planned, got)
}

// acceptedSet follows Terraform: each element on either side must fit some element on
// the other, and the set may shrink, as unknown values turn out equal, but not grow.
func (s *search) acceptedSet(element *schematree.Node, planned, got []tftypes.Value) bool {
	fits := func(a, b tftypes.Value) bool { return s.accepted(element, a, b) }
	if slices.EqualFunc(planned, got, fits) {
		return true
	}
	// Elements that differ may share this key, so it can only show that there are too many.
	whole := func(v tftypes.Value) string { return keyer{leaf: tfvalue.Key}.of(element, v) }
	if len(got) > len(planned) && len(distinct(got, whole)) > len(planned) {
		return false
	}
	key := keyer{open: openIn(element, planned), leaf: tfvalue.Key}
	covered := func(these, those []tftypes.Value, fits func(this, that tftypes.Value) bool) bool {
		groups := map[string][]tftypes.Value{}
		for _, that := range those {
			k := key.of(element, that)
			groups[k] = append(groups[k], that)
		}
		return !slices.ContainsFunc(these, func(this tftypes.Value) bool {
			return !slices.ContainsFunc(groups[key.of(element, this)], func(that tftypes.Value) bool {
				return fits(this, that) || s.budget <= 0
			})
		})
	}
	return covered(planned, got, fits) && covered(got, planned, func(a, b tftypes.Value) bool { return fits(b, a) })
}

// openIn returns the positions at which some of the values leave the answer open.
func openIn(n *schematree.Node, values []tftypes.Value) map[*schematree.Node]bool {
	open := map[*schematree.Node]bool{}
	for _, value := range values {
		visit(n, value, func(at *schematree.Node, v tftypes.Value) {
			mayShrink := v.Type().Is(tftypes.Set{}) && !v.IsFullyKnown()
			if !v.IsKnown() || v.Type().Is(tfvalue.DynamicType) || mayShrink {
				open[at] = true
			}
		})
	}
	return open
}

// keyer gives values keys that leave out the open positions.
type keyer struct {
	open map[*schematree.Node]bool
	leaf func(tftypes.Value) string
}

// of returns a key in which the order of elements does not count.
func (k keyer) of(n *schematree.Node, v tftypes.Value) string {
	if k.open[n] {
		return ""
	}
	if primitive(v) {
		return k.leaf(v)
	}
	var parts []string
	for slot, part := range tfvalue.Parts(v) {
		if key := k.of(below(n, slot), part); key != "" {
			parts = append(parts, tfvalue.Join(below(n, slot).Name, key))
		}
	}
	if parts == nil {
		return ""
	}
	if slices.Sort(parts); v.Type().Is(tftypes.Set{}) {
		parts = slices.Compact(parts) // Terraform drops the duplicates in an answer.
	}
	return tfvalue.Join(parts...)
}
