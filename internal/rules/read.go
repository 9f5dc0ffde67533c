package rules

import (
	"context"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

func (r resource) beforeRead(ctx context.Context, call *hook.Call) (after func()) {
	s := r.begin(ctx, call)
	return func() { report(ctx, call, r.afterRead(s, call)) }
}

// afterRead puts the answer to a read into the spelling of the prior state, or of a data source's configuration.
func (r resource) afterRead(s *sides, call *hook.Call) (notes []note) {
	if call.Failed || call.Result.IsNull() {
		return nil
	}
	r.keepUnchanged(s, call)
	if call.Result.SurelySame(call.Prior) {
		return nil
	}
	phase := AfterRead
	if r.schema.dataSource {
		phase = AfterDataRead
	} else if call.Importing {
		phase = AfterImport
	}
	known := recall(r.schema, call.Private, call.Prior)
	s = s.answering(phase, defaultsRemembered{known})
	call.Result, notes = r.respelled(s, s.pairBy, call.Prior, call.Result)
	if r.schema.dataSource || call.Result == call.Prior {
		return notes // A data source plans nothing, so there is no drift to show.
	}
	// What is left is drift, and goes into state in the API's own spelling.
	if v := s.as(twoValues, 0).root(r.schema, call.Result.Get(), tfvalue.Null(r.schema.Raw)).withoutMerged(); v.changed {
		call.Result.Set(v.value)
		notes = append(notes, v.notes...)
	}
	remember(r.schema, known, call)
	r.unmarkDrifted(call)
	return notes
}
