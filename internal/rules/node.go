package rules

import (
	"cmp"
	"iter"
	"regexp"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// node is a position in a schema, with the rules that hold there.
type node struct {
	*schematree.Node
	id         int
	attributes []*node
	// element stands for the elements of a collection. For everything inside a
	// dynamic value or a tuple it is one node, which is its own element.
	element *node
	// bare is the same position in a tree without rules.
	bare *node

	ruled                      bool
	text                       *equiv.Rule
	number                     *numberRule
	equalities                 []equality
	reconcilers                []Reconciler
	emptyIsNull                bool
	defaultValue               *tftypes.Value
	serverDefault, writesReset bool
	unordered, ignoreReorder   bool
	keys                       []string
	mapKey                     *node
	ignoreKeySpelling          bool
	serverKeys                 *regexp.Regexp

	// active and learns say that there is a rule, or a ServerDefault, here or below.
	active, learns bool
	// defaults says that there is a computed attribute with rules, here or below.
	defaults bool
	// adopts says that a custom type's own equality runs again, here or below.
	adopts bool
	// whole says that nothing below is computed or write-only, so that a
	// configuration and a state can be compared, and swapped, as they are.
	whole bool
	// loose has the nodes, here and below, whose values keys cannot compare.
	loose mask
	// incidental has the nodes below that do not say which element this is.
	incidental mask
}

// mask is a set of nodes to leave out of a comparison.
type mask []*node

func (m mask) has(n *node) bool { return slices.Contains(m, n) }

// tree builds the nodes of one schema.
type tree struct {
	nodes map[*schematree.Node]*node
}

func (t tree) build(schema *schematree.Node) *node {
	n := &node{Node: schema, id: len(t.nodes)}
	t.nodes[schema] = n
	for _, attribute := range schema.Attributes {
		n.attributes = append(n.attributes, t.build(attribute))
	}
	switch {
	case schema.Element != nil:
		n.element = t.build(schema.Element)
	case len(n.attributes) == 0 && !n.primitive():
		inner := &schematree.Node{Kind: schematree.Inner, Parent: schema, Raw: tftypes.DynamicPseudoType}
		n.element = &node{Node: inner, id: len(t.nodes)}
		n.element.element, t.nodes[inner] = n.element, n.element
	}
	return n
}

func (n *node) children() iter.Seq[*node] {
	if n.element != nil && n.element != n {
		return slices.Values([]*node{n.element})
	}
	return slices.Values(n.attributes)
}

func (n *node) attribute(name string) *node {
	for _, attribute := range n.attributes {
		if attribute.Name == name {
			return attribute
		}
	}
	return nil
}

// entry returns the node of an object's attribute or a map's entry, whichever n has.
func (n *node) entry(name string) *node { return cmp.Or(n.attribute(name), n.element) }

// find returns the outermost nodes below n that match.
func (n *node) find(match func(*node) bool) (found mask) {
	for child := range n.children() {
		if match(child) {
			found = append(found, child)
		} else {
			found = append(found, child.find(match)...)
		}
	}
	return found
}

func (n *node) primitive() bool {
	return n.Raw.Is(tfvalue.StringType) || n.Raw.Is(tfvalue.NumberType) || n.Raw.Is(tfvalue.BoolType)
}

func (n *node) dynamic() bool { return n.Raw.Is(tfvalue.DynamicType) }

// nested reports whether Terraform looks at the parts of n's value one by one.
func (n *node) nested() bool { return n.Kind != schematree.Attribute && n.Kind != schematree.Inner }

// sensitive reports whether the schema hides all of n's value.
func (n *node) sensitive() bool {
	for schema := n.Node; schema != nil; schema = schema.Parent {
		if schema.Sensitive {
			return true
		}
	}
	return false
}

// keyable reports whether equal values of n itself always have equal keys.
func (n *node) keyable() bool {
	twoMeaningsOfNull := n.emptyIsNull && (n.defaultValue != nil || n.dynamic())
	return len(n.equalities)+len(n.reconcilers) == 0 && !n.serverDefault && n.serverKeys == nil && !twoMeaningsOfNull &&
		(n.text == nil || n.text.Symmetric()) && (n.number == nil || n.number.key != nil) &&
		(n.mapKey == nil || n.mapKey.keyable())
}
