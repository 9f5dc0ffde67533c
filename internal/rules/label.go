package rules

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A label names a place under ServerDefault in one value of a resource, as in $.ports.0.enabled.
// Marks hold hashes of labels, so their form must not change.

// The two sides of a spot.
const wantSide, haveSide = 0, 1

// label returns the label of s on one side. It is empty inside an element that want lacks.
func (s *spot) label(side int) string {
	if s.parent == nil {
		return "$"
	}
	above := s.parent.label(side)
	if above == "" || (side == wantSide && s.grade == unwanted && s.Name == "") {
		return ""
	}
	l := s.parent.layout()
	if l.labels[side] == nil {
		l.labels[side] = s.parent.elementLabels([]tftypes.Value{s.parent.want, s.parent.have}[side])
	}
	return s.parent.partLabel(above, []tfvalue.Slot{s.slot, s.from}[side], l.labels[side])
}

// partLabel adds one step to a label: a name, a quoted key, an element's hash, or an index.
func (n *node) partLabel(own string, slot tfvalue.Slot, elements []string) string {
	switch {
	case len(n.attributes) > 0:
		return own + "." + slot.Name
	case slot.Index < 0:
		return own + "." + strconv.Quote(slot.Name)
	case slot.Index < len(elements):
		return own + "." + elements[slot.Index]
	}
	return own + "." + strconv.Itoa(slot.Index)
}

// elementLabels names the elements of a set or an unordered list by their keys.
func (n *node) elementLabels(collection tftypes.Value) (labels []string) {
	if !n.unordered && !n.isSet() {
		return nil
	}
	k, seen := n.element.identity(), map[string]int{}
	for _, element := range tfvalue.Elements(collection) {
		key := k.of(element)
		labels = append(labels, fmt.Sprintf("%s-%d", shortHash(key), seen[key]))
		seen[key]++
	}
	return labels
}

// identity returns the keyer for the elements at n in marks. Its keys must be the same in the plan
// and in state, even if one of the declared keys is computed.
func (n *node) identity() keyer {
	unwritten := n.find(func(below *node) bool { return below.needs.any(learned) || below.Computed })
	return keyer{node: n, without: slices.Concat(n.incidental, unwritten)}
}

func shortHash(text string) string {
	hash := sha256.Sum256([]byte(text))
	return hex.EncodeToString(hash[:12])
}

// eachDefault calls visit for each place under ServerDefault in v, which has a label.
func (n *node) eachDefault(label string, v tftypes.Value, visit func(n *node, label string, v tftypes.Value)) {
	if n.needs.any(learned) {
		visit(n, label, v)
	}
	if !n.needsBelow.any(learned) {
		return
	}
	elements := n.elementLabels(v)
	for slot, part := range tfvalue.Parts(v) {
		if below := n.child(slot); below.needsBelow.any(learned) {
			below.eachDefault(n.partLabel(label, slot, elements), part, visit)
		}
	}
}
