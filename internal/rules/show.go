package rules

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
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
	return n.stable && !n.Optional && !n.within((*node).isSet) && len(n.find(follows)) == 0
}

// showingKept returns a request with the stored values that are sure to be kept, whatever the plan.
// For KeepWhenUnset the proposed state alone would not do: the framework gives each child
// that is not configured its Default.
func (p *plan) showingKept(request hook.Request) hook.Request {
	if !p.schema.holds {
		return request
	}
	if p.schema.keeps && !p.mustSend && (len(p.wasConfigured) > 0 || !request.Planned.SurelySame(p.call.State)) {
		// Terraform 1.3 proposes such a value whole: without its computed parts, or as if it were not removed.
		var names []string
		for _, attribute := range p.schema.find(func(n *node) bool { return n.keeps }) {
			names = append(names, attribute.Name)
		}
		request = p.proposing(request, names)
	}
	// Most plans are empty, and are spared the encoding.
	edited := !request.Planned.Same(request.Prior)
	if !p.schema.keeps && !edited {
		return request
	}
	return p.showing(request, p.arguments, func(at place) bool {
		return (at.keepWhenUnset && !p.removed(at)) || (edited && len(at.sources) == 0 && at.showable())
	})
}

// showingHeld returns a request with the values that only an answer has shown to be held.
func (p *plan) showingHeld(request hook.Request, answer hook.Response) hook.Request {
	if !p.schema.holds || answer.Result.SurelySame(request.Prior) || answer.Result.Same(p.unheld) {
		return request
	}
	return p.showing(request, answer.Result.Get(), func(at place) bool {
		return at.showable() && tfvalue.Equal(at.planned.want, at.have)
	})
}

// showing returns a request whose configuration has the stored value at each unset place that kept picks.
func (p *plan) showing(request hook.Request, planned tftypes.Value, kept func(place) bool) hook.Request {
	config, changed := p.rewritten(request.Config.Get(), planned, func(at place, v tftypes.Value) (tftypes.Value, bool) {
		return at.have, v.IsNull() && !at.have.IsNull() && kept(at)
	})
	if !changed {
		return request
	}
	return p.withConfig(request, config)
}

// askedOf reports whether a request shows the framework the stored value at a place that the user
// leaves unset, and whether its answer there is unknown on purpose: since the author made
// it so, or since catalog sync put an unknown into the configuration.
func (at place) askedOf(request hook.Request, answer tftypes.Value) (shown, wantedUnknown bool) {
	if at.within((*node).isSet) {
		return false, false
	}
	config, proposed := at.valueIn(request.Config.Get()), at.valueIn(request.Planned.Get())
	shown = (at.showable() || at.keepWhenUnset) && tfvalue.Present(config) && proposed.IsKnown()
	return shown, !config.IsKnown() || (shown && !at.valueIn(answer).IsKnown())
}

// onlyForDefaults reports whether an update comes only from a kept value that has a null
// where the schema has a Default. No configuration can show the framework such a null: it
// plans the Default, sees a change, and makes all else unknown. So it is asked what it would
// plan if state held the Default.
func (p *plan) onlyForDefaults(request hook.Request, answer hook.Response) bool {
	if !p.schema.holds || answer.Result.SurelySame(request.Prior) || !request.Planned.Same(request.Prior) {
		return false
	}
	prior := request.Prior.Get()
	padded, changed := p.rewritten(prior, prior, func(at place, v tftypes.Value) (tftypes.Value, bool) {
		if !at.stable || !at.config.IsNull() || p.removed(at) {
			return v, false
		}
		return at.withDefaults(v)
	})
	if !changed {
		return false
	}
	request.Prior.Set(padded)
	request.Planned = request.Prior
	trial := p.call.WhatIf(request)
	return !trial.Failed && !trial.Deferred && trial.Result.Same(request.Prior)
}
