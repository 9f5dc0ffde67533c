// Package document reads JSON, YAML and XML into one kind of tree, and compares trees.
package document

import (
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
	// unparsed says that the rule at this path could not read Text.
	unparsed bool
	// Name is the node's key in the object that holds it.
	Name string
	// Tag is a YAML tag that Kind does not imply.
	Tag string
	// Text is a string's content, or the one spelling of another scalar.
	Text string
	// Children are an array's elements, or an object's members in order of name.
	Children []Node

	notes *notes
}

// notes hold what few nodes need. They are replaced, never changed, as copies of
// a node share them.
type notes struct {
	// spelling is a YAML scalar that parsers read in different ways. It is equal
	// only to the same spelling; Kind and Text hold one reading, for Accepts.
	spelling string
	// digits is a number as it was written, where Text may spell it otherwise.
	digits string
	// textIn11 says that YAML 1.1 reads digits as a string.
	textIn11 bool
	// written is a string as it was before a one-way rule replaced it by its key.
	written *string
	// dropped are the members of an object that count as absent, in order of name.
	dropped []Node
}

func (n *Node) noted() notes {
	if n.notes == nil {
		return notes{}
	}
	return *n.notes
}

func (n *Node) ambiguous() bool { return n.notes != nil && n.notes.spelling != "" }

// plain reports whether Kind, Text and Children say all there is to say.
func (n *Node) plain() bool { return n.Tag == "" && !n.ambiguous() }

func (n *Node) clone() Node {
	c := *n
	c.Children = slices.Clone(n.Children)
	for i := range c.Children {
		c.Children[i] = c.Children[i].clone()
	}
	return c
}

// String returns the canonical form: compact JSON with sorted keys, extended by
// !"tag" before a tagged value, ? before a key that is no string, ~ before a
// string that its rule cannot read, and = before an ambiguous spelling.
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
	if n.ambiguous() {
		out.WriteByte('=')
		writeQuoted(out, n.notes.spelling)
		return
	}
	if n.unparsed {
		out.WriteByte('~')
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
