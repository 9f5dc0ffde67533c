package rules

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// plan is the rules' part in one plan request for an object that exists and stays.
type plan struct {
	resource
	comparer
	call     *hook.Call
	original hook.Request
	// arguments is the configuration once it is settled.
	arguments tftypes.Value
	aligned   alignment
	// mustSend says that Update is to run even if the framework finds nothing to change.
	mustSend bool
	// held says that an answer has had a stable value put back.
	held bool
	// wasConfigured has the addresses that the last apply has recorded, once they are needed.
	wasConfigured map[string]bool
}

// quietKey marks the private state of a quiet update's plan. Terraform hands the apply that of
// the second plan, which the same process made a moment before. It never reaches state.
const quietKey = "semequal.quiet"

func (r resource) planSteps(ctx context.Context, call *hook.Call) (steps hook.PlanSteps) {
	c := r.newComparer(ctx, planning, call)
	call.PriorPrivate.Take(quietKey) // The create of a replacement is planned with the update's.
	if call.Prior.IsNull() || call.Planned.IsNull() {
		return steps
	}
	if c.config = call.Config.Get(); !c.config.IsFullyKnown() {
		c.unknowns = map[*node]bool{}
	}
	p := &plan{resource: r, comparer: c, call: call, original: call.Request}
	p.prepare()

	steps.Amend = p.restoreStable
	steps.Rounds[hook.Correct] = hook.Round{Ask: func() bool {
		corrected := p.correct()
		return p.showHeld() || corrected
	}}
	steps.Rounds[hook.Reconsider] = hook.Round{Ask: func() bool {
		p.reconsider()
		return false
	}}
	steps.Finish = p.finish
	return steps
}

// prepare makes the framework's request from Terraform's own.
func (p *plan) prepare() {
	call, state := p.call, p.call.State.Get()
	p.arguments, p.aligned = p.config, alignment{respelled: state, value: state, report: &report{}}
	// Most plans are empty, and are spared all this.
	if edited := !call.Planned.SurelySame(call.State); edited || p.root.defaults {
		var settled bool
		if p.arguments, settled = p.settle(placeOf(p.root), state, p.config); settled {
			call.Request = p.withConfig(p.arguments)
		}
		if edited && p.root.borrows {
			var names []string
			for _, attribute := range p.root.find(func(n *node) bool { return n.borrows }) {
				names = append(names, attribute.Name)
			}
			call.Request = p.proposeAgain(call.Request, names)
		}
		p.useAlignment(p.align(p.comparer, call, p.arguments))
	}
	call.Arguments = call.Config
	p.respell(p.withKept())
}

// useAlignment gives the framework a prior state, and reports whether that is another than before.
func (p *plan) useAlignment(next alignment) (changed bool) {
	call := p.call
	if next.changed || p.aligned.changed {
		before := call.Prior
		call.Request = p.withPrior(next.value)
		changed = call.Prior != before
	}
	p.aligned = next
	if p.mustSend = len(next.hidesWriteOnly(p.root, p.config)) > 0; p.mustSend {
		// The framework takes any difference for an update, and then makes the rest unknown itself.
		var computed []*schematree.Node
		for n := range p.root.All() {
			if own := p.root.tree[n]; n.Computed && !own.stable && !own.inSet() && !n.HasDefault() {
				computed = append(computed, n)
			}
		}
		call.Planned.Set(schematree.WithUnknown(call.Planned.Get(), p.arguments, computed))
	}
	return changed
}

// respell gives the framework a configuration, if that is another, and says so.
func (p *plan) respell(config tftypes.Value, changed bool) bool {
	if changed {
		p.call.Request = p.withConfig(config)
	}
	return changed
}

// withConfig returns the call's request with another configuration.
func (p *plan) withConfig(config tftypes.Value) hook.Request {
	request := p.call.Request
	request.Config.Set(config)
	return p.proposeAgain(request, differingAttributes(p.call.Config.Get(), config))
}

// withPrior returns the call's request with another alignment of the prior state. What another
// feature has put into the attributes that this does not touch stays.
func (p *plan) withPrior(prior tftypes.Value) hook.Request {
	request, names := p.call.Request, differingAttributes(p.aligned.value, prior)
	if len(names) == 0 {
		return request
	}
	request.Prior.Set(withAttributes(request.Prior.Get(), prior, names))
	return p.proposeAgain(request, names)
}

// proposeAgain makes some attributes of the proposed state follow from the rest of a request.
func (p *plan) proposeAgain(request hook.Request, names []string) hook.Request {
	prior, config := request.Prior.Get(), request.Config.Get()
	proposed, _ := tfvalue.Rewrite(request.Planned.Get(), func(slot tfvalue.Slot, old tftypes.Value) (tftypes.Value, bool) {
		if !slices.Contains(names, slot.Name) {
			return old, false
		}
		value, _ := p.propose(p.root.child(slot), tfvalue.Part(prior, slot), tfvalue.Part(config, slot))
		return value, true
	})
	request.Planned.Set(proposed)
	return request
}

// differingAttributes names the attributes in which two objects differ, if only in the order of a set.
func differingAttributes(a, b tftypes.Value) (names []string) {
	for name, own := range tfvalue.Entries(a) {
		if !tfvalue.Identical(own, tfvalue.Child(b, name)) {
			names = append(names, name)
		}
	}
	return names
}

// withAttributes returns an object with some attributes taken from another.
func withAttributes(object, from tftypes.Value, names []string) tftypes.Value {
	object, _ = tfvalue.Rewrite(object, func(slot tfvalue.Slot, _ tftypes.Value) (tftypes.Value, bool) {
		return tfvalue.Part(from, slot), slices.Contains(names, slot.Name)
	})
	return object
}

// correct settles the Defaults, which only the framework's answer shows.
func (p *plan) correct() bool {
	call := p.call
	if call.Result.SurelySame(call.State) {
		return false
	}
	config, settled := p.settleDefaults(placeOf(p.root), call.State.Get(), call.Config.Get(), call.Result.Get())
	if p.respell(config, settled) {
		p.useAlignment(p.align(p.comparer, call, config))
	}
	return settled
}

// reconsider takes back what the framework has planned for no real cause.
func (p *plan) reconsider() {
	call := p.call
	if p.takeBackDefaults(); call.Result.SurelySame(call.Prior) && len(call.Replace) == 0 {
		return
	}
	if p.root.looksAround && !call.Result.Same(call.Prior) {
		// The computed attributes that rules read were taken to stay. The answer shows whether they do.
		p.outlook = &outlook{config: call.Config.Get(), planned: call.Result.Get(), counts: map[*node]map[string]int{}}
		if p.useAlignment(p.align(p.comparer, call, call.Config.Get())) {
			call.Response = call.WhatIf(call.Request)
		}
	}
	if !call.Updating() {
		return
	}
	forcing := p.nodesOf(call.Replace)
	if replace := p.replacement(); len(replace) > 0 {
		call.Replace = replace
		return
	}
	call.Replace = nil
	p.warnOfRevivals(forcing)
}

func (p *plan) finish() {
	call := p.call
	if !call.Updating() || call.Result.SurelySame(call.State) {
		p.report.log(p.ctx)
		return
	}
	p.report.kept = append(p.report.kept, p.aligned.kept...)
	if p.aligned.diags != nil { // A rule that could not be used may be the cause of the update.
		call.Diagnostics.Append(*p.aligned.diags...)
	}
	p.report.log(p.ctx)
	if len(call.Replace) > 0 {
		return
	}
	p.warnOfGiven()
	quiet := !p.mustSend && call.Result.Same(call.Prior)
	p.keepModifiersChoice()
	p.hedge()
	if quiet && !call.Result.Same(call.State) {
		call.Private.Set(quietKey, []byte("true"))
	}
}

// keepModifiersChoice mends the plan of a modifier that has preferred state to the configuration.
// It has seen the aligned state, and Terraform accepts only the stored one.
func (p *plan) keepModifiersChoice() {
	state, planned := p.call.State.Get(), p.call.Result.Get()
	refused := slices.DeleteFunc(differingAttributes(state, p.aligned.value), func(name string) bool {
		of := func(v tftypes.Value) tftypes.Value { return tfvalue.Child(v, name) }
		return !tfvalue.Equal(of(planned), of(p.aligned.value)) ||
			valid(p.root.attribute(name), of(state), of(p.config), of(planned))
	})
	if len(refused) > 0 {
		p.call.Result.Set(withAttributes(planned, state, refused))
	}
}
