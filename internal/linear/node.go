package linear

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/customtype"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/ptr"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schemacall"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A node is a position in a taken attribute, with what runs there.
type node struct {
	*schematree.Node
	// name is the position, as in rules[*].port.
	name       string
	attributes map[string]*node
	element    *node

	// built is the type of the values here. The framework builds them from the type of the
	// top-level attribute, so under a custom type it may differ from the declared one.
	built attr.Type
	// view is the declared type, or one like it that is checked in linear time.
	view attr.Type

	validate schemacall.Validate
	modify   *schemacall.Modifiers
	fallback schematree.DefaultFunc
	// comparable says that the values here have a semantic equality.
	comparable bool

	// Each says that there is such work here or below. Other parts of a value are not visited.
	proposes, modifies, respells, hides, hasBlocks bool
}

// newNode looks up once for each schema what the framework looks up for each element of each request.
func newNode(ctx context.Context, tree *schematree.Node, built attr.Type) *node {
	n := &node{
		Node: tree, name: tree.String(), attributes: map[string]*node{}, built: built, fallback: tree.DefaultFunc(),
		validate: schemacall.ValidatorsOf(tree.Definition), modify: schemacall.ModifiersOf(tree.Definition),
	}
	// Semantic equality is a method of the value, so a null is made to look for it.
	if null, err := built.ValueFromTerraform(ctx, tfvalue.Null(tree.Raw)); err == nil {
		n.comparable = customtype.EqualsOf(null) != nil
	}
	n.proposes, n.modifies, n.respells = n.Computed, n.modify != nil, n.comparable
	n.hides, n.hasBlocks = n.WriteOnly, n.Kind == schematree.Block
	for _, child := range tree.Attributes {
		typ := child.Type
		if object, ok := built.(attr.TypeWithAttributeTypes); ok && object.AttributeTypes()[child.Name] != nil {
			typ = object.AttributeTypes()[child.Name]
		}
		n.attributes[child.Name] = n.adopt(newNode(ctx, child, typ))
	}
	if tree.Element != nil {
		typ := tree.Element.Type
		if collection, ok := built.(attr.TypeWithElementType); ok {
			typ = collection.ElementType()
		}
		n.element = n.adopt(newNode(ctx, tree.Element, typ))
	}
	// A view is made of the views of the parts, so those come first.
	n.view = viewOf(n)
	return n
}

// adopt notes on n what work there is in child, and returns that.
func (n *node) adopt(child *node) *node {
	n.proposes, n.modifies = n.proposes || child.proposes, n.modifies || child.modifies
	n.respells, n.hides = n.respells || child.respells, n.hides || child.hides
	n.hasBlocks = n.hasBlocks || child.hasBlocks
	return child
}

// part returns the node of a part of n's value. It is nil inside a tuple or a dynamic
// value, which the framework does not look into either.
func (n *node) part(slot tfvalue.Slot) *node {
	if n.element != nil {
		return n.element
	}
	return n.attributes[slot.Name]
}

func (n *node) isSet() bool {
	_, ok := n.Raw.(tftypes.Set)
	return ok
}

// A place is a node within one value. Its path is costly, and is made only when asked for.
type place struct {
	*node
	above *place
	slot  tfvalue.Slot
	// value is what a set's element is known by.
	value tftypes.Value
	made  *path.Path
}

// below returns the place of one part of the value at p.
func (p *place) below(slot tfvalue.Slot, part tftypes.Value) *place {
	return &place{node: p.part(slot), above: p, slot: slot, value: part}
}

// path returns the path that the framework would give.
func (p *place) path(ctx context.Context) path.Path {
	if p.above == nil {
		return path.Root(p.Name)
	}
	if p.made == nil {
		p.made = ptr.To(p.step(ctx, p.above.path(ctx)))
	}
	return *p.made
}

// step adds p to the path above it. The framework names an element of a set by its whole value.
func (p *place) step(ctx context.Context, above path.Path) path.Path {
	switch p.above.Raw.(type) {
	case tftypes.Set:
		element, err := p.built.ValueFromTerraform(ctx, p.value)
		if err != nil { // The check of the top-level value reports it.
			element = p.built.ValueType(ctx)
		}
		return above.AtSetValue(element)
	case tftypes.List:
		return above.AtListIndex(p.slot.Index)
	case tftypes.Map:
		return above.AtMapKey(p.slot.Name)
	}
	return above.AtName(p.slot.Name)
}

// wirePath is [place.path] for the protocol.
func (p *place) wirePath() *tftypes.AttributePath {
	if p.above == nil {
		return tftypes.NewAttributePath().WithAttributeName(p.Name)
	}
	var step tftypes.AttributePathStep = tftypes.AttributeName(p.slot.Name)
	switch p.above.Raw.(type) {
	case tftypes.Set:
		step = tftypes.ElementKeyValue(p.value)
	case tftypes.List:
		step = tftypes.ElementKeyInt(p.slot.Index)
	case tftypes.Map:
		step = tftypes.ElementKeyString(p.slot.Name)
	}
	return tftypes.NewAttributePathWithSteps(append(p.above.wirePath().Steps(), step))
}
