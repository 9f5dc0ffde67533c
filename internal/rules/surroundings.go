package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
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
	presumes := c.presumesStored(at, other)
	switch {
	case c.mode.readsConfig() && other.Computed && other.wrote.IsNull():
		other.wrote = c.expected(other, presumes)
		presumes = false
	case c.mode.readsConfig() && other.createOnly:
		c.readCreated(at, other)
	case c.mode == accepting:
		c.readAnswered(other)
	}
	if presumes {
		if !other.wrote.IsFullyKnown() {
			other.wrote = other.got
		} else if !other.got.IsFullyKnown() {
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

// presumesStored reports whether a computed attribute that a plan leaves unknown is taken to stay.
// The framework makes them all unknown, and that alone must not replace a resource for a
// respelling. Under ChangesWith, it is unknown because it will change.
func (c comparer) presumesStored(at, other *place) bool {
	return other.Computed && !other.stable && !c.unknownArgument(other.node) && (at.guarded || c.mode == confirming)
}

// readCreated puts the value that the API was made with in the place of the configured one.
// State may not have it either, so it decides only on a replacement.
func (c comparer) readCreated(at, other *place) {
	switch {
	case other.wrote.IsNull() || other.got.IsNull():
	case c.mode == aligning && !c.excuses():
		other.wrote = tfvalue.Unknown(other.Raw)
	default:
		c.doubt(at, slight)
		other.wrote = other.got
	}
}

// An outlook is the framework's answer, which shows what becomes of the computed attributes that rules read.
type outlook struct {
	config, planned tftypes.Value
	// counts says how often each value, by its key, is planned at a node and not configured.
	counts map[*node]map[string]int
}

// plans reports whether some element leaves n unset and has the value planned there.
func (o *outlook) plans(n *node, value tftypes.Value) bool {
	if o.counts[n] == nil {
		o.counts[n] = map[string]int{}
		for v := range n.Values(o.planned) {
			o.counts[n][tfvalue.Key(v)]++
		}
		for v := range n.Values(o.config) {
			if !v.IsNull() {
				o.counts[n][tfvalue.Key(v)]--
			}
		}
	}
	return o.counts[n][tfvalue.Key(value)] > 0
}

// expected returns what a computed attribute that is not configured will be planned as. Before
// the framework has answered, that is its Default, or else the stored value.
func (c comparer) expected(other *place, presumesStored bool) tftypes.Value {
	guess, unknown := *cmp.Or(other.fallback, &other.got), tfvalue.Unknown(other.Raw)
	switch o := c.outlook; {
	case o == nil:
		return guess
	case o.plans(other.node, unknown):
		guess, _ = either(presumesStored, guess, unknown)
		return guess
	case o.plans(other.node, guess):
		return guess
	case !slices.ContainsFunc(other.Lineage(), func(n *schematree.Node) bool { return n.Name == "" }):
		for planned := range other.Values(o.planned) {
			return planned
		}
	}
	return unknown // In a collection, nothing says which element gets which value.
}

// readAnswered takes the API's value where the choice was left to it, and the written one
// where the attribute's own rules will keep that.
func (c comparer) readAnswered(other *place) {
	leftToAPI := !other.wrote.IsKnown() || (other.wrote.IsNull() && (other.Computed || other.serverDefault))
	// Taken out of its surroundings, it cannot look back at the attribute that reads it.
	standsAlone := other.active && other.primitive() && len(other.reconcilers) == 0 && !other.serverDefault
	// Under CreateOnly, state has what the user wrote last, and the API goes by what it was made with.
	if leftToAPI || (other.createOnly && !isEmpty(other.got)) {
		other.wrote = other.got
	} else if standsAlone && c.agree(placeOf(other.node), other.wrote, other.got) {
		other.got = other.wrote
	}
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
