package rules

import (
	"context"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
)

func (r resource) beforeRead(ctx context.Context, call *hook.Call) (after func()) {
	c := r.newComparer(ctx, accepting, call)
	return func() {
		r.afterRead(c, call)
		c.report.log(ctx)
	}
}

func (r resource) afterRead(c comparer, call *hook.Call) {
	if call.Failed || call.Result.IsNull() {
		return
	}
	r.keepUnchanged(c, call)
	if call.Result.SurelySame(call.Prior) {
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
		c.memory = c.recall(r.root, call.Private, call.Prior.Get())
	}
	r.keep(c, call.Prior, &call.Result)
	if r.dataSource || call.Result == call.Prior {
		return // A data source plans nothing, so there is no drift to show.
	}
	if rest, changed := c.withoutMerged(placeOf(r.root), call.Result.Get()); changed {
		call.Result.Set(rest)
	}
	if r.root.learns {
		c.store(r.root, &call.Private, call.Result.Get())
	}
	r.unmarkDrifted(call)
}
