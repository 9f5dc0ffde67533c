package rules

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// settle returns config in prior's spelling, wherever the two are equal and
// Terraform would accept that in a plan, and reports whether that changed it.
//
// A place below at is named by its slot in prior, since only prior is the same in
// both of Terraform's plans.
func (c comparer) settle(at *place, prior, config tftypes.Value) (tftypes.Value, bool) {
	switch {
	case !at.active || at.WriteOnly:
		return config, false
	case c.mayKeepPrior(at, prior, config):
		if !tfvalue.Equal(prior, config) && c.settlesWhole(at, prior, config) {
			return prior, true
		}
		return config, false
	case !tfvalue.Present(prior) || !tfvalue.Present(config):
		return config, false
	}
	if at.whole && at.Parent != nil {
		if tfvalue.Equal(prior, config) {
			return config, false
		}
		if valid(at.node, prior, config, prior) && c.settlesWhole(at, prior, config) {
			return prior, true
		}
	}
	at.wrote, at.got, at.settling = config, prior, true
	switch {
	case !at.Nested():
		return config, false
	case at.isSet():
		return c.settleSet(at, prior, config)
	case at.ignoreReorder:
		return c.settleOrder(at, prior, config)
	}
	settlePart := c.partSettler(at)
	return tfvalue.Rewrite(config, func(slot tfvalue.Slot, _ tftypes.Value) (tftypes.Value, bool) {
		return settlePart(slot, slot)
	})
}

// settlesWhole reports whether prior can stand for all of v, and records that.
func (c comparer) settlesWhole(at *place, prior, v tftypes.Value) bool {
	if !c.ledger.allows(at) {
		return false
	}
	kept := len(c.report.kept)
	// Other resources may refer to what is configured, and would fail on a null.
	if merged := c.merge(at, v, prior); !merged.agrees || merged.nulled {
		c.report.kept = c.report.kept[:kept]
		return false
	}
	c.ledger.record(at, nil)
	return true
}

// checkpoint returns a func that takes back what is logged and recorded from now on.
func (c comparer) checkpoint() (undo func()) {
	kept, moves := len(c.report.kept), len(c.ledger.moves)
	return func() { c.report.kept, c.ledger.moves = c.report.kept[:kept], c.ledger.moves[:moves] }
}

// partSettler returns a func that settles a configured part of at against the prior one
// in the slot that it is to take, which is how Terraform pairs them. Where elements can
// move, one takes nothing from another element that had that slot.
func (c comparer) partSettler(at *place) func(from, to tfvalue.Slot) (tftypes.Value, bool) {
	config, prior := at.wrote, at.got
	var identities []int
	if at.remembers && at.Raw.Is(tftypes.List{}) {
		identities = c.identify(at, config, prior).RightOf
	}
	return func(from, to tfvalue.Slot) (tftypes.Value, bool) {
		part, stored := tfvalue.Part(config, from), tfvalue.Part(prior, to)
		switch {
		case identities != nil && identities[from.Index] != to.Index:
		case identities == nil && at.unordered && !c.sameElement(at.part(to), part, stored):
		default:
			return c.settle(at.part(to), stored, part)
		}
		return part, false
	}
}

// sameElement reports whether two elements agree in their keys.
func (c comparer) sameElement(at *place, wrote, got tftypes.Value) bool {
	c.ignore = at.incidental
	return c.agree(at, wrote, got)
}

// settleOrder settles a nested list under IgnoreReorder.
func (c comparer) settleOrder(at *place, prior, config tftypes.Value) (tftypes.Value, bool) {
	settlePart, order := c.partSettler(at), c.priorOrder(at, prior, config)
	moves := func(i int) bool { return order != nil && order[i] != i }

	// The elements that stay are settled once, whether or not the others can move.
	inPlace, changed := tfvalue.Rewrite(config, func(slot tfvalue.Slot, element tftypes.Value) (tftypes.Value, bool) {
		if moves(slot.Index) {
			return element, false
		}
		return settlePart(slot, slot)
	})
	if order == nil {
		return inPlace, changed
	}
	withMoved := func(source func(i int) int) (tftypes.Value, bool) {
		settledAny := changed
		list, _ := tfvalue.Rewrite(inPlace, func(slot tfvalue.Slot, element tftypes.Value) (tftypes.Value, bool) {
			if !moves(slot.Index) {
				return element, false
			}
			settled, ok := settlePart(tfvalue.Nth(source(slot.Index)), slot)
			settledAny = settledAny || ok
			return settled, true
		})
		return list, settledAny
	}
	undo := c.checkpoint()
	if reordered, _ := withMoved(func(i int) int { return order[i] }); valid(at.node, prior, config, reordered) {
		c.note(at, "IgnoreReorder")
		c.ledger.record(at, order)
		return reordered, true
	}
	undo()
	return withMoved(func(i int) int { return i })
}

// priorOrder returns, for each prior element, the index of the configured one that
// means the same. It is nil unless the order is all that differs, and may be ignored.
func (c comparer) priorOrder(at *place, prior, config tftypes.Value) []int {
	priors, elements := tfvalue.Elements(prior), tfvalue.Elements(config)
	if len(priors) != len(elements) || len(priors) < 2 || !c.ledger.allowsOrder(at) {
		return nil
	}
	c.trial = true
	order := c.pair(at, at.element, elements, priors).LeftOf
	if slices.Contains(order, matching.None) || slices.IsSorted(order) {
		return nil
	}
	return order
}

func (c comparer) settleSet(at *place, prior, config tftypes.Value) (tftypes.Value, bool) {
	priors := tfvalue.Elements(prior)
	var pairs pairing
	if at.remembers {
		pairs = c.identify(at, config, prior)
	} else {
		pairs = c.pair(at, at.element, tfvalue.Elements(config), priors)
	}
	settled, changed := tfvalue.Rewrite(config, func(slot tfvalue.Slot, element tftypes.Value) (tftypes.Value, bool) {
		j := pairs.RightOf[slot.Index]
		if j == matching.None {
			return element, false
		}
		return c.settle(at.atElement(j, nil), priors[j], element)
	})
	if !changed || !tfvalue.Distinct(tfvalue.Elements(settled)) {
		return config, false
	}
	// Terraform sorts a set by its spelling, and plan modifiers get the prior element by position.
	return permuted(settled, pairs.Aligned()), true
}

// permuted returns a list or set whose element i is v's element order[i].
func permuted(v tftypes.Value, order []int) tftypes.Value {
	elements := tfvalue.Elements(v)
	v, _ = tfvalue.Rewrite(v, func(slot tfvalue.Slot, _ tftypes.Value) (tftypes.Value, bool) {
		return elements[order[slot.Index]], true
	})
	return v
}

// settleDefaults is settle for the values that the provider has planned where the
// configuration has none, as a schema's Default does. Wherever such a value is the
// prior one in another spelling, it returns config with the prior one filled in.
func (c comparer) settleDefaults(at *place, prior, config, planned tftypes.Value) (tftypes.Value, bool) {
	switch {
	case !at.defaults || !tfvalue.Present(prior) || !tfvalue.Present(planned) || !config.IsKnown():
		return config, false
	case config.IsNull():
		respelled := at.Computed && at.whole && planned.IsFullyKnown() && !tfvalue.Equal(planned, prior)
		if respelled && c.settlesWhole(at, prior, planned) {
			return prior, true
		}
		return config, false
	case at.whole:
		return config, false
	}
	at.wrote, at.got = config, prior
	inPrior, inPlan := c.partners(at, config, prior), c.partners(at, config, planned)
	settled, changed := tfvalue.Rewrite(config, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		own := inPrior(slot)
		return c.settleDefaults(at.part(own), tfvalue.Part(prior, own), part, tfvalue.Part(planned, inPlan(slot)))
	})
	if changed && at.isSet() && !tfvalue.Distinct(tfvalue.Elements(settled)) {
		return config, false
	}
	return settled, changed
}
