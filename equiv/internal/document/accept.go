package document

import (
	"cmp"
	"slices"
)

// Accepts reports whether the documents in got are a faithful answer to those in
// wrote. Both must have been normalized.
func (o *Options) Accepts(wrote, got []Node) bool {
	if len(wrote) != len(got) {
		return false
	}
	top := o.top()
	for i := range wrote {
		if !accepts(&wrote[i], &got[i], top) {
			return false
		}
	}
	return true
}

func accepts(wrote, got *Node, at place) bool {
	switch {
	case at.has(Ignore), at.answers(wrote, got), isQuotedNumber(wrote, got, at), isQuotedNumber(got, wrote, at):
		return true
	case wrote.Kind != got.Kind || wrote.Tag != got.Tag:
		return false
	case wrote.Kind == Object:
		return acceptsObject(wrote, got, at)
	case wrote.Kind == Array:
		return acceptsArray(wrote.Children, got.Children, at)
	case wrote.Text == got.Text && wrote.unparsed == got.unparsed:
		return true
	}
	rule, _ := at.rules()
	return wrote.Kind == String && rule != nil && rule.Accepts != nil && rule.Accepts(wrote.written(), got.written())
}

// isQuotedNumber reports whether text is the digits of number, in a place where an
// API may take one for the other.
func isQuotedNumber(number, text *Node, at place) bool {
	if number.notes == nil || number.notes.digits == "" || text.Kind != String || text.Tag != "" {
		return false
	}
	if at.has(Stringify) {
		return text.written() == number.notes.digits || text.Text == number.Text
	}
	return number.notes.textIn11 && text.written() == number.notes.digits
}

func acceptsArray(wrote, got []Node, at place) bool {
	if len(wrote) != len(got) {
		return false
	}
	if len(wrote) > 1 && at.has(Unordered) {
		return acceptsUnordered(wrote, got, at.element(0))
	}
	for i := range wrote {
		if !accepts(&wrote[i], &got[i], at.element(i)) {
			return false
		}
	}
	return true
}

func acceptsObject(wrote, got *Node, at place) bool {
	for i := range wrote.Children {
		member := &wrote.Children[i]
		answer := find(got.Children, member)
		if answer == nil {
			answer = find(got.noted().dropped, member)
		}
		if !acceptsMember(member, answer, at.member(member.Name)) {
			return false
		}
	}
	for i := range got.Children {
		answer := &got.Children[i]
		if find(wrote.Children, answer) != nil {
			continue
		}
		// A null or a default that the user wrote is not the server's to fill in.
		if !acceptsMember(find(wrote.noted().dropped, answer), answer, at.member(answer.Name)) {
			return false
		}
	}
	return true
}

// acceptsMember takes nil for the member that one side lacks.
func acceptsMember(wrote, got *Node, at place) bool {
	switch {
	case wrote != nil && got != nil:
		return accepts(wrote, got, at)
	case at.has(Ignore), at.answers(wrote, got), readsAsDefault(cmp.Or(wrote, got), at):
		return true
	case wrote == nil && at.has(ServerAdded) && !leavesDefault(got, at):
		return true
	case !at.has(EmptyIsAbsent):
		return false
	case wrote == nil:
		return accepts(&Node{Kind: Object}, got, at)
	}
	return accepts(wrote, &Node{Kind: Object}, at)
}

// readsAsDefault reports whether n is a number with the default's value, which
// Normalize has kept for its ambiguous spelling.
func readsAsDefault(n *Node, at place) bool {
	if n.Kind != Number || !n.ambiguous() {
		return false
	}
	sameNumber := func(value *Node) bool { return value.Kind == Number && value.Text == n.Text }
	return slices.ContainsFunc(at, func(s *step) bool { return slices.ContainsFunc(s.defaults, sameNumber) })
}

// leavesDefault reports whether n is or holds a member whose default is known.
// Normalize has dropped those that have that value.
func leavesDefault(n *Node, at place) bool {
	if len(at) == 0 || at.has(Ignore) {
		return false
	}
	if at.hasDefault() {
		return true
	}
	for i := range n.Children {
		if leavesDefault(&n.Children[i], at.child(n, i)) {
			return true
		}
	}
	return false
}
