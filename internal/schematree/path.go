package schematree

import (
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// At returns the node that the steps of a path lead to from n, or nil. The path
// may be the framework's or the protocol's.
func At[Step any](n *Node, steps []Step) *Node {
	for i := 0; i < len(steps) && n != nil; i++ {
		switch step := any(steps[i]).(type) {
		case path.PathStepAttributeName:
			n = n.Attribute(string(step))
		case tftypes.AttributeName:
			n = n.Attribute(string(step))
		case path.PathStepElementKeyInt:
			n = n.Nth(int(step))
		case tftypes.ElementKeyInt:
			n = n.Nth(int(step))
		default:
			n = n.Element
		}
	}
	return n
}

// Nth returns the node of the element at an index, or nil.
func (n *Node) Nth(index int) *Node {
	if 0 <= index && index < len(n.Tuple) {
		return n.Tuple[index]
	}
	return n.Element
}

// Resolve returns the node that an expression written at n leads to, and the steps
// to it from the root. A relative expression starts at n. The error is [Node.Follow]'s.
func (n *Node) Resolve(expression path.Expression) (*Node, path.ExpressionSteps, error) {
	root, own := n, path.Empty().Expression()
	for _, above := range n.Lineage() {
		root = root.Parent
		switch {
		case above.Name != "":
			own = own.AtName(above.Name)
		case above.Parent.Raw.Is(tftypes.List{}):
			own = own.AtAnyListIndex()
		case above.Parent.Raw.Is(tftypes.Map{}):
			own = own.AtAnyMapKey()
		default:
			own = own.AtAnySetValue()
		}
	}
	steps := own.Merge(expression).Resolve().Steps()
	if len(steps) == 0 {
		return nil, nil, errors.New("matches nothing in the schema. Name an attribute, or check its AtParent steps")
	}
	target, err := root.Follow(steps)
	return target, steps, err
}

// Follow returns the node that the steps of an expression lead to from n. The error
// continues a sentence that ends in "the expression, which", and says what to do.
func (n *Node) Follow(steps path.ExpressionSteps) (*Node, error) {
	for _, step := range steps {
		next := n.step(step)
		if next == nil {
			return nil, fmt.Errorf("matches nothing in the schema from the step %s on. Use AtName for an attribute, "+
				"and step into a list, map or set with AtAnyListIndex, AtAnyMapKey or AtAnySetValue", step)
		}
		n = next
	}
	return n, nil
}

func (n *Node) step(step path.ExpressionStep) *Node {
	var collection tftypes.Type
	switch step := step.(type) {
	case path.ExpressionStepAttributeNameExact:
		return n.Attribute(string(step))
	case path.ExpressionStepElementKeyIntAny, path.ExpressionStepElementKeyIntExact:
		collection = tftypes.List{}
	case path.ExpressionStepElementKeyStringAny, path.ExpressionStepElementKeyStringExact:
		collection = tftypes.Map{}
	case path.ExpressionStepElementKeyValueAny, path.ExpressionStepElementKeyValueExact:
		collection = tftypes.Set{}
	}
	if collection == nil || !n.Raw.Is(collection) {
		return nil
	}
	return n.Element
}

// Path returns the path to n, or to the outermost collection that holds it.
func (n *Node) Path() path.Path {
	p := path.Empty()
	for _, above := range n.Lineage() {
		if above.Name == "" {
			break
		}
		p = p.AtName(above.Name)
	}
	return p
}

// AnyPath returns a path to n that stands for every element on the way. It is for
// [tfvalue.Describe], and leads to no value.
func (n *Node) AnyPath() path.Path {
	p := path.Empty()
	for _, above := range n.Lineage() {
		if above.Name == "" {
			p = p.AtMapKey("")
		} else {
			p = p.AtName(above.Name)
		}
	}
	return p
}

// String returns n's position, as in rules[*].port. It never holds a value.
func (n *Node) String() string { return tfvalue.Describe(n.AnyPath()) }
