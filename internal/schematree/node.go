// Package schematree turns a resource or data source schema into one tree that
// is the same for attributes, blocks and the insides of an attribute's type.
package schematree

import (
	"iter"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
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

// At returns the node that p leads to from n, or nil.
func (n *Node) At(p path.Path) *Node {
	for _, step := range p.Steps() {
		if name, ok := step.(path.PathStepAttributeName); ok {
			n = n.Attribute(string(name))
		} else {
			n = n.Element
		}
		if n == nil {
			break
		}
	}
	return n
}

// Path returns the path to n, or to the outermost collection that holds it.
func (n *Node) Path() path.Path {
	p, _ := n.path()
	return p
}

func (n *Node) path() (p path.Path, whole bool) {
	if n.Parent == nil {
		return path.Empty(), true
	}
	if p, whole = n.Parent.path(); !whole || n.Name == "" {
		return p, false
	}
	return p.AtName(n.Name), true
}

// String returns n's position, as in rules[*].port. It never holds a value.
func (n *Node) String() string {
	switch {
	case n.Parent == nil:
		return ""
	case n.Name == "":
		return n.Parent.String() + "[*]"
	case n.Parent.Parent == nil:
		return n.Name
	}
	return n.Parent.String() + "." + n.Name
}
