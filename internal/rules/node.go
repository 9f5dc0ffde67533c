package rules

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// node is a position in a schema, with what is declared there.
type node struct {
	*schematree.Node
	id int
	// tree has all the nodes of the schema.
	tree       tree
	dataSource bool
	// attributes has those that are quick to compare first.
	attributes []*node
	byName     map[string]*node
	// element stands for the elements of a collection. For everything inside a
	// dynamic value or a tuple it is one node, which is its own element.
	element *node
	// bare is the same position in a tree without declarations.
	bare *node
	// fallback is the value of the attribute's Default.
	fallback *tftypes.Value

	// ruled says that something is declared here.
	ruled bool
	rules []rule
	shape
	holding
	// patience is the timeout of ReadAfterWrite, in the root.
	patience time.Duration

	summary
}

// mask is a set of nodes to leave out of a comparison.
type mask []*node

func (m mask) has(n *node) bool { return slices.Contains(m, n) }

// tree builds the nodes of one schema.
type tree map[*schematree.Node]*node

// build returns the node for a position, and adds it and all below it to t.
func (t tree) build(schema *schematree.Node) *node {
	n := &node{Node: schema, id: len(t), tree: t, byName: map[string]*node{}}
	t[schema] = n
	for _, attribute := range schema.Attributes {
		n.byName[attribute.Name] = t.build(attribute)
		n.attributes = append(n.attributes, n.byName[attribute.Name])
	}
	switch {
	case schema.Element != nil:
		n.element = t.build(schema.Element)
	case len(n.attributes) == 0 && !n.primitive():
		inner := &schematree.Node{Kind: schematree.Inner, Parent: schema, Raw: tftypes.DynamicPseudoType}
		n.element = &node{Node: inner, id: len(t), tree: t}
		n.element.element, t[inner] = n.element, n.element
	}
	return n
}

func (n *node) children() []*node {
	if n.element != nil && n.element != n {
		return []*node{n.element}
	}
	return n.attributes
}

// child returns the node of the part in a slot of n's value.
func (n *node) child(slot tfvalue.Slot) *node { return cmp.Or(n.element, n.byName[slot.Name]) }

// above returns the node around n, or nil.
func (n *node) above() *node { return n.tree[n.Parent] }

// within reports whether a node around n passes test.
func (n *node) within(test func(*node) bool) bool {
	above := n.above()
	return above != nil && (test(above) || above.within(test))
}

// find returns the outermost nodes below n that match.
func (n *node) find(match func(*node) bool) (found mask) {
	for _, child := range n.children() {
		if match(child) {
			found = append(found, child)
		} else {
			found = append(found, child.find(match)...)
		}
	}
	return found
}

// hereOrBelow is [node.find], but n itself may match too.
func (n *node) hereOrBelow(match func(*node) bool) mask {
	if match(n) {
		return mask{n}
	}
	return n.find(match)
}

// topName returns the name of the top-level attribute that holds n.
func (n *node) topName() string { return n.Top().Name }

func (n *node) primitive() bool { return tfvalue.Primitive(tfvalue.Null(n.Raw)) }
func (n *node) dynamic() bool   { return n.Raw.Is(tfvalue.DynamicType) }
func (n *node) isSet() bool     { return tfvalue.IsSet(tfvalue.Null(n.Raw)) }
func (n *node) isList() bool    { return n.Raw.Is(tftypes.List{}) }
func (n *node) isMap() bool     { return n.Raw.Is(tftypes.Map{}) }

// onlyComputed reports whether no configuration can set n.
func (n *node) onlyComputed() bool { return n.Computed && !n.Optional }

func (n *node) required() bool {
	isAttribute := n.Kind == schematree.Attribute || n.Kind == schematree.NestedAttribute
	return isAttribute && !n.Optional && !n.Computed
}

// guarded reports whether n can be configured and has plan modifiers, which may ask for a replacement.
func guarded(n *schematree.Node) bool {
	return n.Kind != schematree.Object && (!n.Computed || n.Optional) && n.HasPlanModifiers()
}

// leaf looks through collections for the node that holds values of a type.
func (n *node) leaf(typ tftypes.Type) *node {
	for n != nil && !n.Raw.Is(typ) && !n.dynamic() {
		n = n.element
	}
	return n
}

// choices ends an error that has named no attribute of n.
func (n *node) choices() string {
	if len(n.attributes) == 0 {
		return "There are none: leave the name out"
	}
	return "Choose from: " + strings.Join(slices.Sorted(maps.Keys(n.byName)), ", ")
}

// literal converts a value that the author gives for n. The error is an [Installer]'s.
func (n *node) literal(ctx context.Context, value attr.Value) (tftypes.Value, error) {
	if value != nil {
		raw, err := value.ToTerraformValue(ctx)
		if err == nil && raw.IsFullyKnown() && raw.Type().UsableAs(n.Raw) {
			raw, _ = tfvalue.Composed(raw)
			return n.reifyBlocks(raw), nil
		}
	}
	return tfvalue.Null(n.Raw), fmt.Errorf("needs a known value of type %s", n.Type)
}
