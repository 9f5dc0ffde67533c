package tristate

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Terraform pairs the elements of a list by index, but an API that patches keeps each value with
// its own element. After a shift, the prior value at the same index is a neighbour's.

// priorFlag returns the value that a patch, which has answered echo, may have left at a path.
// enclosed is false if the flag has no past there.
func (l Learner) priorFlag(at *tftypes.AttributePath, echo bool) (prior *bool, enclosed bool) {
	values, moved := origins(l.root, l.prior, l.wrote, at.Steps())
	for _, value := range values {
		b, err := fromTerraform(value)
		if err == nil && !b.IsNull() && (prior == nil || b.ValueBool() == echo) {
			prior = b.Pointer()
		}
	}
	// What was learned for a moved element has stayed at its old index.
	return prior, len(values) > 0 && (prior != nil || !moved)
}

// origins returns the prior values that the planned one at the end of steps may stem
// from, and whether any of them is at another path.
func origins(
	n *schematree.Node, prior, planned tftypes.Value, steps []tftypes.AttributePathStep,
) (values []tftypes.Value, moved bool) {
	if len(steps) == 0 {
		return []tftypes.Value{prior}, false
	}
	if !tfvalue.Present(prior) {
		return nil, false
	}
	slot := tfvalue.SlotOf(planned, steps[0])
	below, part := schematree.At(n, steps[:1]), tfvalue.Part(planned, slot)
	if slot.Index < 0 {
		return origins(below, tfvalue.Part(prior, slot), part, steps[1:])
	}
	olds := tfvalue.Elements(prior)
	for _, i := range formerIndexes(below, olds, tfvalue.Elements(planned), slot.Index) {
		found, movedBelow := origins(below, olds[i], part, steps[1:])
		values, moved = append(values, found...), moved || movedBelow || i != slot.Index
	}
	return values, moved
}

// formerIndexes returns where the element at an index may have been: where one looks the
// same, or else where one was that no longer has its like.
func formerIndexes(element *schematree.Node, olds, news []tftypes.Value, index int) []int {
	if index >= len(news) {
		return nil
	}
	own := likeness(element, news[index])
	if len(olds) == len(news) && likeness(element, olds[index]) == own {
		return []int{index}
	}
	remaining := map[string]bool{}
	for _, v := range news {
		remaining[likeness(element, v)] = true
	}
	var alike, left []int
	for i, old := range olds {
		if key := likeness(element, old); key == own {
			alike = append(alike, i)
		} else if !remaining[key] {
			left = append(left, i)
		}
	}
	if len(alike) == 0 {
		return left
	}
	return alike
}

// likeness returns a key of a value without its flags, and without what the API may compute.
func likeness(n *schematree.Node, v tftypes.Value) string {
	switch {
	case n == nil || isTristate(n) || n.Computed:
		return ""
	case !tfvalue.Present(v) || (n.Element == nil && n.Attributes == nil):
		return tfvalue.Key(v)
	}
	var parts []string
	for slot, part := range tfvalue.Parts(v) {
		below := n.Element
		if below == nil {
			below = n.Attribute(slot.Name)
		}
		parts = append(parts, tfvalue.Join(slot.Name, likeness(below, part)))
	}
	slices.Sort(parts)
	return tfvalue.Join(parts...)
}
