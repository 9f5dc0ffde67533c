package rules

import (
	"context"
	"encoding/json"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// plan is the rules' part in one plan request for an object that exists and stays.
type plan struct {
	resource
	comparer
	notes    *notes
	call     *hook.Call
	original hook.Request
	// prior is the prior state. arguments is the configuration once it is settled, and
	// settled also has the stored values that take the place of unset ones.
	prior, arguments, settled tftypes.Value
	// held says that an answer has had a stable value put back.
	held bool

	replacement
	shifts
}

// handoverKey holds a [handover] in the private state of a plan. It never reaches state.
const handoverKey = "semequal.plan"

// handover is what a plan tells the apply. Terraform passes on the private state of the
// second plan, which the same provider made a moment before. There is none if the plan
// has changed nothing.
type handover struct {
	// Orders has, by its address, the order into which each nested list was put.
	Orders map[string][]int `json:"orders,omitempty"`
	// StandsIn says that the update only takes the place of a replacement, and has nothing to send.
	StandsIn bool `json:"stands_in,omitempty"`
}

func (r resource) planSteps(ctx context.Context, call *hook.Call) (steps hook.PlanSteps) {
	c := r.newComparer(ctx, planning, call)
	call.PriorPrivate.Take(handoverKey) // The create of a replacement is planned with the update's.
	if call.Prior.IsNull() || call.Planned.IsNull() {
		return steps
	}
	c.ledger = &ledger{outlook: outlook{config: call.Config.Get()}}
	p := &plan{resource: r, comparer: c, notes: r.plugin.notes.Load(), call: call}
	p.prior, p.original, c.argumentsKnown = call.Prior.Get(), call.Request, call.Config.Get().IsFullyKnown()
	p.followNote()
	if p.settleArguments(); p.ledger.hoped && !call.Planned.Same(call.Prior) {
		p.ledger.wary = true
		p.settleArguments()
	}

	steps.Amend = p.restoreStable
	steps.Rounds[hook.Correct] = hook.Round{Ask: func() bool {
		corrected := p.correct()
		return p.showHeld() || corrected
	}}
	var readAnswer func()
	steps.Rounds[hook.Reconsider] = hook.Round{Ask: func() bool {
		if readAnswer = p.askWithDefaults(); readAnswer == nil && p.askWithoutSpellings() {
			readAnswer = p.reconsiderReplacement
		}
		return readAnswer != nil
	}, Then: func() { readAnswer() }}
	steps.Finish = p.finish
	return steps
}

// settleArguments makes the request from Terraform's own. It may run more than once.
func (p *plan) settleArguments() {
	p.call.Request, p.ledger.moves, p.report.kept = p.original, nil, nil
	arguments, settled := p.settle(placeOf(p.root), p.prior, p.call.Config.Get())
	p.arguments = arguments
	config, kept := p.withKept()
	p.settled = config
	p.respell(config, settled || kept)
	if p.call.Arguments = p.call.Config; kept {
		p.call.Arguments.Set(arguments)
	}
}

// respell gives the framework a settled configuration, if that is another, and says so.
// The proposed state changes with it, or the framework would not find a set's elements.
func (p *plan) respell(config tftypes.Value, changed bool) bool {
	if changed {
		before := p.call.Config.Get()
		p.call.Config.Set(config)
		p.proposeAgain(before, config)
		p.settled = config
	}
	return changed
}

// proposeAgain makes the proposed state follow from the call's configuration and prior
// state. One of them has just gone from before to after, and only the attributes in
// which those differ are touched.
func (p *plan) proposeAgain(before, after tftypes.Value) {
	prior, config, proposed := p.call.Prior.Get(), p.call.Config.Get(), p.call.Planned.Get()
	proposed, _ = tfvalue.Rewrite(proposed, func(slot tfvalue.Slot, old tftypes.Value) (tftypes.Value, bool) {
		attribute := p.root.child(slot)
		if !attribute.active || tfvalue.Equal(tfvalue.Part(before, slot), tfvalue.Part(after, slot)) {
			return old, false
		}
		value, _ := p.propose(attribute, tfvalue.Part(prior, slot), tfvalue.Part(config, slot))
		return value, true
	})
	p.call.Planned.Set(proposed)
}

// correct settles again with what only the framework's answer shows: the planned values
// of the attributes that rules read, and the Defaults.
func (p *plan) correct() (changed bool) {
	if p.call.Result.SurelySame(p.call.Prior) && len(p.ledger.guesses) == 0 {
		return false
	}
	withDefaults := func() (tftypes.Value, bool) {
		return p.settleDefaults(placeOf(p.root), p.prior, p.call.Config.Get(), p.call.Result.Get())
	}
	config, respelled := withDefaults()
	if changed = p.refuteGuesses(); changed {
		p.settleArguments()
		config, respelled = withDefaults()
	}
	return p.respell(config, respelled) || changed
}

func (p *plan) finish() {
	p.report.log(p.ctx)
	if !p.call.Updating() {
		return
	}
	p.leaveNote()
	if !p.tried && p.call.PriorPrivate.Get(importedKey) != nil && !p.call.Result.SurelySame(p.call.Prior) {
		_, doubts := p.align()
		p.warnOfGiven(doubts)
	}
	out := handover{Orders: map[string][]int{}, StandsIn: p.standsIn()}
	for _, m := range p.ledger.moves {
		if m.order != nil {
			out.Orders[p.ledger.address(m.at)] = m.order
		}
	}
	if rewritten := len(p.ledger.moves) > 0 || out.StandsIn; rewritten && !p.call.Result.SurelySame(p.call.Prior) {
		encoded, _ := json.Marshal(out) // Numbers and bools always encode.
		p.call.Private.Set(handoverKey, encoded)
	}
}
