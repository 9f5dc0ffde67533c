package supply

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A place is one part of a whole object.
type place struct {
	*node
	parent *place
	// value is being rewritten. other is the part in the same slot of a second object.
	value, other tftypes.Value
}

// An edit returns the value to put at a place and true, or false to leave it.
type edit func(*place) (tftypes.Value, bool)

// A pairer returns a func that gives the part of at.other which goes with a slot of at.value.
type pairer func(at *place) func(tfvalue.Slot) tftypes.Value

// bySlot is the pairer for two objects whose lists and sets are in one order.
func bySlot(at *place) func(tfvalue.Slot) tftypes.Value {
	return func(slot tfvalue.Slot) tftypes.Value { return tfvalue.Part(at.other, slot) }
}

// rewrite returns a whole object with what edit makes of it at n, in every element on the
// way, and reports whether anything changed. There is no place below a null or unknown value.
func rewrite(n *node, object, other tftypes.Value, pair pairer, edit edit) (tftypes.Value, bool) {
	way := n.Lineage()
	if len(way) == 0 {
		return edit(&place{node: n, value: object, other: other})
	}
	return (&place{node: way[0].Parent, value: object, other: other}).along(way, pair, edit)
}

func (at *place) along(way []*node, pair pairer, edit edit) (tftypes.Value, bool) {
	if len(way) == 0 {
		return edit(at)
	}
	n, partner := way[0], pair(at)
	return tfvalue.Rewrite(at.value, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		if n.Name != "" && n.Name != slot.Name {
			return part, false
		}
		return (&place{node: n, parent: at, value: part, other: partner(slot)}).along(way[1:], pair, edit)
	})
}

// sibling returns the place of another attribute of the same object.
func (at *place) sibling(n *node) *place { return at.parent.down(n, tfvalue.Named(n.Name)) }

func (at *place) down(n *node, slot tfvalue.Slot) *place {
	return &place{node: n, parent: at, value: tfvalue.Part(at.value, slot), other: tfvalue.Part(at.other, slot)}
}

// A reference leads from an attribute to one value that it reads.
type reference struct {
	// anchor lies around both, and slots lead down from there to target.
	anchor, target *node
	slots          []tfvalue.Slot
}

// refer resolves an expression written at n. In the collections around n, an AtAny step
// stands for n's own element. The error is [Source.bind]'s.
func refer(n *node, expression path.Expression) (reference, error) {
	target, steps, err := n.Resolve(expression)
	if err != nil {
		return reference{}, fmt.Errorf("has the path %s, which %w", expression, err)
	}
	own, theirs := n.Lineage(), target.Lineage()
	switch {
	case slices.Contains(own, target) || slices.Contains(theirs, n):
		return reference{}, fmt.Errorf("has the path %s, which holds the attribute itself. Name another", expression)
	case target.Holds(func(below *node) bool { return below.WriteOnly }):
		return reference{}, fmt.Errorf("has the path %s, which is or holds a write-only value, and so may differ "+
			"between plan and apply. Follow it with planmodifier.UpdateTriggeredBy", expression)
	case target.Secret() && !hidden(n):
		return reference{}, fmt.Errorf("would print in the plan what it makes of %s, which is or holds a "+
			"Sensitive value. Set Sensitive: true here too", target)
	}
	r, shared := reference{anchor: own[0].Parent, target: target}, true
	for i, step := range steps {
		slot, single := tfvalue.ExactSlot(step)
		shared = shared && own[i] == theirs[i] && (own[i].Name != "" || !single)
		switch {
		case shared:
			r.anchor = own[i]
		case single:
			r.slots = append(r.slots, slot)
		default:
			return r, fmt.Errorf("has the path %s, which is no single value. Name the whole collection", expression)
		}
	}
	return r, nil
}

// from returns the place that r leads to from at.
func (r reference) from(at *place) *place {
	for at.node != r.anchor {
		at = at.parent
	}
	way := r.target.Lineage()[len(r.anchor.Lineage()):]
	for i, slot := range r.slots {
		at = at.down(way[i], slot)
	}
	return at
}
