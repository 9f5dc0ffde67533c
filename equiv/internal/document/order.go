package document

import (
	"cmp"
	"sort"
	"strings"
)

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
		return compareScalars(a, b)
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

func compareScalars(a, b *Node) int {
	switch {
	case a.ambiguous() || b.ambiguous():
		return strings.Compare(a.noted().spelling, b.noted().spelling)
	case a.unparsed != b.unparsed:
		return lastIf(a.unparsed)
	}
	return strings.Compare(a.Text, b.Text)
}

func compareNames(a, b *Node) int {
	if a.KeyNode != b.KeyNode {
		return lastIf(a.KeyNode)
	}
	return strings.Compare(a.Name, b.Name)
}

func lastIf(last bool) int {
	if last {
		return 1
	}
	return -1
}

// Same reports whether a and b have the same canonical form.
func Same(a, b Node) bool { return compare(&a, &b) == 0 }

// find returns the one of members, which are in order, that has like's name.
func find(members []Node, like *Node) *Node {
	i, found := sort.Find(len(members), func(i int) int { return compareNames(like, &members[i]) })
	if !found {
		return nil
	}
	return &members[i]
}
