package rules

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"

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
		hook.BeforeRead:  withComparer(func(c comparer, call *hook.Call) { call.Verdicts = verdicts{r, c, call} }),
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
		r.keep(c, call.Prior, call.Result)
		r.keep(c.strictly(), call.Planned, call.Result)
	case call.Failed || !r.root.learns || planned.IsNull():
		r.keep(c, call.Planned, call.Result)
	default:
		c.beginLearning(r.root, prior, planned)
		r.keep(c, call.Planned, call.Result)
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
	r.keep(c, call.Prior, call.Result)
	if r.dataSource {
		return // It plans nothing, so there is no drift to show.
	}
	if rest, changed := c.withoutMerged(placeOf(r.root), call.Result.Get()); changed {
		call.Result.Set(rest)
	}
}

// keep puts the result into the spelling of wrote.
func (r resource) keep(c comparer, wrote, result *hook.Value) {
	if !tfvalue.Present(wrote.Get()) || !tfvalue.Present(result.Get()) {
		return
	}
	switch merged := c.mergeObject(placeOf(r.root), wrote.Get(), result.Get()); {
	case !merged.changed:
	case merged.agrees && tfvalue.Equal(wrote.Get(), merged.value):
		result.Copy(wrote) // As in most refreshes. Encoding costs more than comparing.
	default:
		result.Set(merged.value)
	}
}
