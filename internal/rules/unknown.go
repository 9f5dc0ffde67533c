package rules

import (
	"cmp"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// The second plan has no unknown values, so it may align more than the first could. It may find
// that an element is another stored one, or that the update is quiet. A computed value is then
// its own element's stored one. So the first plan may know no other.

// unknownArgument reports whether an unknown at n in the plan may come from the configuration.
// The second plan may then have any value there, whether or not n is also computed.
func (c comparer) unknownArgument(n *node) bool {
	if c.unknowns == nil {
		return false
	}
	if _, asked := c.unknowns[n]; !asked {
		root := n.tree[n.Lineage()[0].Parent]
		c.unknowns[n] = root.has(c.config, n, func(v tftypes.Value) bool { return !v.IsFullyKnown() })
	}
	return c.unknowns[n]
}

// holdsUnknownArgument reports whether v has an unknown that may come from the configuration.
func (c comparer) holdsUnknownArgument(n *node, v tftypes.Value) bool {
	for slot, part := range tfvalue.Parts(v) {
		if c.holdsUnknownArgument(n.child(slot), part) {
			return true
		}
	}
	return !v.IsKnown() && !n.WriteOnly && (!n.Computed || c.unknownArgument(n))
}

// An undecidedAt is an element whose stored one the second plan may put elsewhere.
type undecidedAt struct {
	at *place
	// contested says that it may even be another stored element.
	contested bool
}

// undecided returns the elements of own that may get another partner, or another stored
// element opposite, once the unknown values are known. order is what lies opposite now.
func (p pairing) undecided(at *place, order []int) map[int]bool {
	if p.unknowns == nil {
		return nil
	}
	var unknown []int
	for i, element := range p.own {
		if p.holdsUnknownArgument(p.element.node, element) {
			unknown = append(unknown, i)
		}
	}
	rivals, claimed := p.rivals(at, unknown, order)
	// A set is sorted anew, so nothing says which of several elements without a partner lies where.
	reshuffled := at.isSet() && len(unknown) > 0 && max(len(p.FreeLefts()), len(p.FreeRights())) > 1
	if len(rivals) == 0 && !reshuffled {
		return nil
	}
	for i, j := range p.RightOf {
		if j == matching.None || claimed[j] {
			rivals[i] = true
		}
	}
	return rivals
}

// rivals returns those of the unknown elements that may turn out to be a stored one which does
// not lie opposite, and the stored ones that they may claim. Keys say so, which errs towards yes.
func (p pairing) rivals(at *place, unknown, order []int) (rivals, claimed map[int]bool) {
	rivals, claimed = map[int]bool{}, map[int]bool{}
	taken := func(j int) bool {
		i := p.LeftOf[j]
		if i == matching.None {
			return false
		}
		// A configuration has no key twice. Without keys, an element has the first claim to its own index.
		return len(at.keys) > 0 || at.isSet() && p.own[i].IsFullyKnown() || (i == j && p.fitsFully(i, j))
	}
	p.comparer = p.in(foreseeing)
	shapes := p.shapes(unknown)
	p.comparer = p.in(aligning)
	for _, s := range shapes {
		unsure := slices.Concat(s.open, p.element.loose, p.element.incidental)
		ownKey, theirKey := p.keys(p.own, unsure), p.keys(p.theirs, unsure)
		candidates, wanted := map[string][]int{}, map[string]bool{}
		for j := range p.theirs {
			if !taken(j) {
				candidates[theirKey(j)] = append(candidates[theirKey(j)], j)
			}
		}
		for _, i := range s.items {
			if len(at.keys) > 0 && p.RightOf[i] != matching.None {
				continue
			}
			key := ownKey(i)
			found := candidates[key]
			if len(found) > 1 || (len(found) == 1 && (i >= len(order) || order[i] != found[0])) {
				rivals[i], wanted[key] = true, true
			}
		}
		for key := range wanted {
			for _, j := range candidates[key] {
				claimed[j] = true
			}
		}
	}
	return rivals, claimed
}

// A risk says what the second plan may find of one place. It has the places below by their slots.
type risk struct {
	undecided, contested bool
	below                map[tfvalue.Slot]*risk
}

func (r *risk) reach(at *place) *risk {
	if at.parent == nil {
		return r
	}
	above := r.reach(at.parent)
	if above.below[at.slot] == nil {
		above.below[at.slot] = &risk{below: map[tfvalue.Slot]*risk{}}
	}
	return above.below[at.slot]
}

func (r risk) part(slot tfvalue.Slot) risk {
	own := *cmp.Or(r.below[slot], &risk{})
	return risk{r.undecided || own.undecided, r.contested || own.contested, own.below}
}

// hedge makes unknown each computed value of which the second plan may say otherwise.
func (p *plan) hedge() {
	mayAlignMore := slices.ContainsFunc(p.root.attributes, func(n *node) bool {
		return n.looksAround || (n.aligns && !tfvalue.Child(p.arguments, n.Name).IsFullyKnown())
	})
	if p.unknowns == nil || !mayAlignMore {
		return
	}
	risks := &risk{below: map[tfvalue.Slot]*risk{}}
	for _, element := range p.aligned.undecided {
		found := risks.reach(element.at)
		found.undecided, found.contested = true, element.contested
	}
	s := sides{prior: p.call.Prior.Get(), config: p.arguments, value: p.call.Result.Get()}
	if hedged, changed := p.quietly().withoutUnsure(p.root, s, *risks); changed {
		p.call.Result.Set(hedged)
	}
}

func (c comparer) withoutUnsure(n *node, s sides, r risk) (tftypes.Value, bool) {
	switch {
	case !s.value.IsKnown():
		return s.value, false
	case n.Computed && s.config.IsNull():
		sure := !r.undecided && tfvalue.Equal(s.value, s.prior)
		if n.stable {
			// It has been given its own element's value, wherever that lies.
			sure = !r.contested
		}
		return either(!sure && !n.HasDefault(), tfvalue.Unknown(n.Raw), s.value)
	case n.whole || !tfvalue.Present(s.config):
		return s.value, false
	}
	c.trial = true
	inConfig := c.in(foreseeing).partners(placeOf(n.bare), s.config, s.value)
	inPrior := c.in(planning).partners(placeOf(n.bare), s.config, s.prior)
	configured := map[tfvalue.Slot]tfvalue.Slot{}
	for slot := range tfvalue.Parts(s.config) {
		configured[inConfig(slot)] = slot
	}
	return tfvalue.Rewrite(s.value, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		own, found := configured[slot]
		if !found {
			return part, false
		}
		stored := tfvalue.Part(s.prior, inPrior(own))
		if stored.IsNull() {
			stored = tfvalue.Part(s.prior, own)
		}
		return c.withoutUnsure(n.child(slot), sides{prior: stored, config: tfvalue.Part(s.config, own), value: part},
			r.part(own))
	})
}
