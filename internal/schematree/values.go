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

// Rewrite returns a whole object with other values at n. For each, edit gets the value
// that twin has in the same slots, and answers as for [tfvalue.Rewrite]. The slots of
// two sets do not correspond, so n should lie in none.
func (n *Node) Rewrite(object, twin tftypes.Value, edit func(twin tftypes.Value) (tftypes.Value, bool)) tftypes.Value {
	object, _ = rewriteAlong(n.Lineage(), object, twin, edit)
	return object
}

func rewriteAlong(
	way []*Node, v, twin tftypes.Value, edit func(tftypes.Value) (tftypes.Value, bool),
) (tftypes.Value, bool) {
	if len(way) == 0 {
		return edit(twin)
	}
	return tfvalue.Rewrite(v, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		if name := way[0].Name; name != "" && name != slot.Name {
			return part, false
		}
		return rewriteAlong(way[1:], part, tfvalue.Part(twin, slot), edit)
	})
}
