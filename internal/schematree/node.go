// Package schematree turns a resource or data source schema into one tree that
// is the same for attributes, blocks and the insides of an attribute's type.
package schematree

import (
	"iter"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Kind says what part of a schema a node is. Terraform checks each differently.
type Kind int

const (
	// Attribute is an attribute that Terraform treats as one value.
	Attribute Kind = iota
	// NestedAttribute is an attribute that has attributes of its own.
	NestedAttribute
	// Block is a block.
	Block
	// Object is the root, or each element of a NestedAttribute or Block.
	Object
	// Inner is an element or object attribute inside an Attribute's type.
	Inner
)

// Node is one position in a schema. It is immutable once [Node.ResolveTypes] has run.
type Node struct {
	// Name is empty for the root and for elements.
	Name   string
	Kind   Kind
	Parent *Node
	// Attributes are an object's attributes and blocks, sorted by name.
	Attributes []*Node
	// Element stands for every element of a list, set or map.
	Element *Node
	// Tuple has the elements of a tuple type. No declaration reaches them, so [Node.All] leaves them out.
	Tuple []*Node
	// Definition is the attribute, block or nested object, which share no
	// exported interface. It is nil for the root and for Inner nodes.
	Definition any

	Optional, Computed, Sensitive, WriteOnly bool
	Validators                               []validator.Describer

	// Type and Raw are set by [Node.ResolveTypes].
	Type attr.Type
	Raw  tftypes.Type

	typeOf func() attr.Type
}

// Attribute returns the attribute or block with that name, or nil.
func (n *Node) Attribute(name string) *Node {
	for _, child := range n.Attributes {
		if child.Name == name {
			return child
		}
	}
	return nil
}

// All yields n and every node below it, parents first.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	if !yield(n) {
		return false
	}
	for _, child := range n.Attributes {
		if !child.walk(yield) {
			return false
		}
	}
	return n.Element == nil || n.Element.walk(yield)
}

// Lineage returns the nodes from below the root down to n.
func (n *Node) Lineage() []*Node {
	if n.Parent == nil {
		return nil
	}
	return append(n.Parent.Lineage(), n)
}

// Top returns the top-level attribute or block that holds n, or is n. n must not be the root.
func (n *Node) Top() *Node { return n.Lineage()[0] }

// Nested reports whether attributes or blocks are declared below n, so that
// Terraform looks at the parts of its value one by one.
func (n *Node) Nested() bool { return n.Kind != Attribute && n.Kind != Inner }

// Holds reports whether n or a node below it passes test.
func (n *Node) Holds(test func(*Node) bool) bool {
	return !n.walk(func(below *Node) bool { return !test(below) })
}

// Touches reports whether n, a node below it or a node above it passes test.
func (n *Node) Touches(test func(*Node) bool) bool {
	return slices.ContainsFunc(n.Lineage(), test) || n.Holds(test)
}

// Secret reports whether any of n's value is Sensitive or write-only.
func (n *Node) Secret() bool {
	return n.Touches(func(other *Node) bool { return other.Sensitive || other.WriteOnly })
}
