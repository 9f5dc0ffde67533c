package document

import (
	"hash/maphash"
	"slices"
	"strings"
)

// findCandidates returns, for each element of wrote, a short list of got that
// holds all that it could accept. An answer must repeat each of its leaves, so
// the list is of those that have its rarest leaf, or else of those that agree on
// every path that all of wrote has. Hashes only choose whom to try.
func findCandidates(wrote, got []Node, at place) []*bucket {
	leavesOfWrote := make([][]leaf, len(wrote))
	uses := map[uint64]int{}
	var leaves []leaf
	for w := range wrote {
		leaves = appendLeaves(leaves[:0], &wrote[w], at, leaf{})
		leavesOfWrote[w] = slices.Clone(leaves)
		for _, l := range leaves {
			uses[l.path]++
		}
	}
	shared := func(leaves []leaf) (sum uint64) {
		for _, l := range leaves {
			if l.floats == 0 && uses[l.path] == len(wrote) {
				sum += l.value
			}
		}
		return sum
	}

	index := make(buckets, len(got))
	for g := range got {
		leaves = appendLeaves(leaves[:0], &got[g], at, leaf{})
		index.add(shared(leaves), g)
		for _, l := range leaves {
			if uses[l.path] > 0 && (l.floats > 0 || uses[l.path] < len(wrote)) {
				index.add(l.value, g)
			}
		}
	}

	candidates := make([]*bucket, len(wrote))
	for w, leaves := range leavesOfWrote {
		candidates[w] = index.get(shared(leaves))
		for _, l := range leaves {
			if b := index[l.value]; b != nil && len(b.elements) < len(candidates[w].elements) {
				candidates[w] = b
			}
		}
	}
	return candidates
}

type buckets map[uint64]*bucket

func (index buckets) get(hash uint64) *bucket {
	b := index[hash]
	if b == nil {
		b = new(bucket)
		index[hash] = b
	}
	return b
}

func (index buckets) add(hash uint64, element int) {
	b := index.get(hash)
	if last := len(b.elements) - 1; last < 0 || b.elements[last] != element {
		b.elements = append(b.elements, element)
	}
}

// A leaf is a scalar that no one-way option touches, as a hash of its path and a
// hash of its path and value. floats counts the unordered arrays on its path.
type leaf struct {
	path, value uint64
	floats      int
}

// maxFloats keeps each level of nested arrays from walking all the levels below it.
const maxFloats = 2

func appendLeaves(leaves []leaf, n *Node, at place, here leaf) []leaf {
	if at.has(Ignore) || here.floats > maxFloats || at.inAnswer(n) {
		return leaves
	}
	if n.Kind < Array {
		if rule, _ := at.rules(); rule != nil && rule.Accepts != nil {
			return leaves
		}
		here.value = mix(here.path+1, maphash.String(hashSeed, leafText(n)))
		return append(leaves, here)
	}
	for i := range n.Children {
		below := here
		switch {
		case n.Kind == Object:
			below.path = mix(here.path, maphash.String(hashSeed, n.Children[i].Name))
		case at.has(Unordered):
			below.path, below.floats = mix(here.path, 0), here.floats+1
		default:
			below.path = mix(here.path, uint64(i)+1)
		}
		leaves = appendLeaves(leaves, &n.Children[i], at.child(n, i), below)
	}
	return leaves
}

// leafText is the same for a number and for a string of its digits, as one may be
// accepted for the other.
func leafText(n *Node) string {
	if n.Kind == String && n.Text != "" && strings.ContainsAny(n.Text[:1], numberStarts) {
		if number, _, err := resolveNumber(n.Text); err == nil {
			return number
		}
	}
	return n.Text
}

func mix(a, b uint64) uint64 { return maphash.Comparable(hashSeed, [2]uint64{a, b}) }
