package linear

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Terraform has paired the elements to make its proposal, but does not tell the provider how.
// Package core cannot repeat that here: defaults and plan modifiers have changed the elements since.

// An opening reports whether a part of a pattern stands for any value. A pattern is an
// element as it was configured or written, and its partner is what became of it.
type opening func(*node, tftypes.Value) bool

// leftToProvider is the opening of a configuration.
func leftToProvider(n *node, v tftypes.Value) bool { return v.IsNull() && (n.Computed || n.WriteOnly) }

// fits reports whether v is the pattern, but for the parts that are open.
func (open opening) fits(n *node, pattern, v tftypes.Value) bool {
	switch {
	// A leaf, or a value without parts on either side, is compared whole.
	case n == nil || (n.element == nil && len(n.attributes) == 0) || !tfvalue.Present(pattern) || !tfvalue.Present(v):
		return (n != nil && open(n, pattern)) || core.Same(pattern, v)
	case open(n, pattern):
		return true
	case len(tfvalue.Elements(pattern)) != len(tfvalue.Elements(v)),
		len(tfvalue.Entries(pattern)) != len(tfvalue.Entries(v)):
		return false
	case n.isSet():
		return len(open.pair(n.element, tfvalue.Elements(pattern), tfvalue.Elements(v)).FreeLefts()) == 0
	}
	for slot, part := range tfvalue.Parts(pattern) {
		if !open.fits(n.part(slot), part, tfvalue.Part(v, slot)) {
			return false
		}
	}
	return true
}

// pair pairs as many patterns as it can with values that they fit.
func (open opening) pair(n *node, patterns, values []tftypes.Value) *matching.Matching {
	p := newPairing(n, patterns, values)
	p.byKeys(open, func(pattern, v int) bool { return open.fits(n, patterns[pattern], values[v]) })
	return p.Matching
}

// A pairing has patterns on the left, and values on the right.
type pairing struct {
	*matching.Matching
	node             *node
	patterns, values []tftypes.Value
}

// newPairing starts with the pairs that are identical, which in most requests is nearly all.
func newPairing(n *node, patterns, values []tftypes.Value) pairing {
	p := pairing{matching.New(len(patterns), len(values)), n, patterns, values}
	p.Greedy(matching.InOrder(len(patterns)), keys(n, patterns, nil), keys(n, values, nil),
		func(_, _ int) bool { return true })
	return p
}

// Each group of patterns costs one key for each value, so their number is limited.
const maxGroups = 32

// byKeys adds the pairs that fit. A key leaves out what is open, so patterns are grouped
// by that. Else, where every attribute is open in some pattern, no key would be left.
func (p pairing) byKeys(open opening, fits matching.Fits) {
	if p.Done() {
		return
	}
	type group struct {
		open     map[*node]bool
		patterns []int
	}
	// anywhere also counts the patterns that are paired, since Augment may move those.
	anywhere, groups := map[*node]bool{}, map[string]*group{}
	for i, pattern := range p.patterns {
		found := map[*node]bool{}
		open.collect(p.node, pattern, found)
		maps.Copy(anywhere, found)
		if p.RightOf[i] == matching.None {
			name := nameOf(found)
			groups[name] = cmp.Or(groups[name], &group{open: found})
			groups[name].patterns = append(groups[name].patterns, i)
		}
	}
	// The most exact patterns choose first.
	names := slices.SortedFunc(maps.Keys(groups), func(a, b string) int {
		return cmp.Or(cmp.Compare(len(groups[a].open), len(groups[b].open)), cmp.Compare(a, b))
	})
	for _, name := range names[:min(len(names), maxGroups)] {
		g := groups[name]
		p.Greedy(g.patterns, keys(p.node, p.patterns, g.open), keys(p.node, p.values, g.open), fits)
	}
	// Any groups that are left share one weaker key. A pattern with much open may have taken the
	// only value that fits another, which Augment puts right.
	left, right := keys(p.node, p.patterns, anywhere), keys(p.node, p.values, anywhere)
	p.Greedy(p.FreeLefts(), left, right, fits)
	p.Augment(left, right, fits)
}

// nameOf returns text that tells one choice of nodes from any other.
func nameOf(nodes map[*node]bool) string {
	var names []string
	for n := range nodes {
		names = append(names, n.name)
	}
	return tfvalue.JoinSorted(names)
}

// collect adds the nodes that are open anywhere in a pattern.
func (open opening) collect(n *node, pattern tftypes.Value, found map[*node]bool) {
	if n == nil {
		return
	}
	if open(n, pattern) {
		found[n] = true
		return
	}
	for slot, part := range tfvalue.Parts(pattern) {
		open.collect(n.part(slot), part, found)
	}
}

// keys returns the key of each value by its index.
func keys(n *node, values []tftypes.Value, without map[*node]bool) matching.Key {
	return func(i int) string { return key(n, values[i], without) }
}

// key is [tfvalue.Key] without the parts at some nodes.
func key(n *node, v tftypes.Value, without map[*node]bool) string {
	if without[n] {
		return ""
	}
	if len(without) == 0 || n == nil || !tfvalue.Present(v) || (n.element == nil && len(n.attributes) == 0) {
		return tfvalue.Key(v)
	}
	var parts []string
	for slot, part := range tfvalue.Parts(v) {
		parts = append(parts, tfvalue.Join(slot.Name, key(n.part(slot), part, without)))
	}
	// An object's attributes come in no order, and a set's order means nothing.
	if _, ordered := n.Raw.(tftypes.List); ordered {
		return tfvalue.Join(parts...)
	}
	return tfvalue.JoinSorted(parts)
}

// configured returns a func that gives the configuration of each part of a planned value.
// An element of a set has no address, so it is paired with the one that it came from.
// One that fits none, as after a plan modifier's edit, gets the next that is left over.
func configured(n *node, config, planned tftypes.Value) func(tfvalue.Slot) (part tftypes.Value, paired bool) {
	elements := tfvalue.Elements(config)
	if !n.isSet() || len(elements) == 0 {
		return func(slot tfvalue.Slot) (tftypes.Value, bool) { return tfvalue.Part(config, slot), true }
	}
	pairs := opening(leftToProvider).pair(n.element, elements, tfvalue.Elements(planned))
	partners, spare := slices.Clone(pairs.LeftOf), pairs.FreeLefts()
	for i, free := range pairs.FreeRights() {
		partners[free] = len(elements) // Past the end, where the configuration is null.
		if i < len(spare) {
			partners[free] = spare[i]
		}
	}
	return func(slot tfvalue.Slot) (tftypes.Value, bool) {
		return tfvalue.Part(config, tfvalue.Nth(partners[slot.Index])), pairs.LeftOf[slot.Index] != matching.None
	}
}
