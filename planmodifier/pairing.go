package planmodifier

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// An element of a set has no address but its value, which differs between
// configuration, plan and state wherever an attribute is computed. So the
// configured element is the anchor: a planned and a prior element belong
// together when both could have come from it.

// pairAll returns the configured and the prior element for each element of
// set.value. One that fits no configuration stands in for its own.
func pairAll(set cursor) (configs, priors []tftypes.Value) {
	configured, values, before := tfvalue.Elements(set.config), tfvalue.Elements(set.value), tfvalue.Elements(set.prior)
	configs = slices.Clone(values)
	for i, j := range assign(set.node.Element, configured, values) {
		if j >= 0 {
			configs[i] = configured[j]
		}
	}
	priors = slices.Repeat([]tftypes.Value{tfvalue.Null(set.node.Element.Raw)}, len(values))
	for i, j := range assign(set.node.Element, configs, before) {
		if j >= 0 {
			priors[j] = before[i]
		}
	}
	return configs, priors
}

// pairOne is pairAll for a single element, in one pass over the set.
func pairOne(set cursor, value tftypes.Value) (config, prior tftypes.Value) {
	config, prior = value, tfvalue.Null(set.node.Element.Raw)
	configured, before := tfvalue.Elements(set.config), tfvalue.Elements(set.prior)
	if i := slices.IndexFunc(configured, func(c tftypes.Value) bool { return fits(set.node.Element, c, value) }); i >= 0 {
		config = configured[i]
	}
	for _, candidate := range before {
		if !fits(set.node.Element, config, candidate) {
			continue
		}
		if prior = candidate; tfvalue.Equal(prior, value) {
			break
		}
	}
	return config, prior
}

// assign returns for each value the index of a configured element that it
// fits, or -1. No index is given twice, and as many are given as can be.
func assign(n *node, configured, values []tftypes.Value) []int {
	owners := slices.Repeat([]int{-1}, len(values))
	asked := make([]bool, len(values))
	var place func(int) bool
	place = func(c int) bool {
		for v, owner := range owners {
			if owner < 0 && fits(n, configured[c], values[v]) {
				owners[v] = c
				return true
			}
		}
		for v, owner := range owners {
			if asked[v] || !fits(n, configured[c], values[v]) {
				continue
			}
			if asked[v] = true; place(owner) {
				owners[v] = c
				return true
			}
		}
		return false
	}
	for c := range configured {
		clear(asked)
		place(c)
	}
	return owners
}

// fits reports whether value could have come from config.
func fits(n *node, config, value tftypes.Value) bool {
	switch {
	case !config.IsKnown(), n.Computed && (config.IsNull() || !n.Optional):
		return true
	case !value.IsKnown():
		return false
	case repeatedBlock(n): // no blocks is null on one side and empty on another
	case config.IsNull() || value.IsNull():
		return config.IsNull() == value.IsNull()
	case !nested(n):
		return !config.IsFullyKnown() || tfvalue.Equal(config, value)
	}
	if isKeyed(n.Raw) {
		return membersFit(n, tfvalue.Entries(config), tfvalue.Entries(value))
	}
	configured, values := tfvalue.Elements(config), tfvalue.Elements(value)
	if isSet(n.Raw) {
		return len(configured) == len(values) && !slices.Contains(assign(n.Element, configured, values), -1)
	}
	return slices.EqualFunc(configured, values, func(c, v tftypes.Value) bool { return fits(n.Element, c, v) })
}

func membersFit(n *node, configured, values map[string]tftypes.Value) bool {
	for key, config := range configured {
		member := n.Element
		if member == nil {
			member = n.Attribute(key)
		}
		if value, ok := values[key]; !ok || !fits(member, config, value) {
			return false
		}
	}
	return len(configured) == len(values)
}
