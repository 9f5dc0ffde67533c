package rules

import (
	"cmp"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// identify matches the configured elements of a list or set with the stored ones that are
// surely the same: by their keys, or else by all that is configured. A looser match would
// give an element its neighbour's id.
func (c comparer) identify(at *place, config, prior tftypes.Value) pairing {
	c = c.quietly().in(identifying)
	// A key that the API chooses may be missing from the configuration, and then fits any element.
	chosen := func(key string) bool {
		return at.element.attribute(key).Computed && at.element.attribute(key).fallback == nil
	}
	c.trial = len(at.keys) == 0 || slices.ContainsFunc(at.keys, chosen)
	pairs := c.pair(at, at.element, tfvalue.Elements(config), tfvalue.Elements(prior))
	if !c.trial || at.byIndex() {
		return pairs
	}
	if crowded := pairs.dropGuessed(); !at.isSet() {
		pairs.preferOwnIndex(crowded)
		pairs.dropContested()
	}
	return pairs
}

// dropGuessed is for elements that differ only in what the API ignores, as under CreateOnly.
// Where one of several such has been added or removed, only those values say which, so a pair
// must agree in them too. It returns the configured elements that are among such.
func (p pairing) dropGuessed() (crowded map[int]bool) {
	if len(p.element.find((*node).ignorable)) == 0 {
		return nil
	}
	ownKey, theirKey := p.keys(p.own, p.element.incidental), p.keys(p.theirs, p.element.incidental)
	added, removed := map[string][]int{}, map[string][]int{}
	for _, i := range p.FreeLefts() {
		added[ownKey(i)] = append(added[ownKey(i)], i)
	}
	for _, j := range p.FreeRights() {
		removed[theirKey(j)] = append(removed[theirKey(j)], j)
	}
	if len(added)+len(removed) == 0 {
		return nil
	}
	crowded = map[int]bool{}
	for i, j := range p.RightOf {
		if j == matching.None {
			continue
		}
		crowded[i] = slices.ContainsFunc(added[theirKey(j)], func(rival int) bool { return p.fits(rival, j) }) ||
			slices.ContainsFunc(removed[ownKey(i)], func(rival int) bool { return p.fits(i, rival) })
		if crowded[i] && !p.fitsFully(i, j) {
			p.RightOf[i], p.LeftOf[j] = matching.None, matching.None
		}
	}
	return crowded
}

func (p pairing) fitsFully(i, j int) bool {
	p.heeds = true
	return p.agree(p.element, p.own[i], p.theirs[j])
}

// preferOwnIndex tells apart the elements of a list that are configured alike: each is
// the stored one at its own index, if that fits.
func (p pairing) preferOwnIndex(crowded map[int]bool) {
	for i := range min(len(p.own), len(p.theirs)) {
		holder, partner := p.LeftOf[i], p.RightOf[i]
		if holder == i || !p.fits(i, i) || (holder != matching.None && !p.alike(holder, i)) {
			continue
		}
		// The index does not outweigh a pair that dropGuessed has left, or that the second plan may find.
		surer := crowded[holder] || (crowded[i] && partner != matching.None)
		undecided := holder == matching.None && partner == matching.None && !p.own[i].IsFullyKnown()
		if undecided || (surer && !p.fitsFully(i, i)) {
			continue
		}
		p.RightOf[i], p.LeftOf[i] = i, i
		if holder != matching.None {
			p.RightOf[holder] = partner
		}
		if partner != matching.None {
			p.LeftOf[partner] = holder
		}
	}
}

func (p pairing) alike(i, k int) bool {
	return p.agree(p.element, p.own[i], p.own[k]) && p.agree(p.element, p.own[k], p.own[i])
}

// dropContested unpairs each element that has moved, if one that is not yet known may turn
// out the same and take its partner. Terraform's second plan could not keep that promise.
func (p pairing) dropContested() {
	p.comparer = p.in(foreseeing)
	unknown := slices.DeleteFunc(p.FreeLefts(), func(i int) bool { return p.own[i].IsFullyKnown() })
	for _, s := range p.shapes(unknown) {
		unsure := slices.Concat(s.open, p.element.loose)
		ownKey, theirKey := p.keys(p.own, unsure), p.keys(p.theirs, unsure)
		first, rivals := map[string]int{}, map[int]string{}
		for _, rival := range slices.Backward(s.items) {
			rivals[rival] = ownKey(rival)
			first[rivals[rival]] = rival
		}
		for i, j := range p.RightOf {
			if j == matching.None || j == i {
				continue
			}
			// The one at the partner's own index has the first claim, and then the earliest.
			key := theirKey(j)
			if rival, found := first[key]; found && (rival < i || rivals[j] == key) {
				p.RightOf[i], p.LeftOf[j] = matching.None, matching.None
			}
		}
	}
}

// effective returns the attribute's Default in place of a configured null, where c needs that.
func (c comparer) effective(n *node, wrote tftypes.Value) tftypes.Value {
	if c.mode.fillsDefaults() && n.fallback != nil && wrote.IsNull() {
		return *n.fallback
	}
	return wrote
}

// sides is one place in an update.
type sides struct {
	// value is planned or applied. earlier is the same in an earlier pass, if there was one.
	prior, config, value, earlier tftypes.Value
	// address is that of prior, where a node [node.keeps].
	address string
}

// An edit returns the value to put at a place and true, or false to leave it.
type edit func(*place, sides) (tftypes.Value, bool)

// rewriteStored returns s.value with what edit makes of each place that the prior state
// has too. An element is found there wherever it has moved, and a new one is left alone.
// It goes only where a node [node.holds], and on below the value that edit returns.
func (c comparer) rewriteStored(at *place, s sides, edit edit) (tftypes.Value, bool) {
	if !at.holds {
		return s.value, false
	}
	at.wrote, at.got = s.earlier, s.prior
	value, changed := edit(at, s)
	if !changed {
		value = s.value
	}
	if !at.Nested() || !tfvalue.Present(s.prior) || !s.config.IsKnown() {
		return value, changed
	}
	whole := value
	removed := at.Optional && at.holdsConfigured(s.prior)
	if !value.IsKnown() && len(at.attributes) > 0 && !removed {
		// Terraform accepts a computed object as an object of unknowns, of which some are then known.
		whole = tftypes.NewValue(at.Raw, unknownAttributes(at.node))
	}
	origin := c.origins(at, s.prior, s.config, whole)
	whole, below := tfvalue.Rewrite(whole, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		inPrior, inConfig, found := origin(slot)
		if !found {
			return part, false
		}
		below, next := at.part(slot), sides{
			prior: tfvalue.Part(s.prior, inPrior), config: tfvalue.Part(s.config, inConfig),
			value: part, earlier: tfvalue.Part(s.earlier, slot),
		}
		if below.keeps {
			next.address = c.address(at.node, cmp.Or(s.address, "$"), inPrior, next.prior)
		}
		return c.rewriteStored(below, next, edit)
	})
	if !below {
		return value, changed
	}
	return whole, true
}

func unknownAttributes(object *node) map[string]tftypes.Value {
	unknowns := map[string]tftypes.Value{}
	for _, attribute := range object.attributes {
		unknowns[attribute.Name] = tfvalue.Unknown(attribute.Raw)
	}
	return unknowns
}

// A locator gives the slots in the prior state and the configuration for a slot of a value.
type locator func(tfvalue.Slot) (inPrior, inConfig tfvalue.Slot, found bool)

// sameSlot is the locator for parts that cannot move.
func sameSlot(slot tfvalue.Slot) (inPrior, inConfig tfvalue.Slot, found bool) {
	return slot, slot, true
}

func (c comparer) origins(at *place, prior, config, value tftypes.Value) locator {
	if len(at.attributes) > 0 {
		return sameSlot
	}
	if at.Raw.Is(tftypes.Map{}) {
		priors, storedAs := tfvalue.Entries(prior), map[string]string{}
		for stored, key := range c.quietly().in(identifying).keySpellings(at, tfvalue.Entries(value), priors) {
			storedAs[key] = stored
		}
		return func(slot tfvalue.Slot) (tfvalue.Slot, tfvalue.Slot, bool) {
			stored := cmp.Or(storedAs[slot.Name], slot.Name)
			_, found := priors[stored]
			return tfvalue.Named(stored), slot, found
		}
	}
	literal := c.quietly().in(foreseeing)
	literal.trial = true
	values, configOf := tfvalue.Elements(value), matching.InOrder(size(value))
	var priorOf []int
	if config.IsNull() { // The whole collection is computed, so it is matched as in a read.
		read := c.quietly().in(accepting)
		read.trial = len(at.keys) == 0
		priorOf = read.pair(at, at.element, tfvalue.Elements(prior), values).LeftOf
	} else if priorOf = c.identify(at, config, prior).RightOf; at.isSet() {
		configOf = literal.pair(at, at.bare.element, tfvalue.Elements(config), values).LeftOf
	}
	if c.phase.wrote() {
		c.identifyAnswered(at, tfvalue.Elements(prior), values, configOf, priorOf)
	}
	return func(slot tfvalue.Slot) (tfvalue.Slot, tfvalue.Slot, bool) {
		i := configOf[slot.Index]
		if i == matching.None || i >= len(priorOf) || priorOf[i] == matching.None {
			return slot, slot, false
		}
		return tfvalue.Nth(priorOf[i]), tfvalue.Nth(i), true
	}
}

// identifyAnswered adds to priorOf the elements that the answer to a write shows to be stored ones,
// as a read would. A plan cannot be so sure of one whose password is edited, or whose key the API chooses.
func (c comparer) identifyAnswered(at *place, priors, values []tftypes.Value, configOf, priorOf []int) {
	taken := map[int]bool{}
	for _, j := range priorOf {
		taken[j] = true
	}
	var stored, answered []tftypes.Value
	var inPrior, inConfig []int
	for j, element := range priors {
		if !taken[j] {
			stored, inPrior = append(stored, element), append(inPrior, j)
		}
	}
	for k, i := range configOf {
		if i != matching.None && i < len(priorOf) && priorOf[i] == matching.None {
			answered, inConfig = append(answered, values[k]), append(inConfig, i)
		}
	}
	for k, j := range c.rehearsing().pair(at, at.element, stored, answered).LeftOf {
		if j != matching.None {
			priorOf[inConfig[k]] = inPrior[j]
		}
	}
}
