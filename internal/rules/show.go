package rules

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// The framework leaves a computed value alone only if it is configured. So a stored value is
// shown to plan modifiers and ModifyPlan by putting it into their configuration. A digest of
// it is then known, and an unknown in its place can only be the author's own.

// showable reports whether n's stored value may stand in the framework's configuration.
// An author's code asks whether an Optional attribute is set, and must get the true answer.
// And in a set, the framework finds an element's configuration by its value.
func (n *node) showable() bool {
	follows := func(below *node) bool { return len(below.sources) > 0 }
	return n.stable && !n.Optional && !n.inSet() && len(n.find(follows)) == 0
}

func (n *node) inSet() bool {
	above := n.tree[n.Parent]
	return above != nil && (above.isSet() || above.inSet())
}

// withKept returns config with the stored values that are sure to be kept, whatever the plan.
// For KeepWhenUnset the proposed state alone would not do: the framework gives each child
// that is not configured its Default.
func (p *plan) withKept(config tftypes.Value) (tftypes.Value, bool) {
	// Most plans are empty, and are spared the encoding.
	edited := !p.original.Planned.SurelySame(p.original.Prior)
	if !p.root.keeps && !edited {
		return config, false
	}
	return p.show(config, config, func(at *place, _ sides) bool {
		return at.keepWhenUnset || (edited && len(at.sources) == 0 && at.showable())
	})
}

// showHeld asks again with the values that only the first answer has shown to be held.
func (p *plan) showHeld() bool {
	if !p.held {
		return false
	}
	return p.respell(p.show(p.call.Config.Get(), p.call.Result.Get(), func(at *place, s sides) bool {
		return at.showable() && tfvalue.Equal(s.earlier, s.prior)
	}))
}

// show returns config with the stored value at each unset place that kept picks. That
// gets the part of planned as its earlier value.
func (p *plan) show(config, planned tftypes.Value, kept func(*place, sides) bool) (tftypes.Value, bool) {
	s := sides{prior: p.prior, config: p.arguments, value: config, earlier: planned}
	return p.rewriteStored(placeOf(p.root), s, func(at *place, s sides) (tftypes.Value, bool) {
		return s.prior, s.value.IsNull() && !s.prior.IsNull() && kept(at, s)
	})
}

// asked reports whether the framework was shown the stored value at a place that the user
// leaves unset, and whether its answer there is unknown on purpose: since the author made
// it so, or since catalog sync put an unknown into the configuration.
func (p *plan) asked(at *place, answer tftypes.Value) (shown, wantedUnknown bool) {
	if at.inSet() {
		return false, false
	}
	config, proposed := at.valueIn(p.call.Config.Get()), at.valueIn(p.call.Planned.Get())
	shown = at.showable() && tfvalue.Present(config) && proposed.IsKnown()
	return shown, !config.IsKnown() || (shown && !answer.IsKnown())
}
