package supply

import (
	"slices"
	"strconv"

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
	partners, taken := slices.Repeat([]int{matching.None}, len(own)), make([]bool, len(theirs))
	pair := func(key func(i int, element tftypes.Value) string) {
		waiting := map[string][]int{}
		for j, element := range theirs {
			if !taken[j] {
				k := key(j, element)
				waiting[k] = append(waiting[k], j)
			}
		}
		for i, element := range own {
			if partners[i] != matching.None {
				continue
			}
			if k := key(i, element); len(waiting[k]) > 0 {
				partners[i], waiting[k] = waiting[k][0], waiting[k][1:]
				taken[partners[i]] = true
			}
		}
	}
	plain := func(_ int, element tftypes.Value) string { return r.key(at.Element, element, false) }
	merged := func(_ int, element tftypes.Value) string { return r.key(at.Element, element, true) }
	pair(func(i int, element tftypes.Value) string { return tfvalue.Join(plain(i, element), merged(i, element)) })
	pair(plain)
	pair(merged)
	if !at.Raw.Is(tftypes.Set{}) {
		pair(func(i int, _ tftypes.Value) string { return strconv.Itoa(i) })
	} else if i := slices.Index(partners, matching.None); i >= 0 && len(own) == len(theirs) &&
		!slices.Contains(partners[i+1:], matching.None) {
		partners[i] = slices.Index(taken, false)
	}
	return func(slot tfvalue.Slot) tftypes.Value {
		if partners[slot.Index] == matching.None {
			return tfvalue.Null(at.Element.Raw)
		}
		return theirs[partners[slot.Index]]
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
