package rules

import (
	"cmp"
	"iter"
	"regexp"
	"slices"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/rulecheck"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// node is a position in a schema, with the rules that hold there.
type node struct {
	*schematree.Node
	id int
	// tree has all the nodes of the schema.
	tree tree
	// position is what String returns. It is set where private state needs it.
	position   string
	attributes []*node
	byName     map[string]*node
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
	unordered, identified      bool
	keys                       []string
	mapKey                     *node
	serverKeys                 *regexp.Regexp
	createOnly, notReturned    bool
	conditions                 []condition
	template                   *template
	pick                       Picker
	// stable is set by all of package computed's declarations on attributes.
	stable, keepWhenUnset bool
	// thaws says that only the configurable parts of a kept value stay known, as under KeepWhenUnset.
	thaws   bool
	sources []*reference
	// patience is the timeout of ReadAfterWrite, in the root.
	patience time.Duration

	// fallback is the value of the attribute's Default, in a schema whose rules need it.
	fallback *tftypes.Value
	// looksAround says that a rule reads other attributes, here or below.
	looksAround bool
	// pinned says that a value under CreateOnly has computed parts, which stay with it.
	pinned bool
	// guarded says that a rule which reads other attributes stands where an edit may force a replacement.
	guarded bool
	// holds says that a plan or an answer may get a stored value, here or below. keeps says
	// that there is a KeepWhenUnset, and remembers that state has a value that Read does not give.
	holds, keeps, remembers bool

	// active and learns say that there is a rule, or a ServerDefault, here or below.
	active, learns bool
	// defaults says that there is a computed attribute with rules, here or below.
	defaults bool
	// borrows says that a list holds a set with a stable value, here or below.
	borrows bool
	// aligns says that state may be aligned, here or below, where no plan can keep it.
	aligns bool
	// adopts says that a custom type's own equality runs again, here or below.
	adopts bool
	// matches says that there is a set or an unordered list, here or below. reorders says
	// that there is an unordered list, outside any set, that has computed or write-only parts.
	matches, reorders bool
	// whole says that nothing below is computed or write-only, so that a
	// configuration and a state can be compared, and swapped, as they are.
	whole bool
	// loose has the nodes, here and below, whose values keys cannot compare.
	loose mask
	// answerKey is set for a loose node whose strings still have a coarse key, as URLs do.
	answerKey func(string) (string, error)
	// incidental has the nodes below that do not say which element this is.
	incidental mask
	// These are set for the root. They have all the nodes with ServerDefault, all with a
	// rule that may hold in one direction only, and all with NotReturned.
	learners, lenient, unreturned mask
}

// mask is a set of nodes to leave out of a comparison.
type mask []*node

func (m mask) has(n *node) bool { return slices.Contains(m, n) }

// tree builds the nodes of one schema.
type tree map[*schematree.Node]*node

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
		n.element = &node{Node: inner, id: len(t)}
		n.element.element, t[inner] = n.element, n.element
	}
	return n
}

func (n *node) children() iter.Seq[*node] {
	if n.element != nil && n.element != n {
		return slices.Values([]*node{n.element})
	}
	return slices.Values(n.attributes)
}

func (n *node) attribute(name string) *node { return n.byName[name] }

// child returns the node of the part in a slot of n's value.
func (n *node) child(slot tfvalue.Slot) *node { return cmp.Or(n.element, n.byName[slot.Name]) }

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

func (n *node) isSet() bool { return n.Raw.Is(tftypes.Set{}) }

// acceptsMore reports whether a rule on n itself may hold in one direction only.
func (n *node) acceptsMore() bool {
	return len(n.equalities) > 0 || n.pick != nil || n.serverKeys != nil || (n.text != nil && !n.text.Symmetric())
}

// keyOfAnswers returns a key for n's strings that an accepted answer shares with what was
// written, if it is only the rule for text that keeps n from being keyable.
func (n *node) keyOfAnswers() func(string) (string, error) {
	besideText := *n
	besideText.text = nil
	if n.text == nil || n.text.Symmetric() || n.template != nil || !besideText.keyable() {
		return nil
	}
	return rulecheck.AnswerKey(*n.text)
}

// unsteady reports whether n's value may differ between two sides that are the same element.
func (n *node) unsteady() bool { return n.serverDefault || n.notReturned || n.ignorable() }

// keyable reports whether equal values of n itself always have equal keys.
func (n *node) keyable() bool {
	twoMeaningsOfNull := n.emptyIsNull && (n.defaultValue != nil || n.dynamic())
	inexactNumbers := n.number != nil && n.number.key == nil
	twoRulesForText := n.template != nil && n.text != nil
	looseKeys := n.mapKey != nil && !n.mapKey.keyable()
	return !n.acceptsMore() && len(n.reconcilers) == 0 && !n.unsteady() &&
		!twoMeaningsOfNull && !inexactNumbers && !looseKeys && !twoRulesForText && !n.dropsEmptyBlock()
}

// compares reports whether a rule on n itself may call two values the same.
func (n *node) compares() bool {
	return n.text != nil || n.number != nil || len(n.equalities) > 0 || n.template != nil || n.pick != nil ||
		n.emptyIsNull || n.defaultValue != nil || n.ignorable()
}

// byIndex reports whether n's elements are declared to be told apart by their index alone.
func (n *node) byIndex() bool { return n.identified && len(n.keys) == 0 }
