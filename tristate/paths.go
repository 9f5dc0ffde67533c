package tristate

import (
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// isTristate reports whether the schema has a Bool at n, which may be nil.
func isTristate(n *schematree.Node) bool { return n != nil && BoolType{}.Equal(n.Type) }

// boolAt returns the Bool at p. If whatever encloses it is absent, it returns
// unset and false.
func boolAt(root tftypes.Value, p *tftypes.AttributePath) (b Bool, enclosed bool) {
	value, ok := tfvalue.At(root, p)
	if !ok {
		return Unset(), false
	}
	b, err := fromTerraform(value)
	return b, err == nil
}

// descend returns the node and the path of the part in a slot of the value at n and p.
// The node is nil if the schema has none, as inside a dynamic value.
func descend(n *schematree.Node, p path.Path, slot tfvalue.Slot) (*schematree.Node, path.Path) {
	switch {
	case n.Element == nil && slot.Index < 0:
		return n.Attribute(slot.Name), p.AtName(slot.Name)
	case n.Raw.Is(tftypes.Set{}):
		return n.Element, p.AtSetValue(Unknown()) // Stands for any element, and holds no secret.
	case slot.Index < 0:
		return n.Element, p.AtMapKey(slot.Name)
	}
	return n.Nth(slot.Index), p.AtListIndex(slot.Index)
}
