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

// withKept returns the arguments with the stored values that are sure to be kept, whatever the plan.
// For KeepWhenUnset the proposed state alone would not do: the framework gives each child
// that is not configured its Default.
func (p *plan) withKept() (tftypes.Value, bool) {
	mayDiffer := p.call.PriorPrivate.Get(configuredKey) != nil || !p.original.Planned.SurelySame(p.call.State)
	if p.root.keeps && !p.mustSend && mayDiffer {
		// Terraform 1.3 proposes such a value whole: without its computed parts, or as if it were not removed.
		var names []string
		for _, attribute := range p.root.find(func(n *node) bool { return n.keeps }) {
			names = append(names, attribute.Name)
		}
		p.call.Request = p.proposeAgain(p.call.Request, names)
	}
	// Most plans are empty, and are spared the encoding.
	edited := !p.original.Planned.SurelySame(p.call.State) && !p.call.Planned.Same(p.call.Prior)
	if !p.root.keeps && !edited {
		return p.arguments, false
	}
	return p.show(p.arguments, p.arguments, func(at *place, s sides) bool {
		return (at.keepWhenUnset && !p.removed(at, s)) || (edited && len(at.sources) == 0 && at.showable())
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
	s := sides{prior: p.call.Prior.Get(), config: p.arguments, value: config, earlier: planned}
	return p.rewriteStored(placeOf(p.root), s, func(at *place, s sides) (tftypes.Value, bool) {
		return s.prior, s.value.IsNull() && !s.prior.IsNull() && kept(at, s)
	})
}

// asked reports whether the framework was shown the stored value at a place that the user
// leaves unset, and whether its answer there is unknown on purpose: since the author made
// it so, or since catalog sync put an unknown into the configuration.
func (p *plan) asked(at *place) (shown, wantedUnknown bool) {
	if at.inSet() {
		return false, false
	}
	config, proposed := at.valueIn(p.call.Config.Get()), at.valueIn(p.call.Planned.Get())
	shown = (at.showable() || at.keepWhenUnset) && tfvalue.Present(config) && proposed.IsKnown()
	return shown, !config.IsKnown() || (shown && !at.valueIn(p.call.Result.Get()).IsKnown())
}

// takeBackDefaults finds out whether an update comes only from a kept value that has a null
// where the schema has a Default. No configuration can show the framework such a null: it
// plans the Default, sees a change, and makes all else unknown. So it is asked what it would
// plan if state held the Default.
func (p *plan) takeBackDefaults() {
	call := p.call
	if !p.root.holds || call.Result.SurelySame(call.Prior) || !call.Planned.Same(call.Prior) {
		return
	}
	s := sides{prior: call.Prior.Get(), config: p.arguments, value: call.Prior.Get()}
	padded, changed := p.rewriteStored(placeOf(p.root), s, func(at *place, s sides) (tftypes.Value, bool) {
		if !at.stable || !s.config.IsNull() || p.removed(at, s) {
			return s.value, false
		}
		return at.withDefaults(s.value)
	})
	if !changed {
		return
	}
	request := call.Request
	request.Prior.Set(padded)
	request.Planned = request.Prior
	if trial := call.WhatIf(request); !trial.Failed && !trial.Deferred && trial.Result.Same(request.Prior) {
		call.Result, call.Replace = call.Prior, nil
	}
}

// withDefaults returns v with each null that has a Default replaced by that.
func (n *node) withDefaults(v tftypes.Value) (tftypes.Value, bool) {
	if v.IsNull() && n.fallback != nil {
		return *n.fallback, true
	}
	return tfvalue.Rewrite(v, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		return n.child(slot).withDefaults(part)
	})
}
