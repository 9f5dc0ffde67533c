package rules

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

func (r resource) beforeApply(ctx context.Context, call *hook.Call) (after func()) {
	c := r.newComparer(ctx, accepting, call)
	quiet := call.PriorPrivate.Take(quietKey) != nil
	switch {
	case call.Prior.IsNull() || call.Planned.IsNull():
	case quiet && call.Planned.Get().IsFullyKnown():
		tflog.Debug(ctx, "Update is not called: the plan differs from state only in ways that mean nothing to the API")
		call.Skip, call.Prior = true, call.Planned
	default:
		r.matchConfigToPlan(c.quietly(), call)
		if aligned := r.align(c, call, call.Planned.Get()); aligned.changed {
			// Update may send a write-only value only if what holds it differs.
			hidden := aligned.hidesWriteOnly(r.root, call.Config.Get())
			call.Prior.Set(withAttributes(aligned.value, call.State.Get(), hidden))
		}
	}
	return func() {
		r.afterApply(c, call)
		c.report.log(ctx)
	}
}

// matchConfigToPlan gives Update the configuration in the plan's order and spelling. The plan
// saw the configuration after ignore_changes, and the apply sees it as it is written. So
// write-only values could go to the wrong elements, and a digest of the configuration would
// not be the one that plans compute.
func (r resource) matchConfigToPlan(c comparer, call *hook.Call) {
	planned := call.Planned.Get()
	ordered, moved := c.in(foreseeing).inPlanOrder(placeOf(r.root), planned, call.Config.Get())
	if settled, respelled := c.in(planning).settle(placeOf(r.root), planned, ordered); moved || respelled {
		call.Config.Set(settled)
	}
}

// inPlanOrder returns config with each unordered nested list in the order that planned has.
func (c comparer) inPlanOrder(at *place, planned, config tftypes.Value) (tftypes.Value, bool) {
	if !at.reorders || !tfvalue.Present(planned) {
		return config, false
	}
	var order []int
	if at.unordered && size(config) == size(planned) {
		order = c.ignoredOrder(at, planned, config)
	}
	elements := tfvalue.Elements(config)
	return tfvalue.Rewrite(config, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		if order != nil {
			part = elements[order[slot.Index]]
		}
		part, changed := c.inPlanOrder(at.part(slot), tfvalue.Part(planned, slot), part)
		return part, changed || order != nil
	})
}

// sameElement reports whether two elements agree in their keys.
func (c comparer) sameElement(at *place, wrote, got tftypes.Value) bool {
	c.ignore = at.incidental
	return c.agree(at, wrote, got)
}

// ignoredOrder finds the order of a planned list. It differs from
// the configured one only where ignore_changes has kept the stored list. The result is
// nil unless the keys clearly say so.
func (c comparer) ignoredOrder(at *place, planned, config tftypes.Value) []int {
	elements, plans := tfvalue.Elements(config), tfvalue.Elements(planned)
	same := func(a, b tftypes.Value) bool { return c.sameElement(placeOf(at.element), a, b) }
	if slices.EqualFunc(elements, plans, same) {
		return nil
	}
	pairs := c.pair(at, at.element, elements, plans)
	if len(pairs.FreeLefts()) == len(elements) {
		return nil
	}
	// An element that the plan lacks takes the place of one that the configuration lacks.
	return pairs.Aligned()
}

func (r resource) afterApply(c comparer, call *hook.Call) {
	if call.Planned.IsNull() || call.Result.IsNull() {
		return
	}
	if c.phase = AfterUpdate; call.Prior.IsNull() {
		c.phase = AfterCreate
	}
	if r.root.learns {
		c.memory = c.recall(r.root, call.PriorPrivate, call.State.Get())
	}
	if r.root.learns && !call.Failed {
		c.trace(r.root, call.State.Get(), call.Planned.Get())
	}
	if call.Skip {
		r.afterQuiet(c, call)
		return
	}
	written, asPlanned := call.State, false
	if r.root.patience > 0 && call.Reread != nil {
		written, asPlanned = r.readAfterWrite(c, call)
	}
	r.markAnswered(call)
	if call.Failed {
		r.afterFailure(c, call)
		return
	}
	sent := r.sentAsConfigured(c, call)
	if r.root.learns {
		c.beginLearning(r.root, call.Planned.Get(), sent)
	}
	r.keep(c, call.Planned, &call.Result)
	if asPlanned {
		call.Result.Set(r.root.completed(call.Planned.Get(), call.Result.Get()))
	}
	r.keepIssued(c, call, written)
	r.keepIssued(c, call, call.State)
	if r.root.learns {
		c.store(r.root, &call.Private, call.Result.Get())
	}
	r.markWritten(c, call, sent)
}

// afterQuiet moves what private state says over to the new spelling. The API's answer is as before.
func (r resource) afterQuiet(c comparer, call *hook.Call) {
	sent, planned := r.sentAsConfigured(c, call), call.Planned.Get()
	if r.root.learns {
		c.beginLearning(r.root, planned, sent)
		for label, l := range c.memory.lessons {
			l.Refused = l.Unset && c.memory.origins[label].Refused
			c.memory.lessons[label] = l
		}
		c.mergeObject(placeOf(r.root), planned, call.State.Get())
		c.store(r.root, &call.Private, planned)
	}
	r.markWritten(c, call, sent)
}

func (r resource) afterFailure(c comparer, call *hook.Call) {
	r.markConfigured(c, call)
	if call.Prior.IsNull() {
		r.keep(c, call.Planned, &call.Result)
	} else {
		// The planned value may never have reached the API, so nothing that merely
		// accepts it may put it into state.
		c.phase = AfterRead
		result := call.Result.Get()
		changed := differingAttributes(call.Prior.Get(), result)
		call.Result.Set(withAttributes(call.State.Get(), result, changed)) // Update was given the aligned state.
		r.keep(c, call.State, &call.Result)
		r.keep(c.strictly(), call.Planned, &call.Result)
	}
	if r.root.learns {
		c.rememberConfigured(r.root, call.Planned.Get(), call.Result.Get())
		c.store(r.root, &call.Private, call.Result.Get())
	}
}

// completed returns planned with each unknown value taken from stored, which must be in
// the plan's order.
func (n *node) completed(planned, stored tftypes.Value) tftypes.Value {
	switch {
	case planned.IsFullyKnown():
		return planned
	case !planned.IsKnown(), n.isSet():
		return stored
	}
	planned, _ = tfvalue.Rewrite(planned, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		return n.child(slot).completed(part, tfvalue.Part(stored, slot)), true
	})
	return planned
}
