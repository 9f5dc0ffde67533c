package rules

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

func (r resource) beforeApply(ctx context.Context, call *hook.Call) (after func()) {
	c := r.newComparer(ctx, accepting, call)

	var from handover
	rewritten := json.Unmarshal(call.PriorPrivate.Take(handoverKey), &from) == nil
	if !call.Prior.IsNull() && !call.Planned.IsNull() {
		call.Skip = from.StandsIn
		if rewritten || r.root.reorders {
			r.matchConfigToPlan(c.quietly(), call, from)
		}
	}
	return func() {
		r.afterApply(c, call)
		if notes := r.plugin.notes.Load(); !notes.Empty() && !call.Prior.IsNull() {
			notes.Remove(r.noteName(call.Prior.Get()))
		}
		c.report.log(ctx)
	}
}

// matchConfigToPlan gives Update the configuration in the plan's order and spelling.
// Otherwise write-only values would go to the wrong elements, and a digest of the
// configuration would not be the one that plans compute.
//
// Settling it against the prior state again would not do. The plan saw the configuration
// after ignore_changes, and the apply sees it as it is written.
func (r resource) matchConfigToPlan(c comparer, call *hook.Call, from handover) {
	prior, planned := call.Prior.Get(), call.Planned.Get()
	c.ledger = &ledger{applying: true, outlook: outlook{stored: prior}}
	ordered, moved := c.in(foreseeing).inPlanOrder(placeOf(r.root), from.Orders, prior, planned, call.Config.Get())
	if settled, respelled := c.in(planning).settle(placeOf(r.root), planned, ordered); moved || respelled {
		call.Config.Set(settled)
	}
}

// inPlanOrder returns config with each unordered nested list in the order that planned has.
func (c comparer) inPlanOrder(
	at *place, orders map[string][]int, prior, planned, config tftypes.Value,
) (tftypes.Value, bool) {
	if !at.reorders || !tfvalue.Present(planned) {
		return config, false
	}
	at.got = prior
	var order []int
	if at.unordered && size(config) == size(planned) {
		if order = orders[c.ledger.address(at)]; len(order) != size(config) {
			order = c.ignoredOrder(at, planned, config)
		}
	}
	if order != nil {
		config = permuted(config, order)
	}
	config, changed := tfvalue.Rewrite(config, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		return c.inPlanOrder(at.part(slot), orders, tfvalue.Part(prior, slot), tfvalue.Part(planned, slot), part)
	})
	return config, changed || order != nil
}

// ignoredOrder finds the order of a list that the rules did not move. It differs from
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
		c.memory = c.recall(r.root, call.PriorPrivate, call.Prior.Get())
	}
	if r.root.learns && !call.Failed {
		c.trace(r.root, call.Prior.Get(), call.Planned.Get())
	}
	written, asPlanned := call.Prior, call.Skip
	if r.root.patience > 0 && call.Reread != nil {
		written, asPlanned = r.readAfterWrite(c, call)
	}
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
	r.keepIssued(c, call, call.Prior)
	r.markImported(call)
	if r.root.learns {
		c.store(r.root, &call.Private, call.Result.Get())
	}
	r.markWritten(c, call, sent)
}

func (r resource) afterFailure(c comparer, call *hook.Call) {
	if call.Prior.IsNull() {
		r.keep(c, call.Planned, &call.Result)
	} else {
		// The planned value may never have reached the API, so nothing that merely
		// accepts it may put it into state.
		c.phase = AfterRead
		r.keep(c, call.Prior, &call.Result)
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
