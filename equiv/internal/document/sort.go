package document

import (
	"bytes"
	"slices"
	"strings"
)

// sortMembers puts an object's members in order, and reports whether their names are distinct.
func sortMembers(members []Node) bool {
	sortNodes(members, func(a, b int32) int { return compareNames(&members[a], &members[b]) })
	for i := 1; i < len(members); i++ {
		if compareNames(&members[i-1], &members[i]) == 0 {
			return false
		}
	}
	return true
}

// flattenFrom is the length at which it pays to walk each value once, and then
// compare bytes, rather than walk two trees for every comparison.
const flattenFrom = 64

// sortValues puts values in the order of compare.
func sortValues(values []Node) {
	if len(values) < flattenFrom {
		sortNodes(values, func(a, b int32) int { return compare(&values[a], &values[b]) })
		return
	}
	size := 0
	for i := range values {
		size += values[i].size()
	}
	flat, ends := make([]byte, 0, size+size/2), make([]int, len(values)+1)
	for i := range values {
		flat = appendFlat(flat, &values[i])
		ends[i+1] = len(flat)
	}
	sortNodes(values, func(a, b int32) int { return bytes.Compare(flat[ends[a]:ends[a+1]], flat[ends[b]:ends[b+1]]) })
}

// appendFlat writes bytes that order as compare orders n.
func appendFlat(flat []byte, n *Node) []byte {
	flat = appendText(append(flat, byte(n.Kind)), n.Tag)
	if n.Kind < Array {
		return appendText(appendFlag(appendText(flat, n.noted().spelling), n.unparsed), n.Text)
	}
	for i := range n.Children {
		child := &n.Children[i]
		if flat = appendFlag(flat, true); n.Kind == Object {
			flat = appendText(appendFlag(flat, child.KeyNode), child.Name)
		}
		flat = appendFlat(flat, child)
	}
	return appendFlag(flat, false)
}

// appendText ends s with two zeros. A zero within s is followed by 0xff.
func appendText(flat []byte, s string) []byte {
	if s != "" && strings.IndexByte(s, 0) >= 0 {
		s = strings.ReplaceAll(s, "\x00", "\x00\xff")
	}
	return append(append(flat, s...), 0, 0)
}

func appendFlag(flat []byte, flag bool) []byte {
	if flag {
		return append(flat, 1)
	}
	return append(flat, 0)
}

// sortNodes sorts indexes and then moves each node once, as nodes are large.
func sortNodes(nodes []Node, compare func(a, b int32) int) {
	var small [16]int32
	order := slices.Grow(small[:0], len(nodes))[:len(nodes)]
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, compare)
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
