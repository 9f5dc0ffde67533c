package rules

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// forPlanning returns c as it compares a configuration with the prior state.
func (c comparer) forPlanning() comparer {
	c.planning, c.symmetric, c.certain = true, true, true
	return c
}

func (r resource) beforePlan(c comparer, call *hook.Call) {
	call.Verdicts = verdicts{r, c, call}
	if prior := call.Prior.Get(); !prior.IsNull() && tfvalue.Present(call.Planned.Get()) {
		r.respell(c.forPlanning(), call, func(c comparer) (tftypes.Value, bool) {
			return c.settle(placeOf(r.root), prior, call.Config.Get())
		})
	}
}

func (r resource) afterPlan(c comparer, call *hook.Call) {
	c = c.forPlanning()
	updating := func() bool { return !call.Failed && !call.Prior.Get().IsNull() && tfvalue.Present(call.Result.Get()) }
	settleDefaults := func(c comparer) (tftypes.Value, bool) {
		return c.settleDefaults(placeOf(r.root), call.Prior.Get(), call.Config.Get(), call.Result.Get())
	}
	if r.root.defaults && !call.Result.SameBytes(call.Prior) && updating() && r.respell(c, call, settleDefaults) {
		call.Replan()
	}
	if len(call.Replace) > 0 && updating() {
		r.reconsiderReplacement(c, call)
	}
}

// beforeApply rewrites the configuration as the plan did, or write-only values
// would go to the wrong elements after a reorder. The plan has given its warnings.
func (r resource) beforeApply(c comparer, call *hook.Call) {
	call.Verdicts = verdicts{r, c, call}
	if !slices.ContainsFunc(r.root.attributes, func(n *node) bool { return n.active && !n.whole }) {
		return // The plan holds all that the configuration does, so nobody pairs the two.
	}
	if prior := call.Prior.Get(); !prior.IsNull() {
		if settled, changed := c.forPlanning().quietly().settle(placeOf(r.root), prior, call.Config.Get()); changed {
			call.Config.Set(settled)
		}
	}
}

// respell gives the framework the configuration that settle returns, and reports
// whether that is another.
func (r resource) respell(c comparer, call *hook.Call, settle func(comparer) (tftypes.Value, bool)) bool {
	settled, changed := settle(c)
	if !call.Config.Get().IsFullyKnown() {
		hopeful := c.quietly()
		hopeful.certain = false
		later, _ := settle(hopeful)
		r.warnOfReplan(c, settled, later)
	}
	if changed {
		r.reconfigure(c, call, settled)
	}
	return changed
}

// reconfigure sets the configuration and the proposed state alike. With the second
// alone, the framework would not find a set's elements in the first.
func (r resource) reconfigure(c comparer, call *hook.Call, config tftypes.Value) {
	priors, before := tfvalue.Entries(call.Prior.Get()), tfvalue.Entries(call.Config.Get())
	proposed := maps.Clone(tfvalue.Entries(call.Planned.Get()))
	for _, attribute := range r.root.attributes {
		name := attribute.Name
		if after := tfvalue.Entries(config)[name]; attribute.active && !tfvalue.Equal(before[name], after) {
			proposed[name] = c.forPlanning().propose(placeOf(attribute), priors[name], after)
		}
	}
	call.Planned.Set(tftypes.NewValue(r.root.Raw, proposed))
	call.Config.Set(config)
}

// warnOfReplan covers the one case in which the plan made during the apply can
// contradict this one: a collection that is settled as a whole cannot be settled
// now, but will be later if its unknown parts turn out unchanged. Terraform does
// not tell a provider which of the two plans it is making.
func (r resource) warnOfReplan(c comparer, now, later tftypes.Value) {
	for _, attribute := range r.root.attributes {
		if name := attribute.Name; attribute.active && !c.agreeLiterally(attribute, tfvalue.Entries(now)[name], tfvalue.Entries(later)[name]) {
			c.report.warn(placeOf(attribute), "Apply May Need Repeating", "%s is partly unknown, and the rest is written otherwise than in state. "+
				"If the whole turns out to mean the same, Terraform reports an inconsistent final plan and leaves this resource as it is.\n\nIf it does, apply again.")
		}
	}
}
