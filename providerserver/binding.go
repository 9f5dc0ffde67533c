package providerserver

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// entry is one resource or data source type. Compiling and binding are separate
// steps because a plugin, while it binds one schema, may look at all the others.
type entry struct {
	load func(context.Context) *schematree.Node

	compileOnce sync.Once
	schema      hook.Schema
	hidden      diag.Diagnostics

	bindOnce sync.Once
	binding  binding
}

// binding is what runs for one type.
type binding struct {
	root     *schematree.Node
	hooks    []hook.Hooks
	mistakes diag.Diagnostics
}

func (e *entry) compile(ctx context.Context) {
	e.compileOnce.Do(func() {
		e.schema.Root = e.load(ctx)
		if e.schema.Sites, e.hidden = hook.Scan(ctx, e.schema.Root); len(e.schema.Sites) > 0 {
			e.schema.Root.ResolveTypes(ctx)
		}
	})
}

// declaring returns the schema with the declarations of one feature.
func (e *entry) declaring(ctx context.Context, feature *hook.Feature) hook.Schema {
	e.compile(ctx)
	schema := e.schema
	schema.Sites = slices.DeleteFunc(slices.Clone(schema.Sites), func(s hook.Site) bool { return s.Feature != feature })
	return schema
}

func (e *entry) bind(ctx context.Context, server *engine) binding {
	if e == nil {
		return binding{}
	}
	e.bindOnce.Do(func() {
		e.compile(ctx)
		b := binding{root: e.schema.Root, mistakes: e.hidden}
		for _, feature := range featuresOf(e.schema.Sites) {
			hooks, diags := server.plugin(feature).Bind(ctx, e.declaring(ctx, feature))
			b.hooks = append(b.hooks, hooks)
			b.mistakes.Append(diags...)
		}
		if b.mistakes.HasError() {
			b.hooks = nil
		}
		e.binding = b
	})
	return e.binding
}

func featuresOf(sites []hook.Site) (features []*hook.Feature) {
	for _, site := range sites {
		if !slices.Contains(features, site.Feature) {
			features = append(features, site.Feature)
		}
	}
	slices.SortStableFunc(features, func(a, b *hook.Feature) int { return cmp.Compare(a.Rank, b.Rank) })
	return features
}

// idle reports whether requests can pass through undecoded.
func (b binding) idle() bool { return len(b.hooks) == 0 }
