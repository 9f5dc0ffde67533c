package rules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// pair matches the elements of a collection one to one: first those that are
// identical, then those that agree, and last those that are the same element
// with other contents.
func (c comparer) pair(at *place, element *node, own, theirs []tftypes.Value) *matching.Matching {
	p := pairing{c, matching.New(len(own), len(theirs)), at.at(element, -1, ""), own, theirs}
	p.trial = true
	p.pairs.Greedy(p.pairs.FreeLefts(), exactKey(own), exactKey(theirs), always)
	p.pairAgreeing()
	if len(element.incidental) > 0 && !c.trial {
		p.pairs.Freeze()
		p.ignore = slices.Concat(c.ignore, element.incidental)
		p.pairAgreeing()
	}
	if p.pairs.Exhausted() {
		c.report.warn(at, "Too Many Elements to Match", "The elements of %s could not all be matched in %d comparisons, so the rest are treated as different.\n\n"+
			"Report this to the provider's developers: the elements need a key that tells them apart under a symmetric rule.", matching.Budget)
	}
	if c.phase.wrote() && !c.trial && p.collapsed() {
		c.report.warn(at, "Elements Mean the Same", "Two elements of %s differ only in spelling, and the API kept one of them.\n\n"+
			"Remove the duplicate from the configuration.")
	}
	return p.pairs
}

type pairing struct {
	comparer
	pairs       *matching.Matching
	element     *place
	own, theirs []tftypes.Value
}

// pairAgreeing finds candidates by keys that leave out what the user's element
// leaves open, such as an id that is not yet known. Keys of a second, coarser
// kind also leave out what only a comparison can judge.
func (p pairing) pairAgreeing() {
	if p.pairs.Done() {
		return
	}
	fits := func(i, j int) bool { return p.merge(p.element, p.own[i], p.theirs[j]).agrees }
	for _, s := range p.shapes(p.pairs.FreeLefts()) {
		confirm := fits
		if len(s.open)+len(p.element.loose) == 0 {
			confirm = always // These keys leave nothing out, and the pair is compared when it is merged.
		}
		p.pairs.Greedy(s.items, p.keys(p.own, s.open), p.keys(p.theirs, s.open), confirm)
	}
	if p.pairs.Done() {
		return
	}
	coarse := slices.Clone(p.element.loose)
	for _, element := range p.own {
		coarse = p.openNodes(coarse, p.element.node, element)
	}
	if len(coarse) > 0 {
		ownKeys, theirKeys := p.keys(p.own, coarse), p.keys(p.theirs, coarse)
		p.pairs.Greedy(p.pairs.FreeLefts(), ownKeys, theirKeys, fits)
		p.pairs.Augment(ownKeys, theirKeys, fits)
	}
}

// shape is a group of the user's elements that leave the same nodes open.
type shape struct {
	open  mask
	items []int
}

// shapes returns the most particular groups first, which have the fewest choices.
func (p pairing) shapes(items []int) []*shape {
	byName := map[string]*shape{}
	for _, i := range items {
		open := p.openNodes(nil, p.element.node, p.own[i])
		ids := make([]int, len(open))
		for k, n := range open {
			ids[k] = n.id
		}
		slices.Sort(ids)
		name := fmt.Sprint(ids)
		if byName[name] == nil {
			byName[name] = &shape{open: open}
		}
		byName[name].items = append(byName[name].items, i)
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b *shape) int {
		return cmp.Or(cmp.Compare(len(a.open), len(b.open)), cmp.Compare(a.items[0], b.items[0]))
	})
}

// openNodes adds to found each node that wrote leaves open somewhere.
func (c comparer) openNodes(found mask, n *node, wrote tftypes.Value) mask {
	switch {
	case found.has(n) || c.ignore.has(n):
	case c.open(n, wrote):
		found = append(found, n)
	case len(n.attributes) > 0 && tfvalue.Present(wrote):
		parts := tfvalue.Entries(wrote)
		for _, attribute := range n.attributes {
			found = c.openNodes(found, attribute, parts[attribute.Name])
		}
	case n.element != nil:
		for _, element := range tfvalue.Elements(wrote) {
			found = c.openNodes(found, n.element, element)
		}
		for _, entry := range tfvalue.Entries(wrote) {
			found = c.openNodes(found, n.element, entry)
		}
	}
	return found
}

// collapsed reports whether an element went missing that means the same as one that did not.
func (p pairing) collapsed() bool {
	missing := p.pairs.FreeLefts()
	if len(missing) == 0 {
		return false
	}
	key, kept := p.keys(p.own, p.element.incidental), map[string]bool{}
	for i, j := range p.pairs.RightOf {
		if j != matching.None {
			kept[key(i)] = true
		}
	}
	return slices.ContainsFunc(missing, func(i int) bool { return kept[key(i)] })
}

func always(int, int) bool { return true }

func exactKey(values []tftypes.Value) matching.Key {
	return func(i int) string { return tfvalue.Key(values[i]) }
}

func (p pairing) keys(values []tftypes.Value, without mask) matching.Key {
	without = slices.Concat(without, p.ignore)
	return func(i int) string { return p.key(p.element.node, values[i], without) }
}
