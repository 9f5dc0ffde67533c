package catalogsync

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// syncPlan is a follower's part in one plan request. It takes up to two rounds: one
// to get the plan that the framework would make without the flags' defaults, and
// one to turn that plan into a sync.
type syncPlan struct {
	follower
	call *hook.Call
	// prior is the real prior state. The call's has other flags after holdFlags.
	prior hook.Value
	// due says how sure it is that something which the resource follows changes.
	due change

	// These are set once a sync is asked for.
	unsynced, config tftypes.Value
	active           []follow
}

func (p *syncPlan) steps() (steps hook.PlanSteps) {
	if len(p.follows) > 0 {
		steps.Rounds[hook.Correct] = hook.Round{Ask: p.holdFlags}
		steps.Rounds[hook.Extend] = hook.Round{Ask: p.askForSync, Then: p.finishSync}
	}
	return steps
}

// holdFlags asks for the plan that the framework would make if no flag had a Default.
//
// Read sets a flag to true when the copy is stale. With Default(false), the framework
// then plans true to false, takes that for an edit, and makes the computed attributes
// unknown. A copy whose syncing is switched off would be updated on every run, and so
// would one whose flag is null in old state.
//
// The framework applies no default to an attribute that is configured. So the flag is
// given one value in the configuration, the proposal and the prior state alike: the
// stored one, or false for null, since a null in the configuration is "not configured".
// restorePrior takes the pretence back.
func (p *syncPlan) holdFlags() bool {
	call, flags := p.call, flagsOf(p.follows)
	defaulted := func(flag *schematree.Node) bool {
		return p.moved(flag) && tfvalue.Child(call.Result.Get(), flag.Name).IsKnown()
	}
	if !slices.ContainsFunc(flags, defaulted) {
		return false
	}
	for _, flag := range flags {
		held := tftypes.NewValue(tftypes.Bool, tfvalue.Bool(p.stored(flag)))
		for _, side := range []*hook.Value{&call.Config, &call.Prior, &call.Planned} {
			side.Set(tfvalue.With(side.Get(), flag.Name, held))
		}
	}
	return true
}

// restorePrior gives the call its real prior state again.
func (p *syncPlan) restorePrior() { p.call.Prior = p.prior }

func (p *syncPlan) stored(flag *schematree.Node) tftypes.Value {
	return tfvalue.Child(p.prior.Get(), flag.Name)
}

// moved reports whether the plan has another value for a flag than state has.
func (p *syncPlan) moved(flag *schematree.Node) bool {
	return !tfvalue.Equal(p.stored(flag), tfvalue.Child(p.call.Result.Get(), flag.Name))
}

// askForSync decides whether the plan is a sync. If so, it puts unknowns into the
// request, so that the framework marks the other computed attributes and every modifier
// sees what is about to change. They are in the configuration too, where they stop
// defaults and UseStateForUnknown.
//
// The record decides only between an update and none, never what an update looks
// like. Resources without an edge between them may come in another order at apply
// time, and a value that then went from known to unknown would fail the apply.
func (p *syncPlan) askForSync() bool {
	call, flags := p.call, flagsOf(p.follows)
	p.restorePrior()
	for _, flag := range flags {
		if p.moved(flag) {
			call.Result.Set(tfvalue.With(call.Result.Get(), flag.Name, p.stored(flag)))
		}
	}
	if call.Replaces(p.root) {
		return false
	}
	p.unsynced, p.config = call.Result.Get(), call.Config.Get()
	p.active = p.follower.active(p.unsynced)
	for _, each := range p.active {
		p.due = max(p.due, p.dueTo(each))
	}
	edited := !tfvalue.Equal(p.prior.Get(), p.unsynced)
	if wanted := edited || p.due != unchanged; wanted && len(p.active) > 0 {
		call.Config.Set(allUnknown(p.config, p.config, p.rewritten()))
		// Without a flag, any computed attribute has to show the update.
		unknown := slices.Concat(p.rewritten(), p.unconfigured(p.config))
		call.Planned.Set(allUnknown(call.Planned.Get(), p.config, unknown))
		return true
	}
	if edited {
		call.Result.Set(allUnknown(p.unsynced, p.config, flags))
		call.Replace = nil
	}
	return false
}

func (p *syncPlan) dueTo(each follow) change {
	stale := each.stale != nil && tfvalue.Bool(p.stored(each.stale))
	if stale || p.call.Private.Get(owedKey) != nil {
		return certain
	}
	return p.record.of(each.kind, each.id(p.unsynced))
}

// rewritten returns the attributes that are unknown in every sync.
func (p *syncPlan) rewritten() []*schematree.Node {
	nodes := flagsOf(p.follows)
	for _, each := range p.active {
		nodes = append(nodes, each.refreshes...)
	}
	return nodes
}

// finishSync makes sure that the framework's answer is an update in place.
func (p *syncPlan) finishSync() {
	call := p.call
	if !call.Updating() {
		return
	}
	cancelReplacement(p.root, call, p.unsynced)
	call.Result.Set(allUnknown(call.Result.Get(), p.config, p.rewritten()))
	if !p.force(call, p.config) {
		call.Diagnostics.Append(p.active[0].site.Mistake("%s", nothingToPlan))
	}
}
