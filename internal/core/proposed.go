package core

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Proposed returns what Terraform proposes to a provider as the new state: the configuration,
// with the prior value for each Computed attribute that it leaves out, and null for each
// write-only one. Sets keep the configuration's order.
func Proposed(n *schematree.Node, prior, config tftypes.Value) tftypes.Value {
	proposed, _ := proposer{}.propose(n, prior, config)
	return proposed
}

// ProposedThroughout is [Proposed], but it pairs a configured element of a set with a stored one
// exactly when the proposal for the two is the stored one. Terraform is less thorough: it gives up
// on an element in which a set has computed parts, and proposes to drop all that is computed.
func ProposedThroughout(n *schematree.Node, prior, config tftypes.Value) tftypes.Value {
	proposed, _ := proposer{throughout: true}.propose(n, prior, config)
	return proposed
}

// WasConfigured reports whether a stored value has a nested attribute that only a configuration
// can have set. Terraform takes it as an edit when such a value is left out, even if it is Computed.
func WasConfigured(n *schematree.Node, stored tftypes.Value) bool {
	if !n.Nested() {
		return false
	}
	for slot, part := range tfvalue.Parts(stored) {
		below := n.Below(slot)
		configurableOnly := below.Name != "" && !below.Computed
		if !part.IsNull() && (configurableOnly || WasConfigured(below, part)) {
			return true
		}
	}
	return false
}

type proposer struct{ throughout bool }

// propose also reports whether the result may differ from config, which spares copying the rest.
func (p proposer) propose(n *schematree.Node, prior, config tftypes.Value) (tftypes.Value, bool) {
	switch {
	case n.WriteOnly:
		return tfvalue.Null(n.Raw), !config.IsNull()
	case unset(n, config):
		if prior.IsNull() || (n.Optional && WasConfigured(n, prior)) {
			return config, false
		}
		return prior, true
	case !n.Nested() || !tfvalue.Present(config):
		return config, false
	case tfvalue.IsSet(config):
		return p.proposeSet(n.Element, tfvalue.Elements(prior), config)
	}
	return tfvalue.Rewrite(config, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		return p.propose(n.Below(slot), tfvalue.Part(prior, slot), part)
	})
}

// proposeSet gives each configured element, in turn, the first stored one that it could have
// given and that is still free. An element without a partner is proposed as it is configured.
func (p proposer) proposeSet(element *schematree.Node, stored []tftypes.Value, config tftypes.Value) (tftypes.Value, bool) {
	if len(stored) == 0 || !element.Holds(func(n *schematree.Node) bool { return n.Computed }) {
		return config, false
	}
	free := newPool(element, stored, tfvalue.Elements(config), !p.throughout)
	return tfvalue.Rewrite(config, func(_ tfvalue.Slot, configured tftypes.Value) (tftypes.Value, bool) {
		partner, paired := free.take(configured, func(candidate tftypes.Value) bool {
			return p.fits(element, candidate, configured)
		})
		if !paired {
			return configured, false
		}
		return p.propose(element, partner, configured)
	})
}

func (p proposer) fits(element *schematree.Node, stored, config tftypes.Value) bool {
	if !p.throughout {
		return couldGive(element, stored, config)
	}
	proposed, _ := p.propose(element, stored, config)
	return Same(proposed, stored)
}

// couldGive is Terraform's test of whether a stored element of a set has come from a configured one.
// It looks up each stored attribute in the configuration, where it must be the same, or Computed
// and unset. That has two effects that one would not expect:
//
//   - A set inside must be the same in full, and so must a nested value that is unset as a whole.
//   - The configured element may have nested objects that the stored one lacks.
func couldGive(n *schematree.Node, stored, config tftypes.Value) bool {
	if !hasAddresses(n) {
		return Same(stored, config) || (unset(n, config) && !tfvalue.IsSet(config))
	}
	for slot, part := range tfvalue.Parts(stored) {
		configured, found := tfvalue.LookUp(config, slot)
		if (!found && config.IsKnown()) || !couldGive(n.Below(slot), part, configured) {
			return false
		}
	}
	return true
}

func unset(n *schematree.Node, config tftypes.Value) bool { return n.Computed && config.IsNull() }

// hasAddresses reports whether Terraform finds the parts of n's value by name, index or key.
func hasAddresses(n *schematree.Node) bool {
	_, set := n.Raw.(tftypes.Set)
	return n.Nested() && !set
}
