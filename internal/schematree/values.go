package schematree

import (
	"iter"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Values yields what a whole object has at n, in every element of the collections on
// the way. An unknown collection yields one unknown, and a null one yields nothing.
func (n *Node) Values(object tftypes.Value) iter.Seq[tftypes.Value] {
	return func(yield func(tftypes.Value) bool) { yieldAlong(n.Lineage(), object, yield) }
}

func yieldAlong(way []*Node, v tftypes.Value, yield func(tftypes.Value) bool) bool {
	if len(way) == 0 {
		return yield(v)
	}
	if name := way[0].Name; name != "" || !v.IsKnown() {
		return yieldAlong(way[1:], tfvalue.Child(v, name), yield)
	}
	for _, element := range tfvalue.Parts(v) {
		if !yieldAlong(way[1:], element, yield) {
			return false
		}
	}
	return true
}

// WithUnknown returns a whole object in which some computed attributes are unknown, except
// where config has a value, which the user or a declaration has given. None that is
// Optional may lie in a set, whose elements cannot be found in config by position.
func WithUnknown(object, config tftypes.Value, attributes []*Node) tftypes.Value {
	for _, attribute := range attributes {
		object, _ = unknownAlong(attribute.Lineage(), object, config)
	}
	return object
}

func unknownAlong(way []*Node, v, config tftypes.Value) (tftypes.Value, bool) {
	n, rest := way[0], way[1:]
	return tfvalue.Rewrite(v, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		if n.Name != "" && n.Name != slot.Name {
			return part, false
		}
		configured := tfvalue.Part(config, slot)
		if len(rest) > 0 {
			return unknownAlong(rest, part, configured)
		}
		return tfvalue.Unknown(n.Raw), configured.IsNull() || (!n.Optional && !configured.IsKnown())
	})
}

// Below returns the node for a part of n's value. The inside of a dynamic value has no
// nodes, so there it is n itself.
func (n *Node) Below(slot tfvalue.Slot) *Node {
	if element := n.Nth(slot.Index); element != nil {
		return element
	}
	if attribute := n.Attribute(slot.Name); attribute != nil {
		return attribute
	}
	return n
}

// Visit calls f for n's value and for each part of it, at any depth.
func (n *Node) Visit(v tftypes.Value, f func(*Node, tftypes.Value)) {
	f(n, v)
	for slot, part := range tfvalue.Parts(v) {
		n.Below(slot).Visit(part, f)
	}
}
