package rules

import (
	"context"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/plannote"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

var feature = &hook.Feature{Rank: hook.Respells, Start: func(provider hook.Provider) hook.Plugin {
	p := &plugin{provider: provider}
	p.Reset()
	return p
}}

// plugin is the package within one server.
type plugin struct {
	provider hook.Provider
	notes    atomic.Pointer[notes]
}

func (p *plugin) Reset() { p.notes.Store(&notes{Store: plannote.Open()}) }

func (p *plugin) Bind(ctx context.Context, schema hook.Schema) (hook.Hooks, diag.Diagnostics) {
	root, diags := compile(ctx, schema)
	r := resource{plugin: p, root: root, typeName: schema.TypeName, dataSource: schema.DataSource}
	return hook.Hooks{Plan: r.planSteps, Apply: r.beforeApply, Read: r.beforeRead}, diags
}

// resource runs the rules of one resource or data source type.
type resource struct {
	plugin     *plugin
	root       *node
	typeName   string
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
