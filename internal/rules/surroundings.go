package rules

import (
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Some rules read other attributes. Each side of a comparison is judged by its own: a
// configured value by the configuration around it, and a stored one by state.

// guess is a computed value that settling has taken to stay as it is stored.
type guess struct {
	slots []tfvalue.Slot
	value tftypes.Value
}

// lookAt returns the place that a reference leads to from at, with both sides' values.
// It is nil if one of them is not known, and the rule then does not apply.
func (c comparer) lookAt(at *place, r *reference) *place {
	anchor := r.anchor(at)
	if anchor == nil {
		return nil
	}
	other := anchor.down(r.slots)
	switch unconfigured := other.Computed && other.wrote.IsNull(); {
	case other.createOnly && c.mode.readsConfig() && !other.wrote.IsNull() && !other.got.IsNull():
		other.wrote = other.got
	case unconfigured && c.mode.readsConfig():
		other.wrote = c.expected(anchor, r, other)
	case unconfigured && c.mode == accepting:
		other.wrote = other.got
	case other.Computed && (c.mode == accepting || c.argumentsKnown):
		// Only the API can change it, and it does not say that it will.
		if !other.wrote.IsKnown() {
			other.wrote = other.got
		} else if !other.got.IsKnown() {
			other.got = other.wrote
		}
	}
	if !other.wrote.IsFullyKnown() || !other.got.IsFullyKnown() {
		c.blind(at)
		return nil
	}
	return other
}

// expected returns what a computed attribute that is not configured will be planned as.
func (c comparer) expected(anchor *place, r *reference, other *place) tftypes.Value {
	value := other.got
	if other.fallback != nil {
		value = *other.fallback
	}
	if anchor.Parent != nil || c.ledger == nil {
		return value
	}
	// A modifier may plan another value. That shows in the framework's first answer.
	if planned := partAt(c.ledger.planned, r.slots); c.ledger.planned.Type() != nil && planned.IsFullyKnown() {
		return planned
	}
	c.ledger.guesses = append(c.ledger.guesses, guess{r.slots, value})
	return value
}

func partAt(v tftypes.Value, slots []tfvalue.Slot) tftypes.Value {
	for _, slot := range slots {
		v = tfvalue.Part(v, slot)
	}
	return v
}

// blind records that a rule at a place may apply in the second plan, although it cannot now.
func (c comparer) blind(at *place) {
	if c.ledger != nil && c.mode.readsConfig() {
		c.ledger.blind = append(c.ledger.blind, at.top())
	}
}

// sibling returns a reference from n to an attribute of the nearest object around it.
func (n *node) sibling(name string) (*reference, error) {
	expression, object := path.MatchRelative().AtParent(), n.tree[n.Parent]
	for len(object.attributes) == 0 {
		expression, object = expression.AtParent(), object.tree[object.Parent]
	}
	if object.attribute(name) == nil {
		return nil, fmt.Errorf("names %q, which is no attribute beside it. %s", name, object.choices())
	}
	return n.refer(expression.AtName(name))
}

// textLeaf returns the node of the strings that a rule on n compares.
func (n *node) textLeaf() (*node, error) {
	leaf := n.leaf(tftypes.String)
	if leaf == nil || leaf.dynamic() {
		return nil, errors.New("needs a string or a collection of strings. Reach an object's strings with semequal.At")
	}
	leaf.ruled = true
	return leaf, nil
}
