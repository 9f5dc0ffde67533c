package linear

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Terraform gives a list or set of no blocks as empty, and the framework shows it to the author as null.

// noBlocksAsNull is for values on their way to the author.
func noBlocksAsNull(v tftypes.Value) (tftypes.Value, bool) {
	if tfvalue.Present(v) && len(tfvalue.Elements(v)) == 0 {
		return tfvalue.Null(v.Type()), true
	}
	return v, false
}

// noBlocksAsEmpty is for values on their way to Terraform, which refuses a null there.
func noBlocksAsEmpty(v tftypes.Value) (tftypes.Value, bool) {
	if v.IsNull() {
		return tftypes.NewValue(v.Type(), []tftypes.Value{}), true
	}
	return v, false
}

// editBlocks applies edit to every taken list or set of blocks in a whole object.
func (l *layout) editBlocks(whole tftypes.Value, edit func(tftypes.Value) (tftypes.Value, bool)) tftypes.Value {
	var walk func(*node, tftypes.Value) (tftypes.Value, bool)
	walk = func(n *node, v tftypes.Value) (tftypes.Value, bool) {
		if !n.hasBlocks {
			return v, false
		}
		// Only a collection without elements is edited. In any other, the elements may hold more blocks.
		if n.Kind == schematree.Block && n.element != nil && len(tfvalue.Elements(v)) == 0 {
			return edit(v)
		}
		return tfvalue.Rewrite(v, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
			return walk(n.part(slot), part)
		})
	}
	return l.rewrite(whole, func(at *place, v tftypes.Value) tftypes.Value {
		v, _ = walk(at.node, v)
		return v
	})
}
