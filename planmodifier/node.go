package planmodifier

import (
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

type node = schematree.Node

// nested reports whether attributes or blocks are declared below n.
func nested(n *node) bool { return n.Kind != schematree.Attribute && n.Kind != schematree.Inner }

// repeatedBlock reports whether n is a list or a set of blocks.
func repeatedBlock(n *node) bool { return n.Kind == schematree.Block && n.Element != nil }

// holds reports whether n or a node below it passes test.
func holds(n *node, test func(*node) bool) bool {
	for below := range n.All() {
		if test(below) {
			return true
		}
	}
	return false
}

// touches reports whether n, a node below it or one above it passes test.
func touches(n *node, test func(*node) bool) bool {
	for above := n.Parent; above != nil; above = above.Parent {
		if test(above) {
			return true
		}
	}
	return holds(n, test)
}

// follow returns the node that one or more steps lead to from n, or nil.
func follow(n *node, steps path.ExpressionSteps) *node {
	if len(steps) == 0 {
		return nil
	}
	for _, step := range steps {
		if n = followStep(n, step); n == nil {
			break
		}
	}
	return n
}

func followStep(n *node, step path.ExpressionStep) *node {
	var ok bool
	switch step := step.(type) {
	case path.ExpressionStepAttributeNameExact:
		return n.Attribute(string(step))
	case path.ExpressionStepElementKeyIntAny, path.ExpressionStepElementKeyIntExact:
		ok = n.Raw.Is(tftypes.List{})
	case path.ExpressionStepElementKeyStringAny, path.ExpressionStepElementKeyStringExact:
		ok = n.Raw.Is(tftypes.Map{})
	case path.ExpressionStepElementKeyValueAny, path.ExpressionStepElementKeyValueExact:
		ok = isSet(n.Raw)
	}
	if !ok {
		return nil
	}
	return n.Element
}

func holdsOnlyStrings(n *node) bool {
	if n.Element != nil {
		return holdsOnlyStrings(n.Element)
	}
	return n.Raw.Is(tftypes.String)
}

func isObject(typ tftypes.Type) bool { return typ.Is(tftypes.Object{}) }
func isKeyed(typ tftypes.Type) bool  { return isObject(typ) || typ.Is(tftypes.Map{}) }
func isSet(typ tftypes.Type) bool    { return typ.Is(tftypes.Set{}) }
