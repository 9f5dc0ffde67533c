package rules

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// An application is the rules' part in one apply.
type application struct {
	resource
	*sides
	call *hook.Call
	// before has the plan as want, and the prior state as have. asWritten has the configuration as
	// want, and the plan as have: the plan saw it after ignore_changes, and the apply sees it as written.
	before, asWritten *spot
}

// beforeApply either skips the write, if the plan was quiet, or gives Update a request in which only real
// edits differ. A create and a delete need neither, since they have nothing to compare.
func (r resource) beforeApply(ctx context.Context, call *hook.Call) (after func()) {
	a := r.newApplication(r.begin(ctx, call), call)
	quiet, opened := call.PriorPrivate.Take(quietKey) != nil, call.PriorPrivate.Take(openedKey) != nil
	switch {
	case call.Prior.IsNull() || call.Planned.IsNull():
	case quiet && call.Planned.Get().IsFullyKnown():
		tflog.Debug(ctx, "Update is not called: the plan differs from state only in ways that mean nothing to the API")
		call.Skip, call.Prior = true, call.Planned
	default:
		call.Request = a.forUpdate(call.Request)
	}
	return func() {
		if opened {
			call.Result.Set(tfvalue.WithoutUnknowns(call.Result.Get()))
		}
		report(ctx, call, a.afterApply())
	}
}

func (r resource) newApplication(s *sides, call *hook.Call) application {
	a := application{resource: r, sides: s, call: call}
	if !call.Prior.IsNull() && !call.Planned.IsNull() {
		a.before = s.root(r.schema, call.Planned.Get(), call.State.Get())
		a.asWritten = s.root(r.schema, call.Config.Get(), call.Planned.Get())
	}
	return a
}

// forUpdate returns a request whose configuration and prior state are in the plan's order and
// spelling. Otherwise write-only values could go to the wrong elements, and a digest of the
// configuration would not be the one that plans compute.
func (a application) forUpdate(request hook.Request) hook.Request {
	ordered, moved := a.asWritten.inOrderOfHave(request.Config.Get())
	settled := a.as(twoValues, noRealEdit).root(a.schema, ordered, request.Planned.Get()).settled()
	if moved || settled.changed {
		request.Config.Set(settled.value)
	}
	if aligned := align(a.before, nothingToSend); aligned.changed {
		// Update may send a write-only value only if what holds it differs.
		request.Prior.Set(withAttributes(aligned.prior, a.before.have, aligned.hidesWriteOnly(ordered)))
	}
	return request
}

// inOrderOfHave returns a configuration with each unordered list in the order that the plan has.
// Those differ only where ignore_changes has kept the stored list.
func (s *spot) inOrderOfHave(config tftypes.Value) (tftypes.Value, bool) {
	if !s.pairs || s.whole || s.isSet() || !s.active || !tfvalue.Present(s.have) {
		return config, false
	}
	var positions []int
	if s.unordered && tfvalue.Size(config) == tfvalue.Size(s.have) {
		// An element that the plan lacks takes the place of one that the configuration lacks.
		positions = s.pairing().Aligned()
	}
	return tfvalue.Rewrite(config, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		if positions == nil {
			return s.at(slot).inOrderOfHave(part)
		}
		i := positions[slot.Index]
		part, changed := s.pairing().spot(i, slot.Index).inOrderOfHave(tfvalue.Elements(config)[i])
		return part, changed || i != slot.Index
	})
}

// afterApply puts the answer to a write into the plan's spelling, and leaves the marks.
func (a application) afterApply() (notes []note) {
	call, root := a.call, a.schema
	if call.Planned.IsNull() || call.Result.IsNull() {
		return nil
	}
	phase := AfterUpdate
	if call.Prior.IsNull() {
		phase = AfterCreate
	}
	past := traced(root, recall(root, call.PriorPrivate, call.State), a.before)
	answering, written, interrupted := a.answering(phase, defaultsToLearn{}), call.State, false
	if root.patience > 0 && call.Reread != nil {
		written, interrupted = a.readAfterWrite(answering, past)
	}
	if !call.Skip {
		a.markAnswered(call)
	}
	a.markConfigured(call)
	if call.Failed {
		return a.afterFailure(answering, past.memory)
	}
	if !call.Skip {
		call.Result, notes = a.respelled(answering, anAnswer, call.Planned, call.Result)
		call.Result = a.withIssued(a.completedIf(interrupted, answering, call.Result), written, call.State)
	}
	if root.needsBelow.any(learned) {
		var warnings []note
		taught := notes
		if call.Skip { // The API's answer is as before.
			_, taught = a.respelled(answering, anAnswer, call.Planned, call.State)
		}
		past.memory, warnings = past.learn(root, call.Planned.Get(), taught, a.sent, call.Skip)
		remember(root, past.memory, call)
		notes = append(notes, warnings...)
	}
	a.markWritten()
	return notes
}

// completedIf returns the plan with its unknown values from a result, if the wait for it was interrupted.
func (a application) completedIf(interrupted bool, answering *sides, result hook.Value) hook.Value {
	if interrupted {
		result.Set(answering.root(a.schema, a.call.Planned.Get(), result.Get()).completed(anAnswer))
	}
	return result
}

// withIssued returns a result with the issued values that it lacks, from the first earlier state that has them.
func (a application) withIssued(result hook.Value, earlier ...hook.Value) hook.Value {
	open := a.schema.issuedIn(a.call.Config.Get())
	maps.DeleteFunc(open, func(n *node, _ map[string]bool) bool { return a.schema.count(a.call.Planned.Get(), n, isUnknown) == 0 })
	for _, state := range earlier {
		if len(open) == 0 || state.IsNull() {
			continue
		}
		if restored, changed := open.restored(a.answering(AfterRead, defaultsToLearn{}).root(a.schema, state.Get(), result.Get())); changed {
			result.Set(restored)
		}
	}
	return result
}

// sent reports whether a write has sent a top-level attribute as it is configured. Under
// ignore_changes it sends what state held.
func (a application) sent(name string) bool {
	return a.asWritten == nil || a.asWritten.facing(tfvalue.Named(name)).agrees(noRealEdit, nil)
}

// afterFailure is afterApply for a write with an error. Terraform stores whatever state comes back and does
// not hold it to the plan, so the next apply repeats the write only if that state still differs from the
// configuration.
func (a application) afterFailure(answering *sides, known *memory) (notes []note) {
	call := a.call
	if call.Prior.IsNull() {
		answering.defaults = defaultsRemembered{known}
		call.Result, notes = a.respelled(answering, anAnswer, call.Planned, call.Result)
	} else {
		// Update was given the aligned state, and leaves that where it has changed nothing.
		result := call.Result.Get()
		call.Result.Set(withAttributes(call.State.Get(), result, differingAttributes(call.Prior.Get(), result)))
		call.Result, notes = a.respelled(a.answering(AfterRead, defaultsRemembered{known}), anAnswer, call.State, call.Result)
		// The planned value may never have reached the API, so nothing that merely accepts it may put it into state.
		strict := a.as(wantAndAnswer, equalValues)
		call.Result, _ = a.respelled(strict, equalValues, call.Planned, call.Result)
	}
	remember(a.schema, withConfigured(known, a.schema, call.Planned.Get(), call.Result.Get()), call)
	return notes
}
