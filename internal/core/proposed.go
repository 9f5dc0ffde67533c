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

// ProposedThroughout is [Proposed], but it also pairs an element of a set when a set inside
// that has computed parts. Terraform gives up there, and proposes to drop what is computed.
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
	case n.Computed && config.IsNull():
		if prior.IsNull() || (n.Optional && WasConfigured(n, prior)) {
			return config, false
		}
		return prior, true
	case !n.Nested() || !tfvalue.Present(config):
		return config, false
	case isSet(config):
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
	free := newPool(element, stored, tfvalue.Elements(config))
	return tfvalue.Rewrite(config, func(_ tfvalue.Slot, configured tftypes.Value) (tftypes.Value, bool) {
		var proposed tftypes.Value
		paired := free.take(configured, func(candidate tftypes.Value) bool {
			proposed, _ = p.propose(element, candidate, configured)
			return same(proposed, candidate) && (p.throughout || sameSets(candidate, configured))
		})
		return proposed, paired
	})
}

// sameSets reports whether each set in a stored element is configured just so. Terraform
// pairs no element in which a set differs, even if only by what is computed.
func sameSets(stored, config tftypes.Value) bool {
	if isSet(stored) {
		return same(stored, config)
	}
	for slot, part := range tfvalue.Parts(stored) {
		if tfvalue.Present(config) && !sameSets(part, tfvalue.Part(config, slot)) {
			return false
		}
	}
	return true
}
