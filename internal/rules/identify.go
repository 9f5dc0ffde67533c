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
	return c.pair(at, at.element, tfvalue.Elements(config), tfvalue.Elements(prior))
}

// effective returns the attribute's Default in place of a configured null, where c needs that.
func (c comparer) effective(n *node, wrote tftypes.Value) tftypes.Value {
	if c.mode == identifying && n.fallback != nil && wrote.IsNull() {
		return *n.fallback
	}
	return wrote
}

// sides is one place in an update.
type sides struct {
	// value is planned or applied. earlier is the same in an earlier pass, if there was one.
	prior, config, value, earlier tftypes.Value
}

// rewriteStored returns s.value with what edit makes of each place that the prior state
// has too. An element is found there wherever it has moved, and a new one is left alone.
// It goes only where a node [node.holds], and on below the value that edit returns.
func (c comparer) rewriteStored(at *place, s sides, edit func(*place, sides) (tftypes.Value, bool)) (tftypes.Value, bool) {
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
	if !value.IsKnown() && len(at.attributes) > 0 && !(at.Optional && at.holdsConfigured(s.prior)) {
		// Terraform accepts a computed object as an object of unknowns, of which some are then known.
		whole = tftypes.NewValue(at.Raw, unknownAttributes(at.node))
	}
	origin := c.origins(at, s.prior, s.config, whole)
	whole, below := tfvalue.Rewrite(whole, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		inPrior, inConfig, found := origin(slot)
		if !found {
			return part, false
		}
		return c.rewriteStored(at.part(slot), sides{
			tfvalue.Part(s.prior, inPrior), tfvalue.Part(s.config, inConfig), part, tfvalue.Part(s.earlier, slot),
		}, edit)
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

// origins returns a func that gives the slots in prior and config for a slot of value.
func (c comparer) origins(at *place, prior, config, value tftypes.Value) func(tfvalue.Slot) (inPrior, inConfig tfvalue.Slot, found bool) {
	if len(at.attributes) > 0 {
		return func(slot tfvalue.Slot) (tfvalue.Slot, tfvalue.Slot, bool) { return slot, slot, true }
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
	if config.IsNull() { // The whole collection is computed, and planned as it is stored.
		priorOf = literal.pair(at, at.bare.element, values, tfvalue.Elements(prior)).RightOf
	} else if priorOf = c.identify(at, config, prior).RightOf; at.isSet() {
		configOf = literal.pair(at, at.bare.element, tfvalue.Elements(config), values).LeftOf
	}
	return func(slot tfvalue.Slot) (tfvalue.Slot, tfvalue.Slot, bool) {
		i := configOf[slot.Index]
		if i == matching.None || i >= len(priorOf) || priorOf[i] == matching.None {
			return slot, slot, false
		}
		return tfvalue.Nth(priorOf[i]), tfvalue.Nth(i), true
	}
}
