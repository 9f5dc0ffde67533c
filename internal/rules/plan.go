package rules

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/ptr"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// plan is the rules' part in one plan request for an object that exists and stays.
type plan struct {
	*sides
	resource
	call *hook.Call
	// original is the request as the rules got it, and arguments its configuration once that is settled.
	original  hook.Request
	arguments tftypes.Value
	aligned   alignment
	// mustSend says that Update is to run even if the framework finds nothing to change.
	mustSend bool
	// unheld is the framework's last answer before any value was held in it.
	unheld hook.Value
	// wasConfigured has the addresses that the last apply has marked.
	wasConfigured map[string]bool
	notes         []note
}

// quietKey marks the private state of a quiet update's plan. Terraform hands the apply that of
// the second plan, which the same process made a moment before. It never reaches state.
const quietKey = "semequal.quiet"

// planSteps prepares the request for the framework, and returns what is to be done with its answers. The
// package's doc follows one request through both.
func (r resource) planSteps(ctx context.Context, call *hook.Call) (steps hook.PlanSteps) {
	base := r.begin(ctx, call)
	call.PriorPrivate.Take(quietKey) // The create of a replacement is planned with the update's.
	call.PriorPrivate.Take(openedKey)
	if call.Prior.IsNull() || call.Planned.IsNull() {
		return steps
	}
	p := &plan{sides: base, resource: r, call: call, original: call.Request, arguments: call.Config.Get()}
	p.unknowns, p.wasConfigured = unknownsOf(r.schema, p.arguments), r.configuredMarks(call.PriorPrivate)
	p.aligned = asStored(p.against(p.arguments))
	// Most plans are empty, and are spared settling and aligning.
	if !call.Planned.SurelySame(call.State) || r.schema.mayDefault {
		call.Request = p.withoutCopied(call.Request)
		call.Request = p.settling(call.Request, p.byPosition(call.Config.Get()).settled())
		p.arguments = call.Config.Get()
		call.Request = p.aligning(call.Request, p.arguments)
	}
	call.Arguments = call.Config
	call.Request = p.showingKept(call.Request)

	steps.Amend = func() {
		p.unheld = call.Result
		if r.schema.holds && call.Updating() && !call.Result.SurelySame(call.Prior) {
			call.Response = p.held(call.Request, call.Response)
		}
	}
	steps.Rounds[hook.Correct].Ask = func() bool {
		before := call.Request
		call.Request = p.showingHeld(p.corrected(call.Request, call.Response), call.Response)
		return call.Config != before.Config
	}
	steps.Rounds[hook.Reconsider].Ask = func() bool {
		call.Request, call.Response = p.reconsidered(call.Request, call.Response)
		return false
	}
	steps.Finish = func() {
		if call.Updating() && !call.Result.SurelySame(call.State) {
			p.notes = append(p.notes, p.aligned.notes...)
			call.Response = p.finished(call.Request, call.Response)
		}
		report(ctx, call, p.notes)
	}
	return steps
}

// against returns the tree of a configuration or a plan, and the prior state.
func (p *plan) against(want tftypes.Value) *spot { return p.root(p.schema, want, p.call.State.Get()) }

// byPosition is [plan.against] for values that are to be taken just as they are.
func (p *plan) byPosition(want tftypes.Value) *spot {
	return p.as(twoValues, noRealEdit).root(p.schema, want, p.call.State.Get())
}

// withoutCopied returns a request whose configuration has no value that only the API sets, in a list
// whose elements move. ignore_changes copies those by index, so they may be another element's.
func (p *plan) withoutCopied(request hook.Request) hook.Request {
	copied := p.schema.find(func(n *node) bool {
		return n.onlyComputed() && n.within(func(above *node) bool { return above.unordered && above.isList() }) &&
			p.schema.count(p.call.Configured.Get(), n, tfvalue.Present) > 0
	})
	if len(copied) == 0 {
		return request
	}
	return p.withConfig(request, p.schema.withNull(request.Config.Get(), copied))
}

// settling returns a request with a settled configuration.
func (p *plan) settling(request hook.Request, settled verdict) hook.Request {
	p.notes = append(p.notes, settled.notes...)
	if !settled.changed {
		return request
	}
	return p.withConfig(request, settled.value)
}

// aligning returns a request whose prior state is aligned with a configuration.
func (p *plan) aligning(request hook.Request, config tftypes.Value) hook.Request {
	next := align(p.against(config), nothingToSend)
	if next.changed || p.aligned.changed {
		request = p.withPrior(request, next.prior)
	}
	p.aligned, p.mustSend = next, len(next.hidesWriteOnly(config)) > 0
	if !p.mustSend {
		return request
	}
	// The framework takes any difference for an update, and then makes the rest unknown itself.
	var computed []*schematree.Node
	for position, n := range p.schema.tree {
		if n.Computed && !n.stable && !n.within((*node).isSet) && !n.HasDefault() {
			computed = append(computed, position)
		}
	}
	request.Planned.Set(schematree.WithUnknown(request.Planned.Get(), p.arguments, computed))
	return request
}

// withConfig returns a request with another configuration.
func (p *plan) withConfig(request hook.Request, config tftypes.Value) hook.Request {
	names := differingAttributes(request.Config.Get(), config)
	request.Config.Set(config)
	return p.proposing(request, names)
}

// withPrior returns a request with another alignment of the prior state. What another feature
// has put into the attributes that this does not touch stays.
func (p *plan) withPrior(request hook.Request, prior tftypes.Value) hook.Request {
	names := differingAttributes(p.aligned.prior, prior)
	if len(names) == 0 {
		return request
	}
	request.Prior.Set(withAttributes(request.Prior.Get(), prior, names))
	return p.proposing(request, names)
}

// proposing makes some attributes of the proposed state follow from the rest of a request.
func (p *plan) proposing(request hook.Request, names []string) hook.Request {
	proposed, _ := tfvalue.Rewrite(request.Planned.Get(), func(slot tfvalue.Slot, old tftypes.Value) (tftypes.Value, bool) {
		if !slices.Contains(names, slot.Name) {
			return old, false
		}
		prior, config := tfvalue.Part(request.Prior.Get(), slot), tfvalue.Part(request.Config.Get(), slot)
		return core.ProposedThroughout(p.schema.child(slot).Node, prior, config), true
	})
	proposed = p.withoutRemoved(proposed, request.Config.Get(), names)
	request.Planned.Set(proposed)
	if tfvalue.Identical(proposed, request.Prior.Get()) {
		request.Planned = request.Prior // Encoding costs more than comparing.
	}
	return request
}

// corrected returns a request in which the Defaults are settled, which only an answer shows.
func (p *plan) corrected(request hook.Request, answer hook.Response) hook.Request {
	if !p.schema.mayDefault || answer.Result.SurelySame(p.call.State) {
		return request
	}
	settled := p.byPosition(request.Config.Get()).settledDefaults(answer.Result.Get())
	request = p.settling(request, settled)
	if settled.changed {
		request = p.aligning(request, settled.value)
	}
	return request
}

// reconsidered takes back what the framework has planned for no real cause.
func (p *plan) reconsidered(request hook.Request, answer hook.Response) (hook.Request, hook.Response) {
	if p.onlyForDefaults(request, answer) {
		answer.Result, answer.Replace = request.Prior, nil
	}
	if p.schema.needsBelow.any(beside) && !answer.Result.Same(request.Prior) {
		// The computed attributes that rules read were taken to stay. The answer shows whether they do.
		p.sides = ptr.To(*p.sides)
		p.outlook = &outlook{request.Config.Get(), answer.Result.Get(), map[*node]map[string]int{}}
		if next := p.aligning(request, request.Config.Get()); next.Prior != request.Prior {
			request, answer = next, p.call.WhatIf(next)
		}
	}
	if answer.Failed || answer.Deferred {
		return request, answer
	}
	return p.replacing(request, answer)
}

// finished returns the answer for Terraform to an update that changes something.
func (p *plan) finished(request hook.Request, answer hook.Response) hook.Response {
	if len(answer.Replace) > 0 {
		return answer
	}
	p.notes = append(p.notes, p.warningsOfGiven(answer)...)
	quiet := !p.mustSend && answer.Result.Same(request.Prior)
	if planned, changed := p.withModifiersChoice(answer.Result.Get()); changed {
		answer.Result.Set(planned)
	}
	if planned, changed := p.hedged(answer.Result.Get()); changed {
		answer.Result.Set(planned)
	}
	if quiet && !tfvalue.Equal(answer.Result.Get(), p.call.State.Get()) {
		answer.Private.Set(quietKey, []byte("true"))
	}
	return answer
}

// withModifiersChoice mends the plan of a modifier that has preferred state to the configuration.
// It has seen the aligned state, and Terraform accepts only the stored one.
func (p *plan) withModifiersChoice(planned tftypes.Value) (tftypes.Value, bool) {
	if !p.aligned.changed {
		return planned, false
	}
	state := p.call.State.Get()
	refused := slices.DeleteFunc(differingAttributes(state, p.aligned.prior), func(name string) bool {
		n, of := p.schema.byName[name].Node, func(v tftypes.Value) tftypes.Value { return tfvalue.Child(v, name) }
		return !n.Holds(guarded) || !tfvalue.Equal(of(planned), of(p.aligned.prior)) ||
			core.Invalid(n, of(state), of(p.original.Config.Get()), of(planned)) == nil
	})
	return withAttributes(planned, state, refused), len(refused) > 0
}
