package rules

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A pairing says which element of have, on the right, is which of want. It is the only place
// where elements are matched, and each spot has at most one.
type pairing struct {
	*matching.Matching
	at           *spot
	element      *node
	wants, haves []tftypes.Value
	// spots has the two elements that have been compared, unless nothing of that is worth keeping.
	spots    map[[2]int]*spot
	warnings []note
	// inPlace says that each element agrees with the one at its own index.
	inPlace bool
	// contested is what [pairing.undecided] has found.
	contested map[int]bool
}

// pairing returns the pairs of the elements at s. It finds them when it is first called.
func (s *spot) pairing() *pairing {
	l := s.layout()
	if l.pairs == nil {
		l.pairs = s.pair(s.element, tfvalue.Elements(s.want), tfvalue.Elements(s.have))
	}
	return l.pairs
}

// pairKeys pairs the keys of two maps under KeysBy, as if they were the elements of two sets.
func (s *spot) pairKeys(wants, haves []string) *pairing {
	values := func(names []string) (keys []tftypes.Value) {
		for _, name := range names {
			keys = append(keys, tftypes.NewValue(tftypes.String, name))
		}
		return keys
	}
	return s.pair(s.mapKey, values(wants), values(haves))
}

// pair matches elements one to one, the surest pairs first: those that have kept their index,
// those that are written alike, those that mean the same, and those that have the same keys.
func (s *spot) pair(element *node, wants, haves []tftypes.Value) *pairing {
	p := &pairing{
		Matching: matching.New(len(wants), len(haves)),
		at:       s, element: element, wants: wants, haves: haves, spots: map[[2]int]*spot{},
	}
	p.pairInPlace()
	p.pairByUniqueKeys()
	p.pairAgreeing(nil)
	if len(element.incidental) > 0 && s.kind != configAndResult {
		p.pairAgreeing(element.incidental)
	}
	if s.kind == configAndState && len(s.keys) == 0 && element.needsBelow.any(ignored) && !p.inPlace {
		p.dropGuessed()
	}
	if s.kind == configAndStateForReplacing && !p.Done() && element.Holds(guarded) {
		// State may be in the API's order. Of the rest, those go together that force no replacement.
		p.pairAgreeing(element.unguarded())
	}
	if p.Exhausted() {
		p.warnings = append(p.warnings, s.warning("Too Many Elements to Match", "The elements of %s could not all "+
			"be matched in %d comparisons, so the rest are treated as different.\n\nReport this to the provider's "+
			"developers: the elements need a key that tells them apart under a symmetric rule.", matching.Budget))
	}
	if s.phase.wrote() && len(p.collapsed()) > 0 {
		p.warnings = append(p.warnings, s.warning("Elements Mean the Same", "Two elements of %s differ only in "+
			"spelling, and the API kept one of them.\n\nRemove the duplicate from the configuration."))
	}
	return p
}

// spot returns the spot of two elements.
func (p *pairing) spot(i, j int) *spot {
	s := p.spots[[2]int{i, j}]
	if s == nil {
		s = &spot{node: p.element, sides: p.at.sides, parent: p.at, slot: tfvalue.Nth(i), from: tfvalue.Nth(j)}
		p.spots[[2]int{i, j}] = s.holding(p.wants[i], p.haves[j])
	}
	return s
}

// fits returns the test whether two elements agree, apart from some nodes.
func (p *pairing) fits(allowed excuses, without mask) matching.Fits {
	return func(i, j int) bool {
		_, seen := p.spots[[2]int{i, j}]
		s := p.spot(i, j)
		if s.agrees(allowed, without) {
			return true
		}
		if len(p.warnings) == 0 {
			p.warnings = s.failures()
		}
		// Where collections nest, pairing the inner ones again would double the time with each level.
		if !seen && !p.element.pairs {
			delete(p.spots, [2]int{i, j})
		}
		return false
	}
}

// failures returns the warnings about the provider's own code from what has been compared at s so far.
func (s *spot) failures() (found []note) {
	if s.verdict != nil {
		return slices.DeleteFunc(slices.Clone(s.verdict.notes), func(n note) bool { return n.rule != "" || n.ifDifferent })
	}
	if s.below != nil {
		for _, part := range s.below.parts {
			found = append(found, part.failures()...)
		}
	}
	return found
}

// pairInPlace gives each element the first claim to the one at its own index, so that elements
// which are configured alike stay where they are. A set has no index, and the API's order of an
// unordered list says nothing.
func (p *pairing) pairInPlace() {
	s, all := p.at, matching.InOrder(len(p.wants))
	switch {
	case s.isMap():
		return
	case s.byIndex():
		p.inPlace = true
		p.ByIndex(always)
		return
	case s.kind != configAndResult && (s.isSet() || (s.unordered && (!s.kind.plans() || p.element.whole))):
		return
	}
	same := p.fits(s.pairBy&^(unwritten|doubted)|s.pairBy&unread, nil)
	if len(p.wants) == len(p.haves) && !slices.ContainsFunc(all, func(i int) bool { return !same(i, i) }) {
		p.inPlace = true
		p.ByIndex(always)
	} else if !s.isSet() {
		p.ByIndex(p.fits(noRealEdit&^ignored, nil))
	}
}

// pairByUniqueKeys is a short cut for the usual case, in which each declared key is a plain argument and
// no two elements share all of them. The steps that follow would find the same pairs, at three times the cost.
func (p *pairing) pairByUniqueKeys() {
	loose := func(key string) bool {
		n := p.element.byName[key]
		return n.Computed || !n.primitive() || len(n.inexact) > 0 || n.needs.any(added)
	}
	if p.Done() || len(p.at.keys) == 0 || p.at.kind == configAndResult || slices.ContainsFunc(p.at.keys, loose) {
		return
	}
	k := p.keyer(p.element.incidental)
	wantKey, haveKey := k.each(p.wants), k.each(p.haves)
	if matching.Unique(len(p.wants), wantKey) && matching.Unique(len(p.haves), haveKey) && p.at.want.IsFullyKnown() {
		p.Greedy(p.FreeLefts(), wantKey, haveKey, always)
	}
}

// pairAgreeing pairs the free elements that agree apart from some nodes. Keys find the candidates.
// They leave out what an element leaves open, such as an id that is not yet known.
func (p *pairing) pairAgreeing(without mask) {
	if p.Done() {
		return
	}
	p.Freeze()
	fits := p.fits(p.at.pairBy, without)
	if len(p.wants) == 1 && len(p.haves) == 1 {
		p.ByIndex(fits) // Keys would cost as much as the comparison, and again at each level below.
		return
	}
	groups := p.groups(p.FreeLefts(), without, false)
	// Elements that are written alike choose first, so that of two which mean the same each keeps its own.
	for _, literal := range []bool{true, false} {
		for _, g := range groups {
			k, confirm := p.keyer(g.open), fits
			k.literal = literal
			exact := literal || (len(p.element.inexact) == 0 && !p.element.needsBelow.any(beside))
			if exact && len(g.open) == len(without) {
				confirm = always // These keys leave nothing out.
			}
			p.Greedy(g.items, k.each(p.wants), k.each(p.haves), confirm)
		}
	}
	if p.Done() {
		return
	}
	// Coarse keys also leave out what only a comparison can judge.
	left := slices.Concat(without, p.element.unkeyed)
	for _, g := range groups {
		left = append(left, g.open...)
	}
	if len(left)+len(p.element.inexact) > len(without)*(1+len(groups)) {
		k := p.keyer(left)
		k.around = p.at
		p.Greedy(p.FreeLefts(), k.each(p.wants), k.each(p.haves), fits)
		p.Augment(k.each(p.wants), k.each(p.haves), fits)
	}
}

// A group is the elements of want that leave the same nodes open.
type group struct {
	open  mask
	items []int
}

// groups returns the most particular groups first, which have the fewest choices.
func (p *pairing) groups(items []int, without mask, unknownToo bool) (groups []*group) {
	byNodes := map[string]*group{}
	for _, i := range items {
		open := p.at.openNodes(slices.Clip(without), p.element, p.wants[i], unknownToo)
		slices.SortFunc(open[len(without):], func(a, b *node) int { return a.id - b.id })
		var name []byte
		for _, n := range open[len(without):] {
			name = binary.AppendUvarint(name, uint64(n.id))
		}
		g := byNodes[string(name)]
		if g == nil {
			g = &group{open: open}
			byNodes[string(name)], groups = g, append(groups, g)
		}
		g.items = append(g.items, i)
	}
	slices.SortStableFunc(groups, func(a, b *group) int { return len(a.open) - len(b.open) })
	return groups
}

func (p *pairing) keyer(without mask) keyer {
	return keyer{node: p.element, without: without, defaults: p.at.kind.plans(), unstored: true}
}

// each returns the key of each value by its index, and makes none twice.
func (k keyer) each(values []tftypes.Value) matching.Key {
	keys := make([]string, len(values))
	return func(i int) string {
		if keys[i] == "" {
			keys[i] = k.of(values[i])
		}
		return keys[i]
	}
}

func always(int, int) bool { return true }

// unguarded returns the outermost nodes below n that neither are guarded nor hold one that is.
func (n *node) unguarded() (found mask) {
	for _, child := range n.children() {
		if !child.Holds(guarded) {
			found = append(found, child)
		} else if !guarded(child.Node) {
			found = append(found, child.unguarded()...)
		}
	}
	return found
}

// dropGuessed is for elements that differ only in what the API ignores, as under CreateOnly. Where
// one of several such has been added or removed, only those values say which, so a pair must agree
// in them too. In a list, one that has kept its index is taken for edited.
func (p *pairing) dropGuessed() {
	k := p.keyer(p.element.incidental)
	wantKey, haveKey := k.each(p.wants), k.each(p.haves)
	added, removed := matching.Group(p.FreeLefts(), wantKey), matching.Group(p.FreeRights(), haveKey)
	if len(added)+len(removed) == 0 {
		return
	}
	fits, fitsFully := p.fits(noRealEdit, nil), p.fits(noRealEdit&^ignored, nil)
	for i, j := range p.RightOf {
		if j == matching.None || (i == j && !p.at.isSet() && p.wants[i].IsFullyKnown()) || fitsFully(i, j) {
			continue
		}
		if slices.ContainsFunc(added[haveKey(j)], func(rival int) bool { return fits(rival, j) }) ||
			slices.ContainsFunc(removed[wantKey(i)], func(rival int) bool { return fits(i, rival) }) {
			p.Unpair(i)
		}
	}
}

// collapsed returns each element of want that went missing and means the same as one that did not,
// with that one's partner.
func (p *pairing) collapsed() (twins []*spot) {
	lost := p.FreeLefts()
	if len(lost) == 0 {
		return nil
	}
	key, kept := p.keyer(p.element.incidental).each(p.wants), map[string]int{}
	for i, j := range p.RightOf {
		if j != matching.None {
			kept[key(i)] = j
		}
	}
	for _, i := range lost {
		if j, found := kept[key(i)]; found {
			twins = append(twins, p.spot(i, j))
		}
	}
	return twins
}

// sure reports whether an element of want is surely the stored one that it is paired with: by its
// keys, or else by all that is configured. A looser pair would give it its neighbour's id.
func (p *pairing) sure(i int) bool {
	if p.RightOf[i] == matching.None || p.undecided()[i] {
		return false
	}
	// A key that the API chooses may be missing from the configuration, and then fits any element.
	chosen := func(key string) bool { return p.element.byName[key].Computed && p.element.byName[key].fallback == nil }
	var without mask
	if len(p.at.keys) > 0 && !slices.ContainsFunc(p.at.keys, chosen) {
		without = p.element.incidental
	}
	return p.at.byIndex() || p.spot(i, p.RightOf[i]).agrees(noRealEdit, without)
}

// graded returns the spot of a pair. Pairing overlooks what is also Computed, and without keys that
// may be the name. So a read that finds it changed hands on nothing that only state knows.
func (p *pairing) graded(i, j int) *spot {
	s, keyless := p.spot(i, j), len(p.at.keys) == 0 && !p.at.identified
	if !keyless || p.at.phase != AfterRead || !p.element.needsBelow.any(ignored|unread) {
		return s
	}
	unchosen := p.element.find(func(n *node) bool { return n.onlyComputed() || n.unsteady() })
	if s.agrees(p.at.pairBy, unchosen) {
		return s
	}
	return p.at.part(s.slot, s.from, opposite)
}

// arranged returns a spot for each element of have, in the order that a verdict gives them.
func (p *pairing) arranged() (parts []*spot) {
	// State is to have the user's elements in the user's order, and then the others.
	positions := slices.Concat(slices.DeleteFunc(slices.Clone(p.RightOf), isNone), p.FreeRights())
	if p.at.kind.plans() {
		// Plan modifiers are to find each stored element at its partner's index. But while one is
		// undecided nothing moves, since both plans must decide alike on a replacement.
		positions = p.Opposite()
		if len(p.undecided()) > 0 {
			positions = matching.InOrder(len(p.haves))
		}
	}
	for position, j := range positions {
		switch i := p.LeftOf[j]; {
		case i != matching.None:
			parts = append(parts, p.graded(i, j))
		case p.at.kind.plans() && position < len(p.wants) && p.RightOf[position] == matching.None:
			parts = append(parts, p.at.part(tfvalue.Nth(position), tfvalue.Nth(j), opposite))
		default:
			parts = append(parts, p.at.part(tfvalue.Nth(position), tfvalue.Nth(j), unwanted))
		}
	}
	return parts
}

func isNone(index int) bool { return index == matching.None }

// rewritePlanned is [tfvalue.Rewrite] for a value that was planned from want. edit also gets the
// slot that a part has in want, which is its own except in a set. A part that has none stays.
func (s *spot) rewritePlanned(
	planned tftypes.Value, edit func(slot, wanted tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool),
) (tftypes.Value, bool) {
	var pairs *pairing
	if s.isSet() {
		pairs = s.as(configAndResult, equalValues).root(s.bare, s.want, planned).pairing()
	}
	return tfvalue.Rewrite(planned, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		switch {
		case pairs == nil && slot.Index < tfvalue.Size(s.want):
			return edit(slot, slot, part)
		case pairs != nil && pairs.LeftOf[slot.Index] != matching.None:
			return edit(slot, tfvalue.Nth(pairs.LeftOf[slot.Index]), part)
		}
		return part, false
	})
}

// PairConfigured pairs the configured elements of a set, on the left, with the planned
// or stored ones that could have come from them. No rule applies. An unknown in the
// configuration fits anything, as do a write-only attribute and a computed one that is
// left out. The cost is linear wherever the configured values tell the elements apart.
func PairConfigured(ctx context.Context, set *schematree.Node, configured, others tftypes.Value) *matching.Matching {
	n := tree{}.build(set)
	n.derive(ctx, false)
	s := &sides{ctx: ctx, kind: configAndResult, pairBy: equalValues}
	return s.root(n, n.reifyBlocks(configured), n.reifyBlocks(others)).pairing().Matching
}
