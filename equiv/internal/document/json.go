package document

import (
	"errors"
	"fmt"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/decimal"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/source"
)

var errDuplicateKey = errors.New("the object that starts here has the same key twice")

// ParseJSON reads one JSON value.
func ParseJSON(text string) (Node, error) { return parseJSON(text, decimal.Canonical) }

// ParseJSONWithScale is ParseJSON for a store in which 1.0 is not 1.
func ParseJSONWithScale(text string) (Node, error) { return parseJSON(text, decimal.WithScale) }

func parseJSON(text string, number func(string) (string, error)) (Node, error) {
	t := newTape()
	defer t.release()
	var root Node
	err := t.load(text)
	if err == nil {
		root, err = t.tree(0, number)
	}
	if err != nil {
		return Node{}, fmt.Errorf("not valid JSON: %w", err)
	}
	return root, nil
}

// tree builds the value at i. number returns the one spelling of a number.
func (t *tape) tree(i uint32, number func(string) (string, error)) (root Node, err error) {
	below := 0
	for j, end := i, t.after(i); j < end; j++ {
		if t.tokens[j].kind >= Array {
			below += t.length(j)
		}
	}
	builder := treeBuilder{t, make([]Node, below), number}
	err = builder.build(&root, i)
	return root, err
}

// length returns the number of elements or members of the container at i.
func (t *tape) length(i uint32) int {
	length := 0
	for child := i + 1; child < t.tokens[i].end; child = t.after(child) {
		length++
	}
	if t.tokens[i].kind == Object {
		return length / 2
	}
	return length
}

// A treeBuilder cuts all the nodes of a tree from one allocation.
type treeBuilder struct {
	*tape
	free []Node
	// number returns the one spelling of a number.
	number func(string) (string, error)
}

func (b *treeBuilder) build(n *Node, i uint32) (err error) {
	switch n.Kind = b.tokens[i].kind; n.Kind {
	case Array, Object:
		return b.buildChildren(n, i)
	case String:
		n.Text = b.content(i)
	case Number:
		if n.Text, err = b.number(b.raw(i)); err != nil {
			return source.AtOffset(b.text, int(b.tokens[i].start), err)
		}
		if n.Text != b.raw(i) {
			n.notes = &notes{digits: b.raw(i)}
		}
	default:
		n.Text = b.raw(i)
	}
	return nil
}

func (b *treeBuilder) buildChildren(n *Node, i uint32) error {
	length := b.length(i)
	n.Children, b.free = b.free[:length:length], b.free[length:]
	next := i + 1
	for c := range n.Children {
		if n.Kind == Object {
			n.Children[c].Name = b.content(next)
			next++
		}
		if err := b.build(&n.Children[c], next); err != nil {
			return err
		}
		next = b.after(next)
	}
	if n.Kind == Object && !sortMembers(n.Children) {
		return source.AtOffset(b.text, int(b.tokens[i].start), errDuplicateKey)
	}
	return nil
}
