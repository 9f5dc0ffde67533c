package rules

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// The second plan has no unknown values, so it may align more than the first could. It may find
// that an element is another stored one, or that the update is quiet. A computed value is then
// its own element's stored one. So the first plan may know no other.

// unknowns says where a configuration has unknown values. It is nil if there are none.
type unknowns struct {
	root   *node
	config tftypes.Value
	found  map[*node]bool
}

func unknownsOf(root *node, config tftypes.Value) *unknowns {
	if config.IsFullyKnown() {
		return nil
	}
	return &unknowns{root, config, map[*node]bool{}}
}

// at reports whether an unknown at n in the plan may come from the configuration.
// The second plan may then have any value there, whether or not n is also computed.
func (u *unknowns) at(n *node) bool {
	if u == nil {
		return false
	}
	if _, asked := u.found[n]; !asked {
		u.found[n] = u.root.count(u.config, n, isUnknown) > 0
	}
	return u.found[n]
}

// within reports whether a value at n has an unknown that may come from the configuration.
func (u *unknowns) within(n *node, v tftypes.Value) bool {
	return u != nil && n.somewhere(v, func(at *node, part tftypes.Value) bool {
		return !part.IsKnown() && !at.WriteOnly && (!at.Computed || u.at(at))
	})
}

// undecided returns the elements of want that may get another partner, or another stored
// element opposite, once the unknown values are known.
func (p *pairing) undecided() map[int]bool {
	if p.contested != nil || p.at.unknowns == nil || !p.at.kind.plans() || p.inPlace {
		return p.contested
	}
	unknown := slices.DeleteFunc(matching.InOrder(len(p.wants)), func(i int) bool {
		return !p.at.unknowns.within(p.element, p.wants[i])
	})
	var claimed map[int]bool
	p.contested, claimed = p.rivals(unknown)
	// A set is sorted anew, so nothing says which of several elements without a partner lies where.
	reshuffled := p.at.isSet() && len(unknown) > 0 && max(len(p.FreeLefts()), len(p.FreeRights())) > 1
	for i, j := range p.RightOf {
		if (len(claimed) > 0 || reshuffled) && (j == matching.None || claimed[j]) {
			p.contested[i] = true
		}
	}
	return p.contested
}

// rivals returns those of the unknown elements that may turn out to be a stored one which does
// not lie opposite, and the stored ones that they may claim. Keys say so, which errs towards yes.
func (p *pairing) rivals(unknown []int) (rivals, claimed map[int]bool) {
	rivals, claimed = map[int]bool{}, map[int]bool{}
	opposite := p.Opposite()
	if p.at.ordered() {
		opposite = matching.InOrder(len(p.haves))
	}
	available := slices.DeleteFunc(matching.InOrder(len(p.haves)), p.taken)
	for _, g := range p.groups(unknown, nil, true) {
		k := p.keyer(slices.Concat(g.open, p.element.inexact, p.element.incidental))
		candidates, wanted := matching.Group(available, k.each(p.haves)), map[string]bool{}
		for _, i := range g.items {
			key := k.of(p.wants[i])
			found := candidates[key]
			lonely := len(found) == 1 && i < len(opposite) && opposite[i] == found[0] &&
				(p.LeftOf[found[0]] == i || p.LeftOf[found[0]] == matching.None)
			if keyed := len(p.at.keys) > 0 && p.RightOf[i] != matching.None; len(found) > 0 && !lonely && !keyed {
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

// taken reports whether no unknown element can come to claim a stored one. A configuration has no
// key twice, and a set no element. In a list, an element has the first claim to its own index.
func (p *pairing) taken(j int) bool {
	i := p.LeftOf[j]
	switch {
	case i == matching.None:
		return false
	case len(p.at.keys) > 0:
		return true
	case p.at.isSet():
		return p.wants[i].IsFullyKnown()
	}
	return i == j && p.spot(i, j).agrees(noRealEdit&^ignored, nil)
}

// hedged returns a plan in which each computed value is unknown of which the second plan may say otherwise.
func (p *plan) hedged(planned tftypes.Value) (tftypes.Value, bool) {
	mayAlignMore := func(n *node) bool {
		return n.needsBelow.any(beside) || (n.aligns && isUnknown(tfvalue.Child(p.arguments, n.Name)))
	}
	if p.unknowns == nil || !slices.ContainsFunc(p.schema.attributes, mayAlignMore) {
		return planned, false
	}
	return p.aligned.tree.withoutUnsure(p.arguments, planned, false)
}

// withoutUnsure keeps a computed value only if it is the stored one, in an element that is not undecided.
func (s *spot) withoutUnsure(config, planned tftypes.Value, undecided bool) (tftypes.Value, bool) {
	switch {
	case !planned.IsKnown():
		return planned, false
	case s.Computed && config.IsNull():
		// A stable value has been given its own element's, wherever that lies.
		sure := !undecided && (s.stable || tfvalue.Equal(planned, s.have))
		return either(!sure && !s.HasDefault(), tfvalue.Unknown(s.Raw), planned)
	case s.whole || !tfvalue.Present(config):
		return planned, false
	}
	var contested map[int]bool
	if s.unordered || (s.isSet() && s.active) {
		contested = s.pairing().undecided()
	}
	return s.rewritePlanned(planned, func(_, own tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		return s.facing(own).withoutUnsure(tfvalue.Part(config, own), part, undecided || contested[own.Index])
	})
}
