package rules

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// settleDefaults is settle for the values that the provider has planned where the
// configuration has none, as a schema's Default does. Wherever such a value is the
// prior one in another spelling, it returns config with the prior one filled in.
func (c comparer) settleDefaults(at *place, prior, config, planned tftypes.Value) (tftypes.Value, bool) {
	switch {
	case !at.defaults || !tfvalue.Present(prior) || !tfvalue.Present(planned) || !config.IsKnown():
		return config, false
	case config.IsNull():
		if at.Computed && at.whole && planned.IsFullyKnown() && !tfvalue.Equal(planned, prior) && c.agreeAndNote(at, planned, prior) {
			return prior, true
		}
		return config, false
	case at.whole:
		return config, false
	case at.Raw.Is(tftypes.List{}), at.Raw.Is(tftypes.Set{}):
		return c.settleElementDefaults(at, tfvalue.Elements(prior), config, tfvalue.Elements(planned))
	}
	priors, plans, entries, changed := tfvalue.Entries(prior), tfvalue.Entries(planned), maps.Clone(tfvalue.Entries(config)), false
	for name, entry := range entries {
		below := at.atEntry(name)
		if settled, ok := c.settleDefaults(below, entryOrNull(priors, name, below.node), entry, entryOrNull(plans, name, below.node)); ok {
			entries[name], changed = settled, true
		}
	}
	return rebuilt(config, entries, changed)
}

func (c comparer) settleElementDefaults(at *place, priors []tftypes.Value, config tftypes.Value, plans []tftypes.Value) (tftypes.Value, bool) {
	elements, changed := slices.Clone(tfvalue.Elements(config)), false
	priorOf, planOf := c.partners(at, elements, priors), c.partners(at, elements, plans)
	for i, element := range elements {
		if settled, ok := c.settleDefaults(at.atElement(i, nil), at.elementOrNull(priors, priorOf[i]), element, at.elementOrNull(plans, planOf[i])); ok {
			elements[i], changed = settled, true
		}
	}
	return rebuilt(config, elements, changed && (at.Raw.Is(tftypes.List{}) || tfvalue.Distinct(elements)))
}
