package supply

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// plan is the package's part in one plan request.
type plan struct {
	*resource
	deriver
	call *hook.Call
	// late has the attributes that are left unset somewhere, to be filled into the framework's answer.
	late map[*attribute]bool
}

// planSteps completes the configuration: first with the settings, and then with what is derived, which may
// read them.
func (r *resource) planSteps(ctx context.Context, call *hook.Call) hook.PlanSteps {
	if call.Planned.IsNull() {
		return hook.PlanSteps{}
	}
	p := plan{r, newDeriver(ctx, &call.Diagnostics), call, map[*attribute]bool{}}
	p.dropCopied()
	p.use(r.withSettings(ctx, call.Config.Get(), &call.Diagnostics))
	for _, a := range r.settings {
		if a.own != nil && !call.Prior.IsNull() {
			p.spareEmpty(a)
		}
	}
	if len(r.derived) > 0 {
		p.use(p.withDerived())
	}
	for _, a := range r.settings {
		if a.own != nil && !call.Prior.IsNull() && !inSet(a.node) {
			p.alignOwn(a)
		}
	}
	for _, a := range r.all() {
		p.checkDistinct(a)
	}
	return hook.PlanSteps{Amend: p.fillDerived, Finish: func() {
		p.fillEmpty()
		p.fillDerived()
	}}
}

// dropCopied unsets what only ignore_changes can have configured in a collection. It copies a whole
// element by index, and the rules would then unset the attribute in every element, supplied or not.
// A collection that it has copied whole stays: each element has its own value, and the user wants no update.
func (p plan) dropCopied() {
	config := p.call.Config.Get()
	for _, a := range p.all() {
		if a.Optional || !inCollection(a.node) || !anyAt(a.node, config, tfvalue.Present) {
			continue
		}
		top := a.Top().Name
		if tfvalue.Identical(tfvalue.Child(config, top), tfvalue.Child(p.call.State.Get(), top)) {
			continue
		}
		config, _ = rewrite(a.node, config, config, bySlot, func(*place) (tftypes.Value, bool) {
			return tfvalue.Null(a.Raw), true
		})
		p.use(config)
		p.call.Configured = p.call.Config
	}
}

// withSettings returns a configuration with the provider's values in its unset places.
func (r *resource) withSettings(ctx context.Context, config tftypes.Value, diags *diag.Diagnostics) tftypes.Value {
	for _, a := range r.settings {
		if !anyAt(a.node, config, tftypes.Value.IsNull) {
			continue
		}
		value, err := r.valueOf(ctx, a)
		if err != nil {
			diags.Append(a.site.Mistake("%v", err))
		}
		config, _ = rewrite(a.node, config, config, bySlot, func(at *place) (tftypes.Value, bool) {
			if a.own != nil {
				return a.merge(value, a.written(ctx, at.sibling(a.own).value)), at.value.IsNull()
			}
			return value, at.value.IsNull() && !value.IsNull()
		})
	}
	return config
}

// use gives the call another configuration, and the proposed state that Terraform would send with it.
func (p plan) use(config tftypes.Value) {
	call := p.call
	proposed, changed := tfvalue.Rewrite(call.Planned.Get(), func(slot tfvalue.Slot, old tftypes.Value) (tftypes.Value, bool) {
		part := tfvalue.Part(config, slot)
		if tfvalue.Identical(part, tfvalue.Part(call.Config.Get(), slot)) {
			return old, false
		}
		next := core.ProposedThroughout(p.root.Attribute(slot.Name), tfvalue.Part(call.Prior.Get(), slot), part)
		return next, !tfvalue.Identical(next, old)
	})
	switch {
	case changed && tfvalue.Identical(proposed, call.Prior.Get()):
		call.Planned = call.Prior // Later features tell an empty plan by that, without decoding.
	case changed:
		call.Planned.Set(proposed)
	}
	call.Config.Set(config)
	call.Arguments = call.Config
}

// spareEmpty leaves a merged map unset where it is empty and state has null for it, as after an import.
func (p plan) spareEmpty(a *attribute) {
	config, changed := rewrite(a.node, p.call.Config.Get(), p.call.Prior.Get(), p.pairElements,
		func(at *place) (tftypes.Value, bool) {
			return at.other, at.other.IsNull() && !at.parent.other.IsNull() && sameEntries(at.value, at.other)
		})
	// Nothing else tells an empty map that the user has written.
	if changed && !anyAt(a.node, p.call.Configured.Get(), isGiven) {
		p.late[a] = true
		p.use(config)
	}
}

func isGiven(v tftypes.Value) bool { return !v.IsNull() }

// fillEmpty is for a map that spareEmpty has left unset, in an element that the rules take for a new one.
func (p plan) fillEmpty() {
	for _, a := range p.settings {
		if !p.late[a] || !p.call.Updating() {
			continue
		}
		defaults, _ := p.valueOf(p.ctx, a)
		planned := p.call.Result.Get()
		planned, changed := rewrite(a.node, planned, planned, bySlot, func(at *place) (tftypes.Value, bool) {
			merged := a.merge(defaults, at.sibling(a.own).value)
			return merged, !at.value.IsKnown() && sameEntries(merged, tfvalue.Null(a.Raw))
		})
		if changed {
			p.call.Result.Set(planned)
		}
	}
}

// alignOwn shows the framework no edit of the user's map where the whole stays the same, as when
// an entry moves into the provider's defaults. If nothing else differs, the update is then quiet.
// Not so in a set, where the rules put the stored elements into another order.
func (p plan) alignOwn(a *attribute) {
	call := p.call
	prior, changed := rewrite(a.own, call.Prior.Get(), call.Config.Get(), p.pairElements,
		func(at *place) (tftypes.Value, bool) {
			all := at.sibling(a.node)
			if !tfvalue.Present(all.parent.other) || !sameEntries(all.value, all.other) {
				return at.value, false
			}
			own := a.written(p.ctx, at.other)
			return own, own.IsFullyKnown() && !tfvalue.Equal(own, at.value)
		})
	if !changed {
		return
	}
	call.Prior.Set(prior)
	top := a.Top()
	if top != a.node {
		proposed := core.ProposedThroughout(top, tfvalue.Child(prior, top.Name), tfvalue.Child(call.Config.Get(), top.Name))
		call.Planned.Set(tfvalue.With(call.Planned.Get(), top.Name, proposed))
	}
}

// withDerived returns the call's configuration with the derived values.
func (p plan) withDerived() tftypes.Value {
	config, view := p.call.Config.Get(), p.call
	if !p.call.Prior.IsNull() && !p.call.Planned.SurelySame(p.call.State) {
		// A plan keeps the stored spelling of a source, so that is the one to derive from.
		view = p.call.Respelled()
	}
	settled := view.Arguments.Get()
	for _, a := range p.derived {
		proposed := core.ProposedThroughout(p.root, view.Prior.Get(), settled)
		settled, _ = rewrite(a.node, settled, proposed, bySlot, func(at *place) (tftypes.Value, bool) {
			if !at.value.IsNull() {
				return at.value, false
			}
			return p.toConfigure(a, at), true
		})
		config, _ = rewrite(a.node, config, settled, bySlot, func(at *place) (tftypes.Value, bool) {
			return at.other, at.value.IsNull()
		})
	}
	return config
}

// toConfigure returns what to configure for a at one place, whose other side is the proposed state.
//
// No configuration can hold the result if that is null, or if only the framework's answer shows
// a source. The attribute is then planned as any computed one, and filled in later. It is made
// unknown only if the stored value is out of date, which must bring about an update.
func (p plan) toConfigure(a *attribute, at *place) tftypes.Value {
	null := tfvalue.Null(a.Raw)
	value := null
	if !a.awaitsFramework(at) {
		value = p.derive(a, at, valueSide)
		if !value.IsNull() {
			p.late[a] = p.late[a] || isUnknown(value) // Its source may be a late one.
			return value
		}
	} else if !at.other.IsNull() || (!p.call.Prior.IsNull() && !inCollection(a.node)) {
		value = p.derive(a, at, otherSide)
	}
	p.late[a] = true
	if tfvalue.Equal(value, at.other) {
		return null
	}
	return tfvalue.Unknown(a.Raw)
}

// fillDerived derives the late values from the framework's answer.
func (p plan) fillDerived() {
	call := p.call
	for _, a := range p.derived {
		if !p.late[a] || call.Failed || call.Deferred || call.Result.IsNull() {
			continue
		}
		// In a set, nothing says which of the planned elements the user has written a value into.
		stale := always
		if anyAt(a.node, call.Configured.Get(), func(v tftypes.Value) bool { return a.Optional && isGiven(v) }) {
			stale = isUnknown
			if anyAt(a.node, call.Configured.Get(), isUnknown) {
				continue
			}
		}
		if planned, changed := p.again(a, call.Result.Get(), stale); changed {
			call.Result.Set(planned)
		}
	}
}

// checkDistinct reports elements of a set that have become one. Terraform would call the plan invalid.
func (p plan) checkDistinct(a *attribute) {
	if !distinct(a.node, p.call.Config.Get()) {
		p.call.Diagnostics.AddError("Duplicate Set Element", "Two elements differ only in "+a.String()+
			", which one leaves unset and the other sets to the value that it gets anyway. Remove one of them.")
	}
}

// distinct reports whether no set around n has an element twice.
func distinct(n *node, object tftypes.Value) bool {
	return !slices.ContainsFunc(n.Parent.Lineage(), func(above *node) bool {
		return above.Raw.Is(tftypes.Set{}) && anyAt(above, object, func(set tftypes.Value) bool {
			return !tfvalue.Distinct(tfvalue.Elements(set))
		})
	})
}
