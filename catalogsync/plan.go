package catalogsync

import (
	"context"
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
	ctx  context.Context
	call *hook.Call
	// held says that the call's prior state has the flags of holdFlags, and not the stored ones.
	held bool
	// due says how sure it is that something which the resource follows changes.
	due change

	// These are set once a sync is asked for.
	unsynced, config tftypes.Value
	active           []follow
	// before is the call as it was then.
	before hook.Call
	// quiet says that the plan without the sync is a quiet update.
	quiet bool
	// applies is the plan that the apply follows, if that is not the call's result.
	applies *hook.Value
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
// The framework plans in three steps: it applies defaults, it makes the computed attributes
// unknown if the result differs from state, and it runs the modifiers. Take a flag with
// Default(false) that Read has set to true, on a copy whose syncing is switched off. The
// first step turns true into false, the second takes that for an edit, and the copy would be
// updated on every run. So would one whose flag is null in old state. Putting the flag back
// afterwards would not do: the unknowns of the second step cannot be told from those that
// the author's modifiers mean.
//
// The framework applies no default to an attribute that is configured. So it is asked again,
// with one value for the flag in the configuration, the proposal and the prior state alike:
// the stored one, or false for null, since a null in the configuration is "not configured".
// Terraform sees none of this. askForSync puts the stored flag back into the prior state
// and the plan, and only then decides whether there is anything to update.
func (p *syncPlan) holdFlags() bool {
	call, flags := p.call, flagsOf(p.follows)
	// A flag that is unknown was made so by a real edit, and needs no second plan.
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
	p.held = true
	return true
}

// releaseFlags undoes holdFlags in the prior state. The rest of that state may have been
// respelled by the rules since, and stays as it is.
func (p *syncPlan) releaseFlags() {
	if !p.held {
		return
	}
	p.held = false
	for _, flag := range flagsOf(p.follows) {
		p.call.Prior.Set(tfvalue.With(p.call.Prior.Get(), flag.Name, p.stored(flag)))
	}
}

// finish runs on every plan, also where no round has: a create, a delete or a failure.
func (p *syncPlan) finish() {
	p.releaseFlags()
	p.pass(p.call, spellings(p.call)...)
}

func (p *syncPlan) stored(flag *schematree.Node) tftypes.Value {
	return tfvalue.Child(p.call.State.Get(), flag.Name)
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
// quiet.go says how a quiet update keeps to that.
func (p *syncPlan) askForSync() bool {
	call, flags := p.call, flagsOf(p.follows)
	p.releaseFlags()
	for _, flag := range flags {
		if p.moved(flag) {
			call.Result.Set(tfvalue.With(call.Result.Get(), flag.Name, p.stored(flag)))
		}
	}
	if call.Replaces(p.root) {
		for _, each := range p.follows {
			each.log(p.ctx, false, replacing)
		}
		return false
	}
	p.unsynced, p.config = call.Result.Get(), call.Config.Get()
	edited := !tfvalue.Equal(call.Prior.Get(), p.unsynced)
	if !edited && !call.Result.SurelySame(call.State) {
		p.quiet, edited = p.respelled()
		p.quiet = p.quiet && !edited
	}
	if p.decide(edited) {
		p.before = *call
		call.Rewrites = flags
		for _, each := range p.active {
			call.Rewrites = append(call.Rewrites, each.refreshes...)
		}
		call.Config.Set(p.rewrite(p.config))
		// Without a flag, any computed attribute has to show the update.
		spare := p.unconfigured(call, p.config)
		call.Planned.Set(schematree.WithUnknown(p.rewrite(call.Planned.Get()), call.Arguments.Get(), spare))
		return true
	}
	if edited {
		call.Result.Set(schematree.WithUnknown(p.unsynced, call.Arguments.Get(), flags))
		call.Replace = nil
	}
	return false
}

// decide reports whether any of the follows asks for a sync, and logs the answer of each.
func (p *syncPlan) decide(edited bool) bool {
	for _, each := range p.follows {
		switch {
		case !each.switchedOn(p.unsynced):
			each.log(p.ctx, false, switchedOff)
		case !each.present(p.unsynced):
			each.log(p.ctx, false, noIDs)
		default:
			c := p.causeFor(each, edited)
			p.active, p.due = append(p.active, each), max(p.due, c.change)
			each.log(p.ctx, c != noNews, c)
		}
	}
	return len(p.active) > 0 && (edited || p.due != unchanged || (p.quiet && p.marked(expectedKey)))
}

func (p *syncPlan) causeFor(each follow, edited bool) cause {
	published := p.record.follow(each.objects(spellings(p.call)...), p.typeName)
	switch {
	case published.change == certain:
		// This comes first, since Read has then left the mark of an owed sync as well.
	case p.flagged(each):
		return flagged
	case p.marked(owedKey):
		return stillOwed
	case published.change == unchanged && edited:
		return ownEdit
	}
	return causeOf(published)
}

func (p *syncPlan) flagged(each follow) bool {
	return each.stale != nil && tfvalue.Bool(p.stored(each.stale))
}

func (p *syncPlan) marked(key string) bool { return p.call.Private.Get(key) != nil }

// rewrite makes unknown in a resource what is unknown in every sync, unless the user has set it.
func (p *syncPlan) rewrite(resource tftypes.Value) tftypes.Value {
	return schematree.WithUnknown(resource, p.call.Arguments.Get(), p.call.Rewrites)
}

// finishSync makes sure that the framework's answer is an update in place.
func (p *syncPlan) finishSync() {
	call := p.call
	if !call.Updating() {
		return
	}
	cancelReplacement(p.root, call, p.unsynced)
	call.Result.Set(p.rewrite(call.Result.Get()))
	stateShowsIt := p.marked(owedKey) || p.marked(expectedKey) || slices.ContainsFunc(p.active, p.flagged)
	switch {
	case p.quiet && !stateShowsIt:
		synced := call.Result
		call.Request, call.Response, call.Rewrites = p.before.Request, p.before.Response, nil
		p.applyInstead(synced, false)
	case !p.force(call, p.config):
		call.Diagnostics.Append(p.active[0].site.Mistake("%s", nothingToPlan))
	case p.quiet && p.due == unchanged:
		p.applyInstead(p.before.Result, true)
	}
}

// outcome returns the plan that the apply will follow.
func (p *syncPlan) outcome() tftypes.Value {
	if p.applies != nil {
		return p.applies.Get()
	}
	return p.call.Result.Get()
}
