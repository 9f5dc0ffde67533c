package providertest

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// proposed returns what Terraform proposes to a provider as the new state: the
// configuration, with the stored value for each Computed attribute that it leaves out.
func proposed(n *schematree.Node, prior, config tftypes.Value) tftypes.Value {
	switch {
	case n.WriteOnly:
		return tfvalue.Null(n.Raw)
	case n.Computed && config.IsNull() && tfvalue.Present(prior) && (!n.Optional || !wasConfigured(n, prior)):
		return prior
	case !n.Nested():
		return config
	}
	isSet, unpaired := n.Raw.Is(tftypes.Set{}), slices.Clone(tfvalue.Elements(prior))
	value, _ := tfvalue.Rewrite(config, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		if !isSet {
			return proposed(below(n, slot), tfvalue.Part(prior, slot), part), true
		}
		// An element of a set is paired with a stored one that its configuration could have given.
		for i, stored := range unpaired {
			if sameSets(stored, part) && tfvalue.Equal(proposed(n.Element, stored, part), stored) {
				unpaired = slices.Delete(unpaired, i, i+1)
				return stored, true
			}
		}
		return part, false
	})
	return value
}

// sameSets reports whether each set in a stored element is configured just so. Terraform
// pairs no element in which a set differs, even if only by what is computed.
func sameSets(stored, config tftypes.Value) bool {
	if stored.Type().Is(tftypes.Set{}) {
		return tfvalue.Equal(stored, config)
	}
	for slot, part := range tfvalue.Parts(stored) {
		if tfvalue.Present(config) && !sameSets(part, tfvalue.Part(config, slot)) {
			return false
		}
	}
	return true
}

// wasConfigured reports whether a stored value has a nested attribute that only a user can have set.
func wasConfigured(n *schematree.Node, stored tftypes.Value) bool {
	if !n.Nested() {
		return false
	}
	for slot, part := range tfvalue.Parts(stored) {
		child := below(n, slot)
		if (child.Name != "" && !child.Computed && !part.IsNull()) || wasConfigured(child, part) {
			return true
		}
	}
	return false
}
