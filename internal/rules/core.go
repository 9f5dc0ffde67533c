package rules

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// This file holds the two things that we must know of how Terraform core plans.

// valid reports whether Terraform will accept, for config, whatever the framework
// plans from settled. A plan may hold an attribute's prior value in place of the
// configured one, if neither is null, and anything for a computed attribute that
// is not configured. It pairs list elements by index, and only counts a set's.
func (c comparer) valid(n *node, prior, config, settled tftypes.Value) bool {
	isAttribute := n.Kind == schematree.Attribute || n.Kind == schematree.NestedAttribute
	switch {
	case isAttribute && n.whole && tfvalue.Present(config) && tfvalue.Present(prior) && tfvalue.Equal(settled, prior):
		return true
	case n.WriteOnly, n.Computed && config.IsNull(), tfvalue.Key(config) == tfvalue.Key(settled) && !n.dynamic():
		return true
	case c.hopeful() && (!config.IsKnown() || !settled.IsKnown() || !n.nested() && !settled.IsFullyKnown()):
		return true
	case !tfvalue.Present(config) || !tfvalue.Present(settled):
		return config.IsNull() && settled.IsNull()
	case !n.nested():
		return tfvalue.Equal(settled, config)
	}
	return c.validEntries(n, tfvalue.Entries(prior), tfvalue.Entries(config), tfvalue.Entries(settled)) &&
		c.validElements(n, tfvalue.Elements(prior), tfvalue.Elements(config), tfvalue.Elements(settled))
}

func (c comparer) validEntries(n *node, prior, config, settled map[string]tftypes.Value) bool {
	for name, entry := range settled {
		configured, ok := config[name]
		if below := n.entry(name); !ok || !c.valid(below, entryOrNull(prior, name, below), configured, entry) {
			return false
		}
	}
	return len(config) == len(settled)
}

func (c comparer) validElements(n *node, prior, config, settled []tftypes.Value) bool {
	if len(config) != len(settled) || n.Raw.Is(tftypes.Set{}) {
		return len(config) == len(settled)
	}
	for i := range settled {
		if !c.valid(n.element, n.elementOrNull(prior, i), config[i], settled[i]) {
			return false
		}
	}
	return true
}

// propose returns the proposed new state that Terraform would have sent for
// config: the configuration, with the prior values of computed attributes that it
// leaves out.
func (c comparer) propose(at *place, prior, config tftypes.Value) tftypes.Value {
	switch {
	case at.Computed && config.IsNull() && (!at.Optional || !at.holdsConfigured(prior)):
		return prior
	case at.whole || !tfvalue.Present(prior) || !tfvalue.Present(config):
		return config
	case at.Raw.Is(tftypes.Object{}), at.Raw.Is(tftypes.Map{}):
		priors, entries := tfvalue.Entries(prior), maps.Clone(tfvalue.Entries(config))
		for name, entry := range entries {
			below := at.atEntry(name)
			entries[name] = c.propose(below, entryOrNull(priors, name, below.node), entry)
		}
		return tftypes.NewValue(config.Type(), entries)
	}
	priors, elements := tfvalue.Elements(prior), slices.Clone(tfvalue.Elements(config))
	// No rules here: an element that could not be settled may hold a list in another
	// order, and the framework never makes a set's computed values unknown again.
	c.trial = true
	priorOf := c.partners(placeOf(at.bare), elements, priors)
	for i, element := range elements {
		elements[i] = c.propose(at.atElement(i, nil), at.elementOrNull(priors, priorOf[i]), element)
	}
	return tftypes.NewValue(config.Type(), elements)
}

// partners returns the index in others that goes with each configured element:
// its own in a list, and that of its match in a set.
func (c comparer) partners(at *place, configured, others []tftypes.Value) []int {
	if at.Raw.Is(tftypes.Set{}) {
		return c.pair(at, at.element, configured, others).RightOf
	}
	indexes := make([]int, len(configured))
	for i := range indexes {
		indexes[i] = i
	}
	return indexes
}

// holdsConfigured reports whether a nested attribute's value has a part that only
// a configuration can have set. Leaving such an attribute out is a real change.
func (n *node) holdsConfigured(v tftypes.Value) bool {
	if !n.nested() {
		return false
	}
	for name, entry := range tfvalue.Entries(v) {
		if below := n.entry(name); !entry.IsNull() && (below.Name != "" && !below.Computed || below.holdsConfigured(entry)) {
			return true
		}
	}
	return n.element != nil && slices.ContainsFunc(tfvalue.Elements(v), n.element.holdsConfigured)
}

func (n *node) elementOrNull(elements []tftypes.Value, i int) tftypes.Value {
	if i == matching.None || i >= len(elements) {
		return tfvalue.Null(n.element.Raw)
	}
	return elements[i]
}
