package document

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
		tried:      map[[2]int]bool{},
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
	// tried keeps the verdicts that displace may ask for again. Without it, repeats
	// would multiply at each level of nested arrays.
	tried map[[2]int]bool
}

func (p *pairing) accepts(w, g int) bool {
	verdict, known := p.tried[[2]int{w, g}]
	if known {
		return verdict
	}
	verdict = accepts(&p.wrote[w], &p.got[g], p.at)
	if !verdict || p.partner[g] != 0 {
		p.tried[[2]int{w, g}] = verdict
	}
	return verdict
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
		if p.partner[g] == 0 && p.accepts(w, g) {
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
		if p.partner[g] == 0 || p.visited[g] == p.round || !p.accepts(w, g) {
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
