package rules

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

var feature = &hook.Feature{Rank: hook.Respells, Start: func(provider hook.Provider) hook.Plugin {
	return &plugin{provider}
}}

// plugin is the package within one server.
type plugin struct{ provider hook.Provider }

func (*plugin) Reset() {}

func (p *plugin) Bind(ctx context.Context, schema hook.Schema) (hook.Hooks, diag.Diagnostics) {
	root, diags := compile(ctx, schema)
	r := resource{plugin: p, schema: root}
	return hook.Hooks{Plan: r.planSteps, Apply: r.beforeApply, Read: r.beforeRead}, diags
}

// resource runs the rules of one resource or data source type.
type resource struct {
	plugin *plugin
	schema *node
}

// begin returns what all the trees of one call share.
func (r resource) begin(ctx context.Context, call *hook.Call) *sides {
	s := &sides{ctx: ctx, provider: r.plugin.provider, kind: configAndState, pairBy: perhapsNoEdit}
	if len(r.schema.marked) > 0 {
		s.written = recallPositions(call.PriorPrivate.Get(writtenKey))
	}
	call.Verdicts = verdicts{r, s, call}
	return s
}

// respelled returns an answer in the spelling of want, and the notes on that.
func (r resource) respelled(s *sides, allowed excuses, want, answer hook.Value) (hook.Value, []note) {
	if !tfvalue.Present(want.Get()) || !tfvalue.Present(answer.Get()) {
		return answer, nil
	}
	switch v := s.root(r.schema, want.Get(), answer.Get()).compare(allowed); {
	case !v.changed:
		return answer, v.notes
	case v.same && tfvalue.Identical(want.Get(), v.value):
		return want, v.notes // As in most refreshes. Encoding costs more than comparing.
	default:
		answer.Set(v.value)
		return answer, v.notes
	}
}
