package planmodifier

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// A node is one place in a resource's schema.
type node struct {
	// name is the path without indexes or keys, so it holds no user's value.
	name string
	// def is the attribute, block or nested object declared here, and nil
	// inside a plain attribute. Its optional interfaces are internal to the
	// framework, which leaves no common type for it.
	def any
	typ tftypes.Type

	computed, optional, block bool
	sensitive, writeOnly      bool // inherited by everything below

	fields  map[string]*node // of an object
	element *node            // of a list, set or map
}

// compile returns the root of the schema that data follows.
func compile(ctx context.Context, data tfsdk.State) *node {
	root := newNode(data.Schema.Type().TerraformType(ctx))
	declare(root, data.Schema.GetAttributes(), data.Schema.GetBlocks())
	return root
}

// newNode returns the tree of a type, with nothing declared in it.
func newNode(typ tftypes.Type) *node {
	n := &node{typ: typ}
	switch t := typ.(type) {
	case tftypes.Object:
		n.fields = make(map[string]*node, len(t.AttributeTypes))
		for name, field := range t.AttributeTypes {
			n.fields[name] = newNode(field)
		}
	case tftypes.List:
		n.element = newNode(t.ElementType)
	case tftypes.Set:
		n.element = newNode(t.ElementType)
	case tftypes.Map:
		n.element = newNode(t.ElementType)
	}
	return n
}

// declare records an object's attributes and blocks in its fields.
func declare[A schema.Attribute, B schema.Block](object *node, attributes map[string]A, blocks map[string]B) {
	for name, n := range object.fields {
		n.inherit(object)
		if n.name != "" {
			n.name += "."
		}
		n.name += name
		if attribute, ok := attributes[name]; ok {
			n.declareAttribute(attribute)
		} else if block, ok := blocks[name]; ok {
			n.declareBlock(block)
		}
	}
}

func (n *node) declareAttribute(attribute schema.Attribute) {
	n.def, n.computed, n.optional = attribute, attribute.IsComputed(), attribute.IsOptional()
	n.sensitive = n.sensitive || attribute.IsSensitive()
	n.writeOnly = n.writeOnly || attribute.IsWriteOnly()
	if nested, ok := attribute.(schema.NestedAttribute); ok {
		object := nested.GetNestedObject()
		declare(n.object(object), object.GetAttributes(), map[string]schema.Block{})
	}
}

func (n *node) declareBlock(block schema.Block) {
	n.def, n.block = block, true
	object := block.GetNestedObject()
	declare(n.object(object), object.GetAttributes(), object.GetBlocks())
}

// object returns the node that holds the fields of a nested attribute or block.
func (n *node) object(def any) *node {
	if n.element == nil {
		return n
	}
	n.element.inherit(n)
	n.element.def = def
	return n.element
}

func (n *node) inherit(parent *node) {
	n.name, n.sensitive, n.writeOnly = parent.name, parent.sensitive, parent.writeOnly
}

// attrType returns the framework's type for a declared node.
func (n *node) attrType() attr.Type {
	switch def := n.def.(type) {
	case schema.Attribute:
		return def.GetType()
	case schema.Block:
		return def.Type()
	case interface {
		Type() basetypes.ObjectTypable
	}:
		return def.Type()
	}
	return nil
}

// nested reports whether attributes or blocks are declared below n.
func (n *node) nested() bool {
	if n.element != nil {
		return n.element.def != nil
	}
	for _, field := range n.fields {
		return field.def != nil
	}
	return false
}

// contains reports whether n or a node below it passes test.
func (n *node) contains(test func(*node) bool) bool {
	if test(n) || n.element != nil && n.element.contains(test) {
		return true
	}
	for _, field := range n.fields {
		if field.contains(test) {
			return true
		}
	}
	return false
}

func (n *node) null() tftypes.Value    { return tftypes.NewValue(n.typ, nil) }
func (n *node) unknown() tftypes.Value { return tftypes.NewValue(n.typ, tftypes.UnknownValue) }

// follow returns the node that steps lead to, or nil, and the last node on the
// way that the schema declares, which is the one that can be marked sensitive.
func (n *node) follow(steps path.ExpressionSteps) (target, declared *node) {
	for _, step := range steps {
		if n = n.step(step); n == nil {
			return nil, nil
		}
		if target = n; n.def != nil {
			declared = n
		}
	}
	return target, declared
}

func (n *node) step(step path.ExpressionStep) *node {
	var ok bool
	switch step := step.(type) {
	case path.ExpressionStepAttributeNameExact:
		return n.fields[string(step)]
	case path.ExpressionStepElementKeyIntAny, path.ExpressionStepElementKeyIntExact:
		_, ok = n.typ.(tftypes.List)
	case path.ExpressionStepElementKeyStringAny, path.ExpressionStepElementKeyStringExact:
		_, ok = n.typ.(tftypes.Map)
	case path.ExpressionStepElementKeyValueAny, path.ExpressionStepElementKeyValueExact:
		ok = isSet(n.typ)
	}
	if !ok {
		return nil
	}
	return n.element
}

func (n *node) holdsOnlyStrings() bool {
	if n.element != nil {
		return n.element.holdsOnlyStrings()
	}
	return n.typ.Is(tftypes.String)
}
