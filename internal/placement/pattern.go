package placement

import (
	"iter"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// A pattern is a path in steps, each of which is a name or an element. A path that has no
// wildcard is a pattern too.
type pattern []string

const (
	// element is the step into a list, set or map.
	element = "[*]"
	// anyDepth stands for any steps, or none.
	anyDepth = "**"
)

// parse takes any text. What is no path matches nothing, and is reported with the nearest that is.
func parse(path string) (steps pattern) {
	if path == "" {
		return nil
	}
	for part := range strings.SplitSeq(path, ".") {
		name, elements := part, 0
		for ; strings.HasSuffix(name, element); elements++ {
			name = strings.TrimSuffix(name, element)
		}
		steps = append(append(steps, name), slices.Repeat(pattern{element}, elements)...)
	}
	return steps
}

func (p pattern) String() string {
	return strings.ReplaceAll(strings.Join(p, "."), "."+element, element)
}

func wild(text string) bool { return strings.Contains(strings.ReplaceAll(text, element, ""), "*") }

func (p pattern) matches(path pattern) bool {
	switch {
	case len(p) == 0:
		return len(path) == 0
	case p[0] == anyDepth:
		return p[1:].matches(path) || (len(path) > 0 && p.matches(path[1:]))
	case len(path) == 0:
		return false
	case p[0] == element || path[0] == element:
		return p[0] == path[0] && p[1:].matches(path[1:])
	}
	return matchesName(p[0], path[0]) && p[1:].matches(path[1:])
}

// matchesName reports whether name is wanted, in which * stands for any text.
func matchesName(wanted, name string) bool {
	before, after, hasStar := strings.Cut(wanted, "*")
	rest, starts := strings.CutPrefix(name, before)
	if !hasStar || !starts {
		return starts && rest == ""
	}
	for i := range len(rest) + 1 {
		if matchesName(after, rest[i:]) {
			return true
		}
	}
	return false
}

// names returns the steps that spell out a name, or a part of one.
func (p pattern) names() pattern {
	return slices.DeleteFunc(slices.Clone(p), func(step string) bool {
		return step == element || step == anyDepth || step == "*"
	})
}

// nodesOf yields each node of a tree with its path, parents first. The path is valid until the next.
func nodesOf(root *schematree.Node) iter.Seq2[*schematree.Node, pattern] {
	return func(yield func(*schematree.Node, pattern) bool) {
		var above []*schematree.Node
		var path pattern
		for n := range root.All() {
			if n != root {
				depth := slices.Index(above, n.Parent) + 1
				above, path = append(above[:depth], n), append(path[:depth], n.Name)
				if n == n.Parent.Element {
					path[depth] = element
				}
			}
			if !yield(n, path) {
				return
			}
		}
	}
}

// pathsOf is [nodesOf] for a type, in no order.
func pathsOf(typ tftypes.Type) iter.Seq[pattern] {
	return func(yield func(pattern) bool) { walkType(typ, nil, yield) }
}

func walkType(typ tftypes.Type, path pattern, yield func(pattern) bool) bool {
	if !yield(path) {
		return false
	}
	switch typ := typ.(type) {
	case tftypes.List:
		return walkType(typ.ElementType, append(path, element), yield)
	case tftypes.Set:
		return walkType(typ.ElementType, append(path, element), yield)
	case tftypes.Map:
		return walkType(typ.ElementType, append(path, element), yield)
	case tftypes.Object:
		for name, attribute := range typ.AttributeTypes {
			if !walkType(attribute, append(path, name), yield) {
				return false
			}
		}
	}
	return true
}
