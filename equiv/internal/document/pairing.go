package document

import "hash/maphash"

// Pairing gives up, and the arrays differ, after this many trials: only arrays of
// very many elements that nothing but one-way values tell apart get that far.
const (
	baseTrials       = 1 << 16
	trialsPerElement = 32
)

// acceptsUnordered reports whether each element of wrote has an element of got
// to itself that it accepts. at is the place of the elements.
func acceptsUnordered(wrote, got []Node, at place) bool {
	p := pairing{
		wrote: wrote, got: got, at: at,
		candidates: findCandidates(wrote, got, at),
		partner:    make([]int, len(got)),
		visited:    make([]int, len(got)),
		trials:     baseTrials + trialsPerElement*len(wrote),
	}
	for w := range wrote {
		if p.round = w + 1; !p.pair(w) {
			return false
		}
	}
	return true
}

// A pairing is a bipartite matching, grown by augmenting paths.
type pairing struct {
	wrote, got []Node
	at         place
	candidates []*bucket
	partner    []int // for each of got, one more than the index of its partner, or 0
	visited    []int // for each of got, the last round that tried to move its partner
	round      int
	trials     int
}

// A bucket lists elements of got. The first taken of them have partners.
type bucket struct {
	elements []int
	taken    int
}

func (p *pairing) pair(w int) bool {
	b := p.candidates[w]
	for b.taken < len(b.elements) && p.partner[b.elements[b.taken]] != 0 {
		b.taken++
	}
	for _, g := range b.elements[b.taken:] {
		if p.trials--; p.trials < 0 {
			return false
		}
		if p.partner[g] == 0 && accepts(&p.wrote[w], &p.got[g], p.at) {
			p.partner[g] = w + 1
			return true
		}
	}
	return p.displace(w)
}

// displace pairs w with an element whose partner can move to another.
func (p *pairing) displace(w int) bool {
	for _, g := range p.candidates[w].elements {
		if p.trials--; p.trials < 0 {
			return false
		}
		if p.partner[g] == 0 || p.visited[g] == p.round || !accepts(&p.wrote[w], &p.got[g], p.at) {
			continue
		}
		p.visited[g] = p.round
		if p.pair(p.partner[g] - 1) {
			p.partner[g] = w + 1
			return true
		}
	}
	return false
}

// findCandidates returns, for each element of wrote, a short list of got that
// holds all that it could accept. An answer must repeat each of its leaves, so
// the list is of those that have its rarest leaf, or else of those that agree on
// every path that all of wrote has. Hashes only choose whom to try.
func findCandidates(wrote, got []Node, at place) []*bucket {
	leavesOfWrote := make([][]leaf, len(wrote))
	uses := map[uint64]int{}
	for w := range wrote {
		leavesOfWrote[w] = appendLeaves(nil, &wrote[w], at, leaf{})
		for _, l := range leavesOfWrote[w] {
			uses[l.path]++
		}
	}
	shared := func(leaves []leaf) (sum uint64) {
		for _, l := range leaves {
			if !l.floating && uses[l.path] == len(wrote) {
				sum += l.value
			}
		}
		return sum
	}

	index := make(buckets, len(got))
	var leaves []leaf
	for g := range got {
		leaves = appendLeaves(leaves[:0], &got[g], at, leaf{})
		index.add(shared(leaves), g)
		for _, l := range leaves {
			if uses[l.path] > 0 && (l.floating || uses[l.path] < len(wrote)) {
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
// hash of its path and value. It floats if an unordered array is on its path.
type leaf struct {
	path, value uint64
	floating    bool
}

func appendLeaves(leaves []leaf, n *Node, at place, here leaf) []leaf {
	if at.has(Ignore) {
		return leaves
	}
	if n.Kind < Array {
		if rule, _ := at.rules(); rule != nil && rule.Accepts != nil {
			return leaves
		}
		here.value = mix(here.path+uint64(n.Kind)+1, maphash.String(hashSeed, n.Text))
		return append(leaves, here)
	}
	for i := range n.Children {
		below := here
		switch {
		case n.Kind == Object:
			below.path = mix(here.path, maphash.String(hashSeed, n.Children[i].Name))
		case at.has(Unordered):
			below.path, below.floating = mix(here.path, 0), true
		default:
			below.path = mix(here.path, uint64(i)+1)
		}
		leaves = appendLeaves(leaves, &n.Children[i], at.child(n, i), below)
	}
	return leaves
}

func mix(a, b uint64) uint64 { return maphash.Comparable(hashSeed, [2]uint64{a, b}) }
