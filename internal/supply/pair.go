package supply

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// pairElements is the pairer for a merged map in a list or set, whose elements an answer may
// have moved. They go by what is configured apart from the two maps, and by the merged one.
// What is left of a list then goes by index, and of a set only if it is one element on each side.
func (r *resource) pairElements(at *place) func(tfvalue.Slot) tftypes.Value {
	own, theirs := tfvalue.Elements(at.value), tfvalue.Elements(at.other)
	if len(own) == 0 {
		return bySlot(at)
	}
	pairs, anyTwo := matching.New(len(own), len(theirs)), func(int, int) bool { return true }
	pairBy := func(key func(tftypes.Value) string) {
		ownKey, theirKey := func(i int) string { return key(own[i]) }, func(j int) string { return key(theirs[j]) }
		pairs.Greedy(pairs.FreeLefts(), ownKey, theirKey, anyTwo)
	}
	plain := func(element tftypes.Value) string { return r.key(at.Element, element, false) }
	merged := func(element tftypes.Value) string { return r.key(at.Element, element, true) }
	pairBy(func(element tftypes.Value) string { return tfvalue.Join(plain(element), merged(element)) })
	pairBy(plain)
	pairBy(merged)
	if !at.Raw.Is(tftypes.Set{}) {
		pairs.ByIndex(anyTwo)
	} else if len(own) == len(theirs) && len(pairs.FreeLefts()) == 1 {
		pairs.Scan(1, anyTwo)
	}
	return func(slot tfvalue.Slot) tftypes.Value {
		if pairs.RightOf[slot.Index] == matching.None {
			return tfvalue.Null(at.Element.Raw)
		}
		return theirs[pairs.RightOf[slot.Index]]
	}
}

// key returns text for the merged maps in v, or else for the rest of what only a user can set.
func (r *resource) key(n *node, v tftypes.Value, merged bool) string {
	for _, a := range r.settings {
		switch {
		case a.own == n:
			return ""
		case a.own != nil && a.node == n && merged && v.IsKnown():
			return tfvalue.Key(tftypes.NewValue(n.Raw, entriesOf(v)))
		}
	}
	switch {
	case n.Computed || n.WriteOnly || (merged && !n.Nested()):
		return ""
	case !n.Nested():
		return tfvalue.Key(v)
	}
	var keys []string
	for slot, part := range tfvalue.Parts(v) {
		keys = append(keys, tfvalue.Join(slot.Name, r.key(n.Below(slot), part, merged)))
	}
	return tfvalue.JoinSorted(keys)
}
