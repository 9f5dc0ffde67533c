package rules

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// settle returns config in prior's spelling, wherever the two are equal and
// Terraform would accept that in a plan, and reports whether that changed it.
//
// Terraform plans again during the apply, with unknown values filled in, and
// demands the same result. So each part is settled alone where it can be.
func (c comparer) settle(at *place, prior, config tftypes.Value) (tftypes.Value, bool) {
	if !at.active || at.WriteOnly || !tfvalue.Present(prior) || !tfvalue.Present(config) {
		return config, false
	}
	if at.whole && at.Parent != nil {
		if tfvalue.Equal(prior, config) {
			return config, false
		}
		if c.valid(at.node, prior, config, prior) && c.agreeAndNote(at, config, prior) {
			return prior, true
		}
	}
	switch {
	case !at.nested():
		return config, false
	case at.Raw.Is(tftypes.Set{}):
		return c.settleSet(at, prior, config)
	case at.Raw.Is(tftypes.List{}):
		return c.settleList(at, prior, config)
	}
	return c.settleEntries(at, prior, config)
}

func (c comparer) settleEntries(at *place, prior, config tftypes.Value) (tftypes.Value, bool) {
	priors, entries, changed := tfvalue.Entries(prior), maps.Clone(tfvalue.Entries(config)), false
	for name, entry := range entries {
		below := at.atEntry(name)
		if settled, ok := c.settle(below, entryOrNull(priors, name, below.node), entry); ok {
			entries[name], changed = settled, true
		}
	}
	return rebuilt(config, entries, changed)
}

func (c comparer) settleList(at *place, prior, config tftypes.Value) (tftypes.Value, bool) {
	priors, elements := tfvalue.Elements(prior), tfvalue.Elements(config)
	if reordered := c.inPriorOrder(at, priors, elements); reordered != nil {
		noted := len(c.report.kept)
		c.settleByIndex(at, priors, reordered)
		if settled := tftypes.NewValue(config.Type(), reordered); c.valid(at.node, prior, config, settled) {
			c.note(at, "IgnoreReorder")
			return settled, true
		}
		c.report.kept = c.report.kept[:noted]
	}
	elements = slices.Clone(elements)
	return rebuilt(config, elements, c.settleByIndex(at, priors, elements))
}

// inPriorOrder returns the elements in the prior order, or nil unless the order
// is all that differs and may be ignored.
func (c comparer) inPriorOrder(at *place, priors, elements []tftypes.Value) []tftypes.Value {
	if !at.ignoreReorder || len(priors) != len(elements) {
		return nil
	}
	c.trial = true
	order := c.pair(at, at.element, elements, priors).LeftOf
	if slices.Contains(order, matching.None) || slices.IsSorted(order) {
		return nil
	}
	reordered := make([]tftypes.Value, len(order))
	for j, i := range order {
		reordered[j] = elements[i]
	}
	return reordered
}

// settleByIndex settles in place, pairing as Terraform does. An element of an
// unordered list takes no spelling from another that had its index.
func (c comparer) settleByIndex(at *place, priors, elements []tftypes.Value) (changed bool) {
	identity := c
	identity.ignore = at.element.incidental
	for i := range min(len(priors), len(elements)) {
		if at.unordered && !identity.agree(at.atIndex(i), elements[i], priors[i]) {
			continue
		}
		if settled, ok := c.settle(at.atIndex(i), priors[i], elements[i]); ok {
			elements[i], changed = settled, true
		}
	}
	return changed
}

func (c comparer) settleSet(at *place, prior, config tftypes.Value) (tftypes.Value, bool) {
	priors, elements, changed := tfvalue.Elements(prior), slices.Clone(tfvalue.Elements(config)), false
	pairs := c.pair(at, at.element, elements, priors)
	for i, j := range pairs.RightOf {
		if j == matching.None {
			continue
		}
		if settled, ok := c.settle(at.atElement(i, nil), priors[j], elements[i]); ok {
			elements[i], changed = settled, true
		}
	}
	// Terraform sorts a set by its spelling, and plan modifiers get the prior element by position.
	sorted := make([]tftypes.Value, len(elements))
	for position, i := range pairs.Aligned() {
		sorted[position] = elements[i]
	}
	return rebuilt(config, sorted, changed && tfvalue.Distinct(elements))
}

func rebuilt[P []tftypes.Value | map[string]tftypes.Value](v tftypes.Value, parts P, changed bool) (tftypes.Value, bool) {
	return built(outcome{value: v, changed: changed}, parts).value, changed
}

func entryOrNull(entries map[string]tftypes.Value, name string, n *node) tftypes.Value {
	if entry, ok := entries[name]; ok {
		return entry
	}
	return tfvalue.Null(n.Raw)
}
