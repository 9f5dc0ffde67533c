package rules

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// The framework compares values exactly, and pairs elements by position. So it is never shown
// the prior state as it is stored, but aligned: in the spelling and order of what is wanted,
// wherever the two mean the same. Plan modifiers and Update then see only real differences, and
// each element lies opposite its own stored self.

// An alignment is the prior state as the framework is to see it.
type alignment struct {
	// respelled means what state does. value also lacks the values that come to count (revive.go).
	respelled, value tftypes.Value
	changed          bool
	revivals         []revival
	// report has the places that were respelled, and what is not sure about that.
	*report
}

// align returns the prior state of a call, aligned with a configuration or a plan.
func (r resource) align(c comparer, call *hook.Call, want tftypes.Value) alignment {
	c, state := c.quietly().in(aligning), call.State.Get()
	c.written = recallPositions(call.PriorPrivate.Get(writtenKey))
	if c.lenient && r.root.learns {
		c.memory = c.recall(r.root, call.PriorPrivate, state)
		c.trace(r.root, state, want)
	}
	merged := c.mergeObject(placeOf(r.root), want, state)
	a := alignment{respelled: merged.value, value: merged.value, changed: merged.changed, report: c.report}
	if r.root.looksAround {
		a.value, a.revivals = c.withoutRevived(placeOf(r.root), want, merged.value)
		a.changed = a.changed || len(a.revivals) > 0
	}
	return a
}

// hidesWriteOnly returns the top-level attributes in which a respelled value holds a configured
// write-only one. State does not have that, so nothing shows that the edit means nothing.
func (a alignment) hidesWriteOnly(root *node, config tftypes.Value) (names []string) {
	given := func(v tftypes.Value) bool { return !v.IsNull() }
	asked := map[*node]bool{}
	for _, k := range a.kept {
		if k.at.whole || asked[k.at.node] {
			continue
		}
		asked[k.at.node] = true
		for _, n := range k.at.find(func(below *node) bool { return below.WriteOnly }) {
			if root.has(config, n, given) {
				names = append(names, k.at.top().Name)
			}
		}
	}
	return names
}

// alignList is [comparer.mergeList] for aligning. What the API ignores in an element is left
// alone if the stored element at its index may be another one.
func (c comparer) alignList(at *place, wrote, got tftypes.Value) outcome {
	own, theirs := tfvalue.Elements(wrote), tfvalue.Elements(got)
	partners := matching.InOrder(len(own))
	if at.element.remembers && !c.agree(at, wrote, got) {
		sure := c
		sure.trial = len(at.keys) == 0
		pairs := sure.pair(at, at.element, own, theirs)
		partners = slices.Clone(pairs.RightOf)
		// Among elements that differ only in what the API ignores, an unknown may turn out to be any.
		for i, crowded := range c.unpairGuessed(at, pairs) {
			if crowded && c.holdsUnknownArgument(at.element, own[i]) {
				partners[i] = matching.None
			}
		}
	}
	result := outcome{value: got, agrees: len(own) == len(theirs)}
	elements := slices.Clone(theirs)
	for i := range min(len(own), len(theirs)) {
		elements[i] = result.absorb(c.forStranger(partners[i] != i).merge(at.part(tfvalue.Nth(i)), own[i], theirs[i]))
	}
	return built(result, elements)
}

// unpairGuessed is [pairing.dropGuessed] for aligning, where a guess would give an element
// another's computed values.
func (c comparer) unpairGuessed(at *place, pairs pairing) (crowded map[int]bool) {
	if len(at.keys) > 0 || c.lenient {
		return nil
	}
	pairs.ignore, pairs.verdicts = c.ignore, map[[2]int]bool{}
	return pairs.dropGuessed()
}

// forStranger returns c for two elements that lie opposite each other and may not be the same one.
func (c comparer) forStranger(stranger bool) comparer {
	c.heeds = c.heeds || (stranger && !c.lenient)
	return c
}

// alignUnordered puts each stored element at the index of its partner.
func (c comparer) alignUnordered(at *place, got tftypes.Value, pairs pairing) outcome {
	own, theirs := pairs.own, pairs.theirs
	if at.isSet() {
		c.unpairGuessed(at, pairs)
	}
	order := pairs.Opposite()
	if undecided := pairs.undecided(at, order); len(undecided) > 0 {
		// Both of Terraform's plans must decide alike on a replacement, so nothing moves yet.
		wanted := order
		order = matching.InOrder(len(theirs))
		for i := range own {
			if undecided[i] || (i < len(order) && wanted[i] != i) {
				c.report.undecided = append(c.report.undecided, undecidedAt{at.atElement(i, nil), undecided[i]})
			}
		}
	}
	labels := c.labels(at.node, own)
	result := outcome{value: got, agrees: len(own) == len(theirs) && len(pairs.FreeLefts()) == 0}
	elements := make([]tftypes.Value, len(order))
	for position, j := range order {
		i, stranger := pairs.LeftOf[j], false
		if i == matching.None && position < len(own) && pairs.RightOf[position] == matching.None {
			i, stranger = position, true // Plan modifiers compare these two, as they would in any spelling.
		}
		if elements[position] = theirs[j]; i != matching.None {
			elements[position] = result.absorb(c.forStranger(stranger).merge(at.atElement(i, labels), own[i], theirs[j]))
		}
	}
	// A set's order means nothing to Terraform, but plan modifiers get the prior element by position.
	if !slices.IsSorted(order) {
		c.note(at, "Unordered")
		c.report.moved, result.changed = true, true
	}
	if got.Type().Is(tftypes.Set{}) && result.changed && !tfvalue.Distinct(elements) {
		return disagreed(got)
	}
	return built(result, elements)
}

// alignIgnored returns the stored form of a wanted value that the API ignores.
func (c comparer) alignIgnored(at *place, wrote, got tftypes.Value) tftypes.Value {
	if at.whole || !tfvalue.Present(wrote) {
		return wrote
	}
	if tfvalue.Present(got) {
		got = c.mergeParts(at, wrote, got).value
	}
	wrote, _ = at.withDefaults(c.asConfigured(at.node, wrote))
	wrote, _ = c.propose(at.node, got, wrote)
	return wrote
}

// asConfigured returns v without write-only values, and without the unknowns that are computed.
func (c comparer) asConfigured(n *node, v tftypes.Value) tftypes.Value {
	if n.WriteOnly || (!v.IsKnown() && c.open(n, v)) {
		return tfvalue.Null(n.Raw)
	}
	v, _ = tfvalue.Rewrite(v, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		return c.asConfigured(n.child(slot), part), true
	})
	return v
}
