package rules

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

var feature = &hook.Feature{Rank: hook.Respells, Start: func(hook.Provider) hook.Plugin { return plugin{} }}

type plugin struct{}

func (plugin) Reset() {}

func (plugin) Bind(ctx context.Context, schema hook.Schema) (hook.Hooks, diag.Diagnostics) {
	root, diags := compile(ctx, schema)
	r := resource{root, schema.DataSource}
	return hook.Hooks{
		hook.BeforePlan:  withComparer(r.beforePlan),
		hook.AfterPlan:   withComparer(r.afterPlan),
		hook.BeforeApply: withComparer(r.beforeApply),
		hook.AfterApply:  withComparer(r.afterApply),
		hook.AfterRead:   withComparer(r.afterRead),
	}, diags
}

func withComparer(run func(comparer, *hook.Call)) func(context.Context, *hook.Call) {
	return func(ctx context.Context, call *hook.Call) {
		c := comparer{ctx: ctx, report: &report{diags: &call.Diagnostics}}
		run(c, call)
		c.report.log(ctx)
	}
}

// resource runs the rules of one resource or data source type.
type resource struct {
	root       *node
	dataSource bool
}

// beforePlan rewrites the configuration and the proposed state alike. With the
// second alone, the framework would not find a set's elements in the first.
func (r resource) beforePlan(c comparer, call *hook.Call) {
	c.planning, c.symmetric, c.certain = true, true, true
	prior := call.Prior.Get()
	if prior.IsNull() {
		return
	}
	config := call.Config.Get()
	settled, changed := c.settle(placeOf(r.root), prior, config)
	if !config.IsFullyKnown() {
		r.warnOfReplan(c, prior, config, settled)
	}
	if !changed || !tfvalue.Present(call.Planned.Get()) {
		return
	}
	proposed := maps.Clone(tfvalue.Entries(call.Planned.Get()))
	for _, attribute := range r.root.attributes {
		if name := attribute.Name; attribute.active {
			proposed[name] = c.propose(placeOf(attribute), tfvalue.Entries(prior)[name], tfvalue.Entries(settled)[name])
		}
	}
	call.Planned.Set(tftypes.NewValue(r.root.Raw, proposed))
	call.Config.Set(settled)
}

// warnOfReplan covers the one case in which the plan made during the apply can
// contradict this one: a collection that is settled as a whole cannot be settled
// now, but will be then if its unknown parts turn out unchanged. Terraform does
// not tell a provider which of the two plans it is making.
func (r resource) warnOfReplan(c comparer, prior, config, settled tftypes.Value) {
	hopeful := c
	hopeful.certain, hopeful.report = false, &report{diags: new(diag.Diagnostics)}
	later, _ := hopeful.settle(placeOf(r.root), prior, config)
	for _, attribute := range r.root.attributes {
		if name := attribute.Name; attribute.active && !c.agreeLiterally(attribute, tfvalue.Entries(settled)[name], tfvalue.Entries(later)[name]) {
			c.report.warn(placeOf(attribute), "Apply May Need Repeating", "%s is partly unknown, and the rest is spelled or ordered otherwise than in state. "+
				"If the unknown parts turn out unchanged, Terraform reports an inconsistent final plan and leaves this resource as it is.\n\nIf it does, apply again.")
		}
	}
}

func (r resource) afterPlan(c comparer, call *hook.Call) {
	if len(call.Replace) > 0 && !call.Failed {
		call.Replace = c.strictly().withoutCosmetic(call.Replace, r.root, call.Prior.Get(), call.Config.Get(), call.Result.Get())
	}
}

// beforeApply rewrites the configuration as the plan did, or write-only values
// would go to the wrong elements after a reorder. The plan has given its warnings.
func (r resource) beforeApply(c comparer, call *hook.Call) {
	c.planning, c.symmetric, c.certain, c.report = true, true, true, &report{diags: new(diag.Diagnostics)}
	if prior := call.Prior.Get(); !prior.IsNull() {
		if settled, changed := c.settle(placeOf(r.root), prior, call.Config.Get()); changed {
			call.Config.Set(settled)
		}
	}
}

func (r resource) afterApply(c comparer, call *hook.Call) {
	prior, planned := call.Prior.Get(), call.Planned.Get()
	if c.phase = AfterUpdate; prior.IsNull() {
		c.phase = AfterCreate
	}
	if r.root.learns {
		c.memory = recall(call.Private)
	}
	switch {
	case call.Failed && !prior.IsNull():
		// The planned value may never have reached the API, so nothing that merely
		// accepts it may put it into state.
		c.phase = AfterRead
		r.keep(c, prior, call.Result)
		r.keep(c.strictly(), planned, call.Result)
	case call.Failed || !r.root.learns || planned.IsNull():
		r.keep(c, planned, call.Result)
	default:
		c.beginLearning(r.root, prior, planned)
		r.keep(c, planned, call.Result)
		c.memory.save(call.Private)
	}
}

func (r resource) afterRead(c comparer, call *hook.Call) {
	if call.Failed || call.Result.SameBytes(call.Prior) {
		return
	}
	switch {
	case r.dataSource:
		c.phase = AfterDataRead
	case call.Importing:
		c.phase = AfterImport
	default:
		c.phase = AfterRead
	}
	if r.root.learns {
		c.memory = recall(call.Private)
	}
	r.keep(c, call.Prior.Get(), call.Result)
}

// keep puts the result into the spelling of wrote.
func (r resource) keep(c comparer, wrote tftypes.Value, result *hook.Value) {
	if !tfvalue.Present(wrote) || !tfvalue.Present(result.Get()) {
		return
	}
	if merged := c.mergeObject(placeOf(r.root), wrote, result.Get()); merged.changed {
		result.Set(merged.value)
	}
}
