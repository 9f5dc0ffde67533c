package rules

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// This file holds the two things that we must know of how Terraform core plans: which
// plans it accepts, and what it proposes to a provider.

// valid reports whether Terraform will accept a planned value.
//
// Terraform checks each attribute of a plan against the configuration, in AssertPlanValid
// of its package objchange. It goes down through blocks and nested attributes, and
// accepts an attribute if one of these holds:
//
//   - The planned value is the configured one.
//   - It is the prior one, and neither that nor the configured one is null. This is
//     what lets a plan keep the stored spelling.
//   - The attribute is computed and not configured, or is write-only.
//   - It is nested, has as many parts as are configured, and each part is accepted.
//     List elements are paired by index and map entries by key. A set's are only counted.
//
// So no plan can hold a third spelling, or swap null for a value.
func valid(n *node, prior, config, planned tftypes.Value) bool {
	isAttribute := n.Kind == schematree.Attribute || n.Kind == schematree.NestedAttribute
	mayKeepPrior := isAttribute && !config.IsNull() && tfvalue.Present(prior)
	switch {
	case mayKeepPrior && tfvalue.Equal(planned, prior):
		return true
	case n.WriteOnly, n.Computed && config.IsNull():
		return true
	case !tfvalue.Present(config) || !tfvalue.Present(planned):
		return config.IsNull() == planned.IsNull() && config.IsKnown() == planned.IsKnown()
	case !n.Nested():
		// Unlike Equal, Key matches an unknown with an unknown. But it does not show a dynamic value's type.
		return tfvalue.Key(config) == tfvalue.Key(planned) && config.Type().Equal(planned.Type())
	case size(config) != size(planned):
		return false
	case n.isSet():
		return true
	}
	for slot, part := range tfvalue.Parts(planned) {
		if !valid(n.child(slot), tfvalue.Part(prior, slot), tfvalue.Part(config, slot), part) {
			return false
		}
	}
	return true
}

func size(v tftypes.Value) int { return len(tfvalue.Elements(v)) + len(tfvalue.Entries(v)) }

// propose returns the proposed new state that Terraform would have sent for
// config: the configuration, with the prior values of computed attributes that it
// leaves out.
func (c comparer) propose(n *node, prior, config tftypes.Value) (tftypes.Value, bool) {
	switch {
	case n.Computed && config.IsNull():
		if n.Optional && n.holdsConfigured(prior) {
			return config, false
		}
		return prior, true
	case n.whole || !tfvalue.Present(prior):
		return config, false
	}
	// No rules here: prior is aligned, and the framework never makes a set's computed values unknown again.
	c.mode, c.trial = planning, true
	inPrior := c.partners(placeOf(n.bare), config, prior)
	fill := func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		stored := tfvalue.Part(prior, inPrior(slot))
		filled, changed := c.propose(n.child(slot), stored, part)
		return filled, changed && (!n.isSet() || tfvalue.Key(filled) == tfvalue.Key(stored))
	}
	proposed, changed := tfvalue.Rewrite(config, fill)
	if !n.borrows || !n.Raw.Is(tftypes.List{}) || tfvalue.Key(proposed) == tfvalue.Key(prior) {
		return proposed, changed
	}
	// Terraform goes by index, so a set would keep the stable values of another element's set.
	identities := c.identify(placeOf(n), config, prior).RightOf
	inPrior = func(slot tfvalue.Slot) tfvalue.Slot { return partnerSlot(identities[slot.Index], size(prior)) }
	return tfvalue.Rewrite(config, fill)
}

// partnerSlot returns the slot of a partner, or one past the end if there is none.
func partnerSlot(partner, size int) tfvalue.Slot {
	if partner == matching.None {
		partner = size
	}
	return tfvalue.Nth(partner)
}

// partners returns a func that gives the slot in other that goes with a slot of
// wrote. That is the same slot, except in a set, where it is that of the element's
// match, or one past the end if there is none.
func (c comparer) partners(at *place, wrote, other tftypes.Value) func(tfvalue.Slot) tfvalue.Slot {
	if !at.isSet() {
		return func(slot tfvalue.Slot) tfvalue.Slot { return slot }
	}
	pairs := c.pair(at, at.element, tfvalue.Elements(wrote), tfvalue.Elements(other))
	return func(slot tfvalue.Slot) tfvalue.Slot { return partnerSlot(pairs.RightOf[slot.Index], len(pairs.LeftOf)) }
}

// holdsConfigured reports whether a nested attribute's value has a part that only
// a configuration can have set. Leaving such an attribute out is a real change.
func (n *node) holdsConfigured(v tftypes.Value) bool {
	if !n.Nested() {
		return false
	}
	for slot, part := range tfvalue.Parts(v) {
		below := n.child(slot)
		configurableOnly := below.Name != "" && !below.Computed
		if !part.IsNull() && (configurableOnly || below.holdsConfigured(part)) {
			return true
		}
	}
	return false
}
