package document

import (
	"cmp"
	"slices"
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

func sortValues(values []Node) { sortNodes(values, compare) }

// sortNodes sorts indexes and then moves each node once, as nodes are large.
func sortNodes(nodes []Node, compare func(a, b *Node) int) {
	var small [16]int32
	order := slices.Grow(small[:0], len(nodes))[:len(nodes)]
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int { return compare(&nodes[a], &nodes[b]) })
	for start := range int32(len(order)) {
		if order[start] == start {
			continue
		}
		first, to := nodes[start], start
		for from := order[to]; from != start; from = order[to] {
			nodes[to], order[to] = nodes[from], to
			to = from
		}
		nodes[to], order[to] = first, to
	}
}

// sortMembers puts an object's members in order, and reports whether their names are distinct.
func sortMembers(members []Node) bool {
	sortNodes(members, compareNames)
	for i := 1; i < len(members); i++ {
		if compareNames(&members[i-1], &members[i]) == 0 {
			return false
		}
	}
	return true
}
