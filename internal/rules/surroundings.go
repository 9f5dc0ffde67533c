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

// lookAt returns the place that a reference leads to from at, with the value that each
// side stands for. A value that cannot be told is unknown.
func (c comparer) lookAt(at *place, r *reference) *place {
	anchor := r.anchor(at)
	if anchor == nil {
		other := placeOf(r.node)
		other.wrote, other.got = tfvalue.Unknown(other.Raw), tfvalue.Unknown(other.Raw)
		return other
	}
	other := anchor.down(r.slots)
	switch {
	case c.mode.readsConfig():
		c.readConfigured(anchor, other)
	case c.mode == accepting:
		c.readAnswered(other)
	case other.Computed && !c.unknownArgument(other.node):
		// Only the API can change it, and it does not say that it will.
		if other.standsForStored(other.wrote) {
			other.wrote = other.got
		} else if other.standsForStored(other.got) {
			other.got = other.wrote
		}
	}
	for _, side := range []*tftypes.Value{&other.wrote, &other.got} {
		if side.IsNull() && other.defaultValue != nil {
			*side = *other.defaultValue
		}
	}
	return other
}

// readConfigured puts what will be planned in the place of what is configured.
func (c comparer) readConfigured(anchor, other *place) {
	switch {
	case other.wrote.IsNull() && other.Computed:
		if other.wrote = c.expected(anchor, other); !other.got.IsKnown() {
			other.got = other.wrote // In an apply, got is the plan.
		}
	case other.createOnly && !other.wrote.IsNull() && !other.got.IsNull():
		other.wrote = other.got
	}
}

// readAnswered takes the API's value where the choice was left to it, and the written one
// where the attribute's own rules will keep that.
func (c comparer) readAnswered(other *place) {
	leftToAPI := !other.wrote.IsKnown() || (other.wrote.IsNull() && (other.Computed || other.serverDefault))
	// Taken out of its surroundings, it cannot look back at the attribute that reads it.
	standsAlone := other.active && other.primitive() && len(other.reconcilers) == 0 && !other.serverDefault
	if leftToAPI {
		other.wrote = other.got
	} else if standsAlone && c.agree(placeOf(other.node), other.wrote, other.got) {
		other.got = other.wrote
	}
}

// knows reports whether the rule at a place can use a value that it has read.
func (c comparer) knows(at *place, value tftypes.Value) bool {
	if !value.IsFullyKnown() {
		c.blind(at)
	}
	return value.IsFullyKnown()
}

// means reports whether v is the given value, under the rules of n that hold in both
// directions. None of those ignores a value, so two conditions cannot rest on each other.
func (c comparer) means(n *node, value, v tftypes.Value) bool {
	c = c.quietly().in(confirming)
	c.phase = AfterRead // After an import, a null that is computed would stand for any value.
	return c.agree(placeOf(n), value, v)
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
