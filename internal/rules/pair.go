package rules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// pair matches the elements of a collection one to one: first those that are
// identical, then those that agree, and last those that are the same element
// with other contents.
func (c comparer) pair(at *place, element *node, own, theirs []tftypes.Value) pairing {
	p := pairing{
		comparer: c, Matching: matching.New(len(own), len(theirs)),
		element: at.at(element, tfvalue.Named(""), ""), own: own, theirs: theirs, verdicts: map[[2]int]bool{},
	}
	p.trial = true
	if at.byIndex() {
		p.Greedy(p.FreeLefts(), strconv.Itoa, strconv.Itoa, always)
	} else if len(own) == 1 && len(theirs) == 1 {
		// Keys would cost as much as the comparison, and again at each level below.
		p.Greedy(p.FreeLefts(), noKey, noKey, p.fits)
	} else {
		p.keepOwnIndex()
		p.Greedy(p.FreeLefts(), exactKey(own), exactKey(theirs), always)
		p.pairAgreeing()
	}
	pairRestWithout := func(nodes mask) {
		p.Freeze()
		p.ignore, p.verdicts = slices.Concat(c.ignore, nodes), map[[2]int]bool{}
		p.pairAgreeing()
	}
	if len(element.incidental) > 0 && !c.trial {
		pairRestWithout(element.incidental)
	}
	if c.lenient && !c.trial && !p.Done() && element.Holds(guarded) {
		// State may be in the API's order. Of the rest, those go together that force no replacement.
		pairRestWithout(element.unguarded())
	}
	if p.Exhausted() {
		c.report.warn(at, "Too Many Elements to Match", "The elements of %s could not all be matched in %d "+
			"comparisons, so the rest are treated as different.\n\nReport this to the provider's developers: "+
			"the elements need a key that tells them apart under a symmetric rule.", matching.Budget)
	}
	if c.phase.wrote() && !c.trial && p.collapsed() {
		c.report.warn(at, "Elements Mean the Same", "Two elements of %s differ only in spelling, "+
			"and the API kept one of them.\n\nRemove the duplicate from the configuration.")
	}
	return p
}

// guarded reports whether n can be configured and has plan modifiers, which may ask for a replacement.
func guarded(n *schematree.Node) bool {
	return n.Kind != schematree.Object && (!n.Computed || n.Optional) && n.HasPlanModifiers()
}

// unguarded returns the outermost nodes below n that neither are guarded nor hold one that is.
func (n *node) unguarded() (found mask) {
	for child := range n.children() {
		if !child.Holds(guarded) {
			found = append(found, child)
		} else if !guarded(child.Node) {
			found = append(found, child.unguarded()...)
		}
	}
	return found
}

// pairing matches own, on the left, with theirs.
type pairing struct {
	comparer
	*matching.Matching
	element     *place
	own, theirs []tftypes.Value
	// verdicts keeps two elements from being compared twice. In nested collections, the
	// time would otherwise double with each level.
	verdicts map[[2]int]bool
}

func (p pairing) fits(i, j int) bool {
	verdict, compared := p.verdicts[[2]int{i, j}]
	if !compared {
		verdict = p.merge(p.element, p.own[i], p.theirs[j]).agrees
		if verdict || p.element.matches {
			p.verdicts[[2]int{i, j}] = verdict
		}
	}
	return verdict
}

// allAgree reports whether each of own has a partner that agrees with it.
func (p pairing) allAgree() bool {
	for i, j := range p.RightOf {
		if j == matching.None || !p.fits(i, j) {
			return false
		}
	}
	return true
}

// keepOwnIndex gives an element that is being aligned the first claim to the stored one at its
// own index, so that elements which are configured alike stay where they are.
func (p pairing) keepOwnIndex() {
	if p.mode != aligning || p.element.whole || p.element.matches {
		return
	}
	p.Greedy(p.FreeLefts(), strconv.Itoa, strconv.Itoa, p.fitsFully)
}

// pairAgreeing finds candidates by keys that leave out what the user's element
// leaves open, such as an id that is not yet known. Keys of a second, coarser
// kind also leave out what only a comparison can judge.
func (p pairing) pairAgreeing() {
	if p.Done() {
		return
	}
	fits := p.fits
	for _, s := range p.shapes(p.FreeLefts()) {
		confirm := fits
		if len(s.open)+len(p.element.loose) == 0 && !p.element.looksAround {
			confirm = always // These keys leave nothing out, and the pair is compared when it is merged.
		}
		p.Greedy(s.items, p.keys(p.own, s.open), p.keys(p.theirs, s.open), confirm)
	}
	if p.Done() {
		return
	}
	unkeyed := slices.DeleteFunc(slices.Clone(p.element.loose), func(n *node) bool { return n.answerKey != nil })
	for _, element := range p.own {
		unkeyed = p.openNodes(unkeyed, p.element.node, element)
	}
	if len(unkeyed)+len(p.element.loose) > 0 {
		p.coarse = true
		ownKeys, theirKeys := p.keys(p.own, unkeyed), p.keys(p.theirs, unkeyed)
		p.Greedy(p.FreeLefts(), ownKeys, theirKeys, fits)
		p.Augment(ownKeys, theirKeys, fits)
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
	default:
		for slot, part := range tfvalue.Parts(wrote) {
			found = c.openNodes(found, n.child(slot), part)
		}
	}
	return found
}

// collapsed reports whether an element went missing that means the same as one that did not.
func (p pairing) collapsed() bool {
	missing := p.FreeLefts()
	if len(missing) == 0 {
		return false
	}
	key, kept := p.keys(p.own, p.element.incidental), map[string]bool{}
	for i, j := range p.RightOf {
		if j != matching.None {
			kept[key(i)] = true
		}
	}
	return slices.ContainsFunc(missing, func(i int) bool { return kept[key(i)] })
}

func always(int, int) bool { return true }
func noKey(int) string     { return "" }

func exactKey(values []tftypes.Value) matching.Key {
	return func(i int) string { return tfvalue.Key(values[i]) }
}

func (p pairing) keys(values []tftypes.Value, without mask) matching.Key {
	without = slices.Concat(without, p.ignore)
	return func(i int) string { return p.key(p.element.node, values[i], without) }
}
