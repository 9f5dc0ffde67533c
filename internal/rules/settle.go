package rules

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Terraform plans twice, the second time with the unknown values filled in, and fails if a
// value that the first plan knew has changed. It does not say which plan is which. So a plan
// keeps a stored value only where that choice rests on nothing but the two values themselves:
// for a single value, against the stored one that Terraform finds by name, index or key.

// settle returns config with the stored spelling of each single value that means the same,
// and reports whether there is any.
func (c comparer) settle(at *place, prior, config tftypes.Value) (tftypes.Value, bool) {
	switch {
	case !at.active || at.WriteOnly || !tfvalue.Present(prior) || config.IsNull():
		return config, false
	case at.keepsCreated(config) && !tfvalue.Equal(prior, config):
		c.note(at, "CreateOnly")
		return prior, true
	case !at.Nested():
		return either(c.respelled(at, config, prior), prior, config)
	case at.isSet():
		return config, false
	}
	return tfvalue.Rewrite(config, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		return c.settle(at.part(slot), tfvalue.Part(prior, slot), part)
	})
}

// settleDefaults is settle for the values that the provider has planned where the
// configuration has none, as a schema's Default does. It fills the stored ones into config.
func (c comparer) settleDefaults(at *place, prior, config, planned tftypes.Value) (tftypes.Value, bool) {
	switch {
	case !at.defaults || at.isSet() || !tfvalue.Present(prior) || !tfvalue.Present(planned):
		return config, false
	case !at.Nested():
		return either(config.IsNull() && c.respelled(at, planned, prior), prior, config)
	}
	return tfvalue.Rewrite(config, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		return c.settleDefaults(at.part(slot), tfvalue.Part(prior, slot), part, tfvalue.Part(planned, slot))
	})
}

// respelled reports whether two single values differ, and mean the same under a rule that
// reads nothing else.
func (c comparer) respelled(at *place, wrote, got tftypes.Value) bool {
	typ := got.Type()
	single := typ.Is(tfvalue.StringType) || typ.Is(tfvalue.NumberType) || typ.Is(tfvalue.BoolType)
	if !single || !tfvalue.Present(wrote) || !typ.Equal(wrote.Type()) || tfvalue.Equal(wrote, got) {
		return false
	}
	c.alone = true
	return c.mergePresent(at, wrote, got).agrees
}

// keepsCreated reports whether a plan keeps n's stored value under CreateOnly, whatever is
// configured. A stored string would lose its sensitive() mark and be printed, and in a list
// the stored value may be another element's.
func (n *node) keepsCreated(config tftypes.Value) bool {
	if !n.createOnly || !n.whole {
		return false
	}
	lineage := n.Lineage()
	printable := n.Raw.Is(tfvalue.NumberType) || n.Raw.Is(tfvalue.BoolType)
	hidden := slices.ContainsFunc(lineage, func(above *schematree.Node) bool { return above.Sensitive })
	inList := slices.ContainsFunc(n.Parent.Lineage(), func(above *schematree.Node) bool {
		return above.Raw.Is(tftypes.List{})
	})
	// An unknown may turn out null, for which Terraform lets no plan keep a value.
	return (printable || hidden) && !inList && (config.IsKnown() || n.required())
}

// either returns edited if changed is true, and otherwise the original.
func either(changed bool, edited, original tftypes.Value) (tftypes.Value, bool) {
	if changed {
		return edited, true
	}
	return original, false
}
