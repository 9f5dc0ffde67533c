// Package matching pairs the items of two lists one to one. Keys narrow the
// candidates, so the cost is linear wherever keys tell the items apart.
package matching

import (
	"errors"
	"slices"
)

// Budget is how many comparisons may be spent on candidates that turn out not to
// be partners. Past it, what is unpaired stays so.
const Budget = 2_000_000

// None is the partner of an unpaired item.
const None = -1

// ErrNotFound is semequal.ErrNotFound and siblings.ErrNotFound, which are one value.
var ErrNotFound = errors.New("no item matches")

// Key returns an item's key. Only items with the same key are compared.
type Key func(item int) string

// Fits reports whether two items may be paired.
type Fits func(left, right int) bool

// Matching is a set of pairs under construction.
type Matching struct {
	// RightOf and LeftOf give each item's partner, or None.
	RightOf, LeftOf []int

	pairs, budget int
	// open has the right items whose pairs Augment may change.
	open []int
}

// New returns the empty matching of two lists of the given lengths.
func New(lefts, rights int) *Matching {
	m := &Matching{budget: Budget}
	m.RightOf, m.LeftOf = slices.Repeat([]int{None}, lefts), slices.Repeat([]int{None}, rights)
	m.Freeze()
	return m
}

// InOrder returns the items of a list of length n, each at its own index.
func InOrder(n int) []int {
	items := make([]int, n)
	for i := range items {
		items[i] = i
	}
	return items
}

// Done reports whether no further pair can be added.
func (m *Matching) Done() bool {
	return m.pairs == min(len(m.RightOf), len(m.LeftOf)) || m.Exhausted()
}

// Exhausted reports whether the [Budget] ran out.
func (m *Matching) Exhausted() bool { return m.budget <= 0 }

// FreeLefts returns the unpaired left items.
func (m *Matching) FreeLefts() []int { return unpaired(m.RightOf) }

// FreeRights returns the unpaired right items.
func (m *Matching) FreeRights() []int { return unpaired(m.LeftOf) }

// Aligned returns the left items in the order of their partners. Unpaired ones
// fill the gaps, and then follow.
func (m *Matching) Aligned() (lefts []int) {
	free := m.FreeLefts()
	for _, left := range m.LeftOf {
		if left != None {
			lefts = append(lefts, left)
		} else if len(free) > 0 {
			lefts, free = append(lefts, free[0]), free[1:]
		}
	}
	return append(lefts, free...)
}

// Freeze makes the pairs so far final.
func (m *Matching) Freeze() { m.open = m.FreeRights() }

// Greedy gives each of lefts that is unpaired the first unpaired item that has
// its key and fits.
func (m *Matching) Greedy(lefts []int, leftKey, rightKey Key, fits Fits) {
	if m.Done() {
		return
	}
	free := m.FreeRights()
	m.budget -= max(0, len(free)-len(lefts)) // Many small calls are quadratic too.
	buckets := Group(free, rightKey)
	for _, left := range lefts {
		if m.RightOf[left] != None || m.Exhausted() {
			continue
		}
		key := leftKey(left)
		bucket := buckets[key]
		if i := slices.IndexFunc(bucket, func(right int) bool { return m.try(fits, left, right) }); i >= 0 {
			m.pair(left, bucket[i])
			m.pairs++
			copy(bucket[1:], bucket[:i]) // This costs no more than the search did.
			buckets[key] = bucket[1:]
		}
	}
}

// ByIndex pairs the unpaired items that have the same index and fit.
func (m *Matching) ByIndex(fits Fits) {
	for i := range min(len(m.RightOf), len(m.LeftOf)) {
		if m.RightOf[i] == None && m.LeftOf[i] == None && fits(i, i) {
			m.pair(i, i)
			m.pairs++
		}
	}
}

// Unpair frees a left item and its partner.
func (m *Matching) Unpair(left int) {
	m.LeftOf[m.RightOf[left]], m.RightOf[left] = None, None
	m.pairs--
}

// Scan is [Matching.Greedy] without keys, which may try each item with each. It stops
// once maxMisses left items have found no partner.
func (m *Matching) Scan(maxMisses int, fits Fits) {
	free, misses := m.FreeRights(), 0
	for _, left := range m.FreeLefts() {
		if misses == maxMisses || m.Done() {
			return
		}
		i := slices.IndexFunc(free, func(right int) bool { return m.try(fits, left, right) })
		if i < 0 {
			misses++
			continue
		}
		m.pair(left, free[i])
		m.pairs++
		copy(free[1:], free[:i])
		free = free[1:]
	}
}

// Augment makes the matching as large as it can be, by moving items to other
// partners that fit, which a greedy choice may have made necessary.
func (m *Matching) Augment(leftKey, rightKey Key, fits Fits) {
	if m.Done() {
		return
	}
	buckets := Group(m.open, rightKey)
	spare := map[string]int{}
	for _, right := range m.FreeRights() {
		spare[rightKey(right)]++
	}
	// What a failed search visited leads nowhere until a pair changes.
	visited := map[int]bool{}
	for _, left := range m.FreeLefts() {
		if key := leftKey(left); spare[key] > 0 && m.reassign(left, buckets[key], visited, fits) {
			spare[key]--
			m.pairs++
			clear(visited)
		}
	}
}

func (m *Matching) reassign(left int, candidates []int, visited map[int]bool, fits Fits) bool {
	for _, right := range candidates {
		if m.budget--; m.Exhausted() {
			return false
		}
		if visited[right] || !fits(left, right) {
			continue
		}
		visited[right] = true
		if holder := m.LeftOf[right]; holder == None || m.reassign(holder, candidates, visited, fits) {
			m.pair(left, right)
			return true
		}
	}
	return false
}

func (m *Matching) try(fits Fits, left, right int) bool {
	if !m.Exhausted() && fits(left, right) {
		return true
	}
	m.budget--
	return false
}

func (m *Matching) pair(left, right int) { m.RightOf[left], m.LeftOf[right] = right, left }

// Group returns items by their keys.
func Group(items []int, key Key) map[string][]int {
	buckets := make(map[string][]int, len(items))
	for _, item := range items {
		k := key(item)
		buckets[k] = append(buckets[k], item)
	}
	return buckets
}

// Unique reports whether no two of a list's n items have the same key.
func Unique(n int, key Key) bool {
	seen := make(map[string]struct{}, n)
	for item := range n {
		seen[key(item)] = struct{}{}
	}
	return len(seen) == n
}

func unpaired(partners []int) (items []int) {
	for item, partner := range partners {
		if partner == None {
			items = append(items, item)
		}
	}
	return items
}

// Opposite returns the right items, each at its partner's index as far as there are that many.
// One without a partner keeps its own index if that is left, and the rest fill the gaps.
func (m *Matching) Opposite() []int {
	rights := slices.Repeat([]int{None}, len(m.LeftOf))
	copy(rights, m.RightOf)
	var rest []int
	for right, left := range m.LeftOf {
		switch {
		case left == None && rights[right] == None:
			rights[right] = right
		case left == None || left >= len(rights):
			rest = append(rest, right)
		}
	}
	for i, right := range rights {
		if right == None {
			rights[i], rest = rest[0], rest[1:]
		}
	}
	return rights
}
