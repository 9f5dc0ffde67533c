package document

import (
	"errors"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/decimal"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/ptr"
)

var errKeyRule = errors.New("the rule for an object's keys cannot read one of them, or makes two of them the same")

// Normalize rewrites documents in place, so that those which the options call
// equal become the same. It leaves out any document that counts as absent.
func (o *Options) Normalize(documents []Node) ([]Node, error) {
	if o.Empty() {
		return documents, nil
	}
	z, top := normalizer{oneWay: o.oneWay}, o.top()
	for i := range documents {
		z.value(&documents[i], top, true)
	}
	if top.has(NullIsAbsent) && len(documents) > 1 {
		documents = slices.DeleteFunc(documents, func(n Node) bool { return n.Kind == Null })
	}
	return documents, z.err
}

type normalizer struct {
	oneWay bool
	// open are the defaults being normalized, none of which applies inside itself.
	open []*Node
	// spare is a supply of nodes for lists of one.
	spare []Node
	// expanded says that dotted keys are already nested, here and below.
	expanded bool
	err      error
}

func (z *normalizer) value(n *Node, at place, mayWrap bool) {
	if len(at) == 0 {
		return
	}
	if !z.expanded && at.has(Dotted) {
		z.expand(n)
		z.expanded = true
		z.value(n, at, mayWrap)
		z.expanded = false
		return
	}
	if mayWrap && n.Kind != Array && n.Kind != Null && at.has(ListOfOne) {
		z.wrap(n)
	}
	switch n.Kind {
	case Array:
		z.array(n, at)
	case Object:
		z.object(n, at)
	default:
		normalizeScalar(n, at)
	}
}

func (z *normalizer) expand(n *Node) {
	if err := expandDots(n, 0); err != nil {
		z.err = err
		*n = Node{Name: n.Name} // What is left of it is in no order.
	}
}

func (z *normalizer) wrap(n *Node) {
	if len(z.spare) == 0 {
		z.spare = make([]Node, 32)
	}
	list := z.spare[:1:1]
	list[0], z.spare = *n, z.spare[1:]
	*n = Node{Kind: Array, Name: n.Name, KeyNode: n.KeyNode, Children: list}
}

func (z *normalizer) array(n *Node, at place) {
	mayWrap := !at.has(ListOfOne)
	for i := range n.Children {
		z.value(&n.Children[i], at.element(i), mayWrap)
	}
	if at.has(Unordered) {
		sortValues(n.Children)
	}
	if at.has(Unique) {
		n.Children = slices.CompactFunc(n.Children, Same)
	}
}

func (z *normalizer) object(n *Node, at place) {
	if _, rule := at.rules(); rule != nil && !renameMembers(n.Children, rule) {
		z.err = errKeyRule
	}
	var dropped []Node
	kept := 0
	for i := range n.Children {
		member := &n.Children[i]
		here := at.member(member.Name)
		z.value(member, here, true)
		if !z.absent(member, here) {
			if kept != i {
				n.Children[kept] = *member
			}
			kept++
		} else if z.oneWay {
			dropped = append(dropped, *member)
		}
	}
	n.Children = n.Children[:kept]
	if dropped != nil {
		n.notes = &notes{dropped: dropped}
	}
}

func renameMembers(members []Node, rule *TextRule) bool {
	for i := range members {
		if members[i].KeyNode {
			continue
		}
		name, err := rule.Key(members[i].Name)
		if err != nil {
			return false
		}
		members[i].Name = name
	}
	return sortMembers(members)
}

// absent reports whether a normalized member means the same as no member.
func (z *normalizer) absent(n *Node, at place) bool {
	if n.Kind == Null && at.has(NullIsAbsent) {
		return true
	}
	if n.Kind >= String && n.Text == "" && len(n.Children) == 0 && n.plain() && at.has(EmptyIsAbsent) {
		return true
	}
	for _, s := range at {
		for _, value := range s.defaults {
			if z.isDefault(n, value, at) {
				return true
			}
		}
	}
	return false
}

func (z *normalizer) isDefault(n, value *Node, at place) bool {
	if slices.Contains(z.open, value) {
		return false
	}
	z.open = append(z.open, value)
	normal := value.clone()
	if z.expanded {
		z.expand(&normal)
	}
	z.value(&normal, at, true)
	z.open = z.open[:len(z.open)-1]
	return compare(n, &normal) == 0
}

func normalizeScalar(n *Node, at place) {
	if n.Tag != "" {
		return
	}
	// Whole numbers are spared: they are ids and counts far more often than floats.
	if n.Kind == Number && at.has(Float32|Float64) && strings.ContainsAny(n.Text, ".e") {
		bits := 64
		if at.has(Float32) {
			bits = 32
		}
		if rounded, err := decimal.Round(n.Text, bits); err == nil { // YAML's .inf and .nan fail.
			n.Text = rounded
		}
	}
	// An ambiguous scalar stays equal only to its spelling. Its Text serves Accepts.
	if n.ambiguous() && n.Kind != String {
		return
	}
	if n.Kind != Null && at.has(Stringify) {
		n.Kind = String
	}
	if rule, _ := at.rules(); rule != nil && n.Kind == String {
		applyRule(n, rule)
	}
}

func applyRule(n *Node, rule *TextRule) {
	key, err := rule.Key(n.Text)
	if err != nil {
		n.unparsed = true
		return
	}
	if rule.Accepts != nil && key != n.Text {
		noted := n.noted()
		noted.written = ptr.To(n.Text)
		n.notes = &noted
	}
	n.Text = key
}

// written returns a string as it was before applyRule.
func (n *Node) written() string {
	if written := n.noted().written; written != nil {
		return *written
	}
	return n.Text
}
