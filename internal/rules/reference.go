package rules

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A reference leads from one node to another, whose value a declaration reads.
type reference struct {
	// up is how many levels lie between the declaration and the value around both, and
	// slots lead down from there to node.
	up    int
	slots []tfvalue.Slot
	node  *node
	// target is where the expression ends. If it runs over all the elements of a
	// collection, node is that collection, and target lies inside it.
	target *node
}

// refer resolves an expression written at n. The error is an [Installer]'s.
func (n *node) refer(expression path.Expression) (*reference, error) {
	target, steps, err := n.Resolve(expression)
	if err != nil {
		return nil, fmt.Errorf("has the path %s, which %w", expression, err)
	}
	r := &reference{up: len(n.Lineage()), target: n.tree[target]}
	switch {
	case r.target == n:
		return nil, fmt.Errorf("has the path %s, which is the attribute itself. Name another", expression)
	case target.WriteOnly:
		return nil, fmt.Errorf("has the path %s, which is write-only and so never in state. "+
			"Name the attribute that shows its changes, such as its digest", expression)
	}
	// Merge drops the first expression if the second starts at the root.
	if own := expression.Steps(); len(path.MatchRoot("x").Merge(expression).Steps()) > len(own) {
		r.up = ascent(own)
	}
	anchor := n.Node
	for range r.up {
		anchor = anchor.Parent
	}
	r.node = n.tree[anchor]
	for _, step := range steps[len(anchor.Lineage()):] {
		slot, single := tfvalue.ExactSlot(step)
		if !single {
			break
		}
		r.slots, r.node = append(r.slots, slot), r.node.child(slot)
	}
	return r, nil
}

// ascent returns how far above its start a relative expression gets.
func ascent(steps path.ExpressionSteps) (highest int) {
	height := 0
	for _, step := range steps {
		if _, up := step.(path.ExpressionStepParent); up {
			height++
		} else {
			height--
		}
		highest = max(highest, height)
	}
	return highest
}

// anchor returns the spot around both at and what r refers to. It is nil where a
// comparison has started further down, and so cannot see that far.
func (r *reference) anchor(at *spot) *spot {
	for i := 0; i < r.up && at != nil; i++ {
		at = at.parent
	}
	return at
}

// besides returns what lies in r's node and is neither its target, nor on the way there,
// nor a key that tells the elements on that way apart.
func (r *reference) besides() (others mask) {
	for below := r.target; below != r.node; below = below.above() {
		holder := below.above()
		for _, sibling := range holder.attributes {
			isKey := holder.Name == "" && slices.Contains(holder.above().keys, sibling.Name)
			if sibling != below && !isKey {
				others = append(others, sibling)
			}
		}
	}
	return others
}

// sibling returns a reference from n to an attribute of the nearest object around it.
func (n *node) sibling(name string) (*reference, error) {
	expression, object := path.MatchRelative().AtParent(), n.above()
	for len(object.attributes) == 0 {
		expression, object = expression.AtParent(), object.above()
	}
	if object.byName[name] == nil {
		return nil, fmt.Errorf("names %q, which is no attribute beside it. %s", name, object.choices())
	}
	return n.refer(expression.AtName(name))
}
