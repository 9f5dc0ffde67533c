package rules

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// The framework compares values exactly, and pairs elements by position. So it is never shown
// the prior state as it is stored, but aligned: in the spelling and order of what is wanted,
// wherever the two mean the same. Plan modifiers and Update then see only real differences, and
// each element lies opposite its own stored self.

// An alignment is the prior state as the framework is to see it.
type alignment struct {
	// tree has a configuration or a plan as want, and the prior state as have.
	tree *spot
	// The verdict's value means what state does. prior also lacks the values that come to count.
	verdict
	prior  tftypes.Value
	shifts []shift
}

// align compares the sides of a tree under some excuses.
func align(tree *spot, allowed excuses) alignment {
	a := alignment{tree: tree, verdict: tree.compare(allowed)}
	a.prior, a.shifts = tree.shifted(a.value, nil)
	a.shifts = slices.DeleteFunc(a.shifts, func(s shift) bool { return s.cause == nil })
	a.changed = a.changed || len(a.shifts) > 0
	return a
}

// asStored is the alignment that changes nothing.
func asStored(tree *spot) alignment {
	return alignment{tree: tree, verdict: verdict{value: tree.have}, prior: tree.have}
}

// hidesWriteOnly returns the top-level attributes in which a respelled value holds a configured
// write-only one. State does not have that, so nothing shows that the edit means nothing.
func (a alignment) hidesWriteOnly(config tftypes.Value) (names []string) {
	asked := map[*node]bool{}
	for _, kept := range a.notes {
		n := kept.at.node
		if n.whole || asked[n] || kept.rule == "" {
			continue
		}
		asked[n] = true
		for _, secret := range n.find(func(below *node) bool { return below.WriteOnly }) {
			if a.tree.count(config, secret, isGiven) > 0 {
				names = append(names, n.topName())
			}
		}
	}
	return names
}
