package schematree

import (
	"context"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
)

// Compile returns the tree of a schema, given its Attributes, Blocks and Type.
// The tree has no types and no Inner nodes until [Node.ResolveTypes] runs, since
// that calls the author's types, and not every use needs them.
func Compile[A schema.Attribute, B schema.Block](
	attributes map[string]A, blocks map[string]B, typeOf func() attr.Type,
) *Node {
	root := &Node{Kind: Object, typeOf: typeOf}
	addAttributes(root, attributes)
	addBlocks(root, blocks)
	return root
}

// The framework's nesting modes are internal, so take them from its own types.
var (
	singleAttribute = schema.SingleNestedAttribute{}.GetNestingMode()
	singleBlock     = schema.SingleNestedBlock{}.GetNestingMode()
)

func addAttributes[M ~map[string]A, A schema.Attribute](parent *Node, attributes M) {
	for name, attribute := range attributes {
		n := &Node{
			Name: name, Parent: parent, Definition: attribute, typeOf: attribute.GetType,
			Validators: validatorsOf(attribute), Optional: attribute.IsOptional(), Computed: attribute.IsComputed(),
			Sensitive: attribute.IsSensitive(), WriteOnly: attribute.IsWriteOnly(),
		}
		if nested, ok := schema.Attribute(attribute).(schema.NestedAttribute); ok {
			n.Kind = NestedAttribute
			object := nested.GetNestedObject()
			addAttributes(n.holder(object, nested.GetNestingMode() == singleAttribute), object.GetAttributes())
		}
		parent.Attributes = append(parent.Attributes, n)
	}
	parent.sortAttributes()
}

func addBlocks[B schema.Block](parent *Node, blocks map[string]B) {
	for name, block := range blocks {
		n := &Node{Name: name, Kind: Block, Parent: parent, Definition: block, typeOf: block.Type}
		n.Validators = validatorsOf(block)
		object := block.GetNestedObject()
		holder := n.holder(object, block.GetNestingMode() == singleBlock)
		addAttributes(holder, object.GetAttributes())
		addBlocks(holder, object.GetBlocks())
		parent.Attributes = append(parent.Attributes, n)
	}
	parent.sortAttributes()
}

// holder returns the node that holds a nested object's attributes.
func (n *Node) holder(object interface {
	Type() basetypes.ObjectTypable
}, single bool) *Node {
	if single {
		return n
	}
	n.Element = &Node{Kind: Object, Parent: n, Definition: object, Validators: validatorsOf(object)}
	n.Element.typeOf = func() attr.Type { return object.Type() }
	return n.Element
}

func (n *Node) sortAttributes() {
	slices.SortFunc(n.Attributes, func(a, b *Node) int { return strings.Compare(a.Name, b.Name) })
}

// ResolveTypes sets Type and Raw throughout the tree and adds the Inner nodes.
func (n *Node) ResolveTypes(ctx context.Context) {
	for node := range n.All() {
		if node.Type == nil {
			node.Type = node.typeOf()
		}
		node.Raw = node.Type.TerraformType(ctx)
		if node.Kind == Attribute || node.Kind == Inner {
			node.addInner(ctx)
		}
	}
}

func (n *Node) addInner(ctx context.Context) {
	switch typ := n.Type.(type) {
	case attr.TypeWithElementType:
		n.Element = &Node{Kind: Inner, Parent: n, Type: typ.ElementType()}
	case attr.TypeWithElementTypes:
		for _, elementType := range typ.ElementTypes() {
			element := &Node{Kind: Inner, Parent: n, Type: elementType}
			element.ResolveTypes(ctx)
			n.Tuple = append(n.Tuple, element)
		}
	case attr.TypeWithAttributeTypes:
		for name, attributeType := range typ.AttributeTypes() {
			n.Attributes = append(n.Attributes, &Node{Name: name, Kind: Inner, Parent: n, Type: attributeType})
		}
		n.sortAttributes()
	}
}

// validatorsOf takes an attribute, block or nested object, which share no
// exported interface.
func validatorsOf(part any) []validator.Describer {
	switch p := part.(type) {
	case interface{ StringValidators() []validator.String }:
		return Describers(p.StringValidators())
	case interface{ BoolValidators() []validator.Bool }:
		return Describers(p.BoolValidators())
	case interface{ Int32Validators() []validator.Int32 }:
		return Describers(p.Int32Validators())
	case interface{ Int64Validators() []validator.Int64 }:
		return Describers(p.Int64Validators())
	case interface{ Float32Validators() []validator.Float32 }:
		return Describers(p.Float32Validators())
	case interface{ Float64Validators() []validator.Float64 }:
		return Describers(p.Float64Validators())
	case interface{ NumberValidators() []validator.Number }:
		return Describers(p.NumberValidators())
	case interface{ DynamicValidators() []validator.Dynamic }:
		return Describers(p.DynamicValidators())
	case interface{ ListValidators() []validator.List }:
		return Describers(p.ListValidators())
	case interface{ SetValidators() []validator.Set }:
		return Describers(p.SetValidators())
	case interface{ MapValidators() []validator.Map }:
		return Describers(p.MapValidators())
	case interface{ ObjectValidators() []validator.Object }:
		return Describers(p.ObjectValidators())
	}
	return nil
}

// Describers returns validators of any one kind as a node holds them.
func Describers[V validator.Describer](validators []V) []validator.Describer {
	out := make([]validator.Describer, len(validators))
	for i, v := range validators {
		out[i] = v
	}
	return out
}
