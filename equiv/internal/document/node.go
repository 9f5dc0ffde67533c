// Package document reads JSON and YAML into one kind of tree, and compares trees.
package document

import (
	"cmp"
	"slices"
	"strings"
)

// Kind is the type of a Node.
type Kind uint8

// The kinds of JSON. YAML's other types are strings, arrays or objects with a Tag.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

// A Node is a value in a document.
type Node struct {
	Kind Kind
	// KeyNode says that Name is the canonical form of a YAML key that is no string.
	KeyNode bool
	// Name is the node's key in the object that holds it.
	Name string
	// Tag is a YAML tag that Kind does not imply.
	Tag string
	// Text is a string's content, or the one spelling of another scalar.
	Text string
	// Children are an array's elements, or an object's members in order of name.
	Children []Node
}

// String returns the canonical form: compact JSON with sorted keys, extended by
// !"tag" before a tagged value and ? before a key that is no string.
func (n *Node) String() string {
	var out strings.Builder
	out.Grow(n.size())
	n.write(&out)
	return out.String()
}

// size estimates the length of the canonical form.
func (n *Node) size() int {
	const punctuation = len(`"":"",`)
	size := len(n.Name) + len(n.Tag) + len(n.Text) + punctuation
	for i := range n.Children {
		size += n.Children[i].size()
	}
	return size
}

func (n *Node) write(out *strings.Builder) {
	if n.Tag != "" {
		out.WriteByte('!')
		writeQuoted(out, n.Tag)
	}
	switch n.Kind {
	case String:
		writeQuoted(out, n.Text)
	case Array:
		n.writeChildren(out, '[', ']')
	case Object:
		n.writeChildren(out, '{', '}')
	default:
		out.WriteString(n.Text)
	}
}

func (n *Node) writeChildren(out *strings.Builder, opening, closing byte) {
	out.WriteByte(opening)
	for i := range n.Children {
		child := &n.Children[i]
		if i > 0 {
			out.WriteByte(',')
		}
		if n.Kind == Object {
			if child.KeyNode {
				out.WriteByte('?')
				out.WriteString(child.Name)
			} else {
				writeQuoted(out, child.Name)
			}
			out.WriteByte(':')
		}
		child.write(out)
	}
	out.WriteByte(closing)
}

// writeQuoted is ours because keys are stored: no library's choice of escapes
// may change them.
func writeQuoted(out *strings.Builder, s string) {
	const hex = "0123456789abcdef"
	out.WriteByte('"')
	start := 0
	for i := range len(s) {
		c := s[i]
		if c >= ' ' && c != '"' && c != '\\' {
			continue
		}
		out.WriteString(s[start:i])
		start = i + 1
		if c < ' ' {
			out.Write([]byte{'\\', 'u', '0', '0', hex[c>>4], hex[c&0xf]})
		} else {
			out.Write([]byte{'\\', c})
		}
	}
	out.WriteString(s[start:])
	out.WriteByte('"')
}

// compare orders values, whatever their own names. It is 0 exactly when their
// canonical forms are the same.
func compare(a, b *Node) int {
	if a.Kind != b.Kind {
		return cmp.Compare(a.Kind, b.Kind)
	}
	if a.Tag != b.Tag {
		return strings.Compare(a.Tag, b.Tag)
	}
	if a.Kind < Array {
		return strings.Compare(a.Text, b.Text)
	}
	for i := range min(len(a.Children), len(b.Children)) {
		x, y := &a.Children[i], &b.Children[i]
		if a.Kind == Object {
			if order := compareNames(x, y); order != 0 {
				return order
			}
		}
		if order := compare(x, y); order != 0 {
			return order
		}
	}
	return cmp.Compare(len(a.Children), len(b.Children))
}

func compareNames(a, b *Node) int {
	switch {
	case a.KeyNode == b.KeyNode:
		return strings.Compare(a.Name, b.Name)
	case a.KeyNode:
		return 1
	}
	return -1
}

// sortMembers puts an object's members in order, and reports whether their names are distinct.
func sortMembers(members []Node) bool {
	slices.SortFunc(members, func(a, b Node) int { return compareNames(&a, &b) })
	for i := 1; i < len(members); i++ {
		if compareNames(&members[i-1], &members[i]) == 0 {
			return false
		}
	}
	return true
}
