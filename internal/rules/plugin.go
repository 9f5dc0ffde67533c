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
	r := resource{plugin: p, root: root, dataSource: schema.DataSource}
	return hook.Hooks{Plan: r.planSteps, Apply: r.beforeApply, Read: r.beforeRead}, diags
}

// resource runs the rules of one resource or data source type.
type resource struct {
	plugin     *plugin
	root       *node
	dataSource bool
}

// keep puts the result into the spelling of wrote.
func (r resource) keep(c comparer, wrote hook.Value, result *hook.Value) {
	if !tfvalue.Present(wrote.Get()) || !tfvalue.Present(result.Get()) {
		return
	}
	switch merged := c.mergeObject(placeOf(r.root), wrote.Get(), result.Get()); {
	case !merged.changed:
	case merged.agrees && tfvalue.Equal(wrote.Get(), merged.value):
		*result = wrote // As in most refreshes. Encoding costs more than comparing.
	default:
		result.Set(merged.value)
	}
}
