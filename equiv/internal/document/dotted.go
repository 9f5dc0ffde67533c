package document

import (
	"errors"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/source"
)

var errDottedKey = errors.New("a dotted key names a value that another key also sets, or leads through one")

// expandDots turns {"a.b": 1} into {"a": {"b": 1}}, in n and everywhere below it.
func expandDots(n *Node, depth int) error {
	if n.Kind >= Array && depth >= source.MaxDepth {
		return source.ErrTooDeep
	}
	if n.Kind == Object {
		for i := range n.Children {
			nestAtFirstDot(&n.Children[i])
		}
		var err error
		if n.Children, err = joinNamesakes(n.Children); err != nil {
			return err
		}
	}
	for i := range n.Children {
		if err := expandDots(&n.Children[i], depth+1); err != nil {
			return err
		}
	}
	return nil
}

// nestAtFirstDot leaves alone a dot at either end of the name.
func nestAtFirstDot(member *Node) {
	head, rest, _ := strings.Cut(member.Name, ".")
	if head == "" || rest == "" || member.KeyNode {
		return
	}
	inner := *member
	inner.Name = rest
	*member = Node{Kind: Object, Name: head, Children: []Node{inner}}
}

// joinNamesakes sorts members, and makes one object of those with the same name.
// The members of that object may repeat in turn.
func joinNamesakes(members []Node) ([]Node, error) {
	if sortMembers(members) {
		return members, nil
	}
	joined := members[:0]
	for _, member := range members {
		if len(joined) == 0 || compareNames(&joined[len(joined)-1], &member) != 0 {
			member.Children = slices.Clip(member.Children)
			joined = append(joined, member)
			continue
		}
		first := &joined[len(joined)-1]
		if first.Kind != Object || member.Kind != Object || first.Tag != "" || member.Tag != "" {
			return nil, errDottedKey
		}
		first.Children = append(first.Children, member.Children...)
	}
	return joined, nil
}
