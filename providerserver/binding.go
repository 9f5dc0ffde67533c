package providerserver

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/linear"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/placement"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/symptom"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/wrapperfuncs"
)

// entry is one resource or data source type. Compiling and binding are separate
// steps because a plugin, while it binds one schema, may look at all the others.
type entry struct {
	// load returns the tree, and an empty configuration that has the schema.
	load func(context.Context) (*schematree.Node, tfsdk.Config)
	// One of these is the provider's factory for the type.
	newResource   func() resource.Resource
	newDataSource func() datasource.DataSource

	compileOnce sync.Once
	schema      hook.Schema
	hidden      diag.Diagnostics
	// withTypes is the schema's tree, or nil if one of the author's types has panicked.
	withTypes *schematree.Node
	version   int64
	placed    placement.Placed
	// config is kept only for the validators in placed.
	config tfsdk.Config

	bindOnce sync.Once
	binding  binding
}

// binding is what runs for one type.
type binding struct {
	root  *schematree.Node
	hooks []hook.Hooks
	// respellers are those of hooks whose rank is [hook.Respells].
	respellers []hook.Hooks
	// mistakes are shown at validation. With an error among them there are no hooks.
	mistakes diag.Diagnostics
	// Each says that some feature hooks that kind of request. Others pass through undecoded.
	plans, applies, reads bool
}

func (e *entry) compile(ctx context.Context, server *engine) {
	e.compileOnce.Do(func() {
		root, config := e.load(ctx)
		e.schema.Root, e.version = root, config.Schema.GetVersion()
		e.schema.Sites, e.hidden = hook.Scan(ctx, root)
		lines := server.lines.For(e.schema.TypeName, e.schema.DataSource)
		resolve := func() {
			root.ResolveTypes(ctx)
			e.withTypes = root
		}
		if len(e.schema.Sites)+len(e.schema.Everywhere)+len(lines) > 0 {
			resolve()
		} else { // A schema that declares nothing must work wherever it does on the framework's server.
			symptom.Unnoticed(ctx, resolve)
		}
		if len(lines) == 0 {
			return
		}
		e.placed = placement.Place(e.schema, lines, func(s hook.Schema) diag.Diagnostics { return server.try(ctx, s) })
		e.schema.Sites, e.hidden = hook.Scan(ctx, root)
		if e.placed.Validates() {
			e.config = config
		}
	})
}

// declaring returns the schema with the declarations of one feature, and whether there are any.
func declaring(schema hook.Schema, feature *hook.Feature) (hook.Schema, bool) {
	schema.Sites = slices.DeleteFunc(slices.Clone(schema.Sites), func(s hook.Site) bool { return s.Feature != feature })
	schema.Everywhere = slices.DeleteFunc(slices.Clone(schema.Everywhere), func(d hook.Declaration) bool {
		return d.Feature != feature
	})
	return schema, len(schema.Sites)+len(schema.Everywhere) > 0
}

func (e *entry) bind(ctx context.Context, server *engine) binding {
	if e == nil {
		return binding{}
	}
	e.bindOnce.Do(func() {
		e.compile(ctx, server)
		b := binding{root: e.schema.Root, mistakes: slices.Concat(e.hidden, e.placed.Mistakes)}
		if e.withTypes != nil {
			b.mistakes.Append(wrapperfuncs.Dropped(ctx, e.withTypes)...)
		}
		if linear.Declared(e.schema.Sites) && !servesFastSets(server.provider) {
			b.mistakes.Append(noFastSets)
		}
		whole := e.schema.WithImplied()
		for _, feature := range featuresOf(whole) {
			schema, _ := declaring(whole, feature)
			hooks, diags := server.plugin(feature).Bind(ctx, schema)
			b.hooks = append(b.hooks, hooks)
			if feature.Rank == hook.Respells {
				b.respellers = append(b.respellers, hooks)
			}
			b.mistakes.Append(diags...)
			b.plans = b.plans || hooks.Plan != nil
			b.applies = b.applies || hooks.Apply != nil
			b.reads = b.reads || hooks.Read != nil
		}
		if e.binding = b; b.mistakes.HasError() {
			e.binding = binding{root: b.root, mistakes: b.mistakes}
		}
	})
	return e.binding
}

// featuresOf returns the features that concern a schema, in the order in which they run.
func featuresOf(schema hook.Schema) (features []*hook.Feature) {
	declarations := slices.Clone(schema.Everywhere)
	for _, site := range schema.Sites {
		declarations = append(declarations, site.Declaration)
	}
	for _, declaration := range declarations {
		if !slices.Contains(features, declaration.Feature) {
			features = append(features, declaration.Feature)
		}
	}
	slices.SortStableFunc(features, func(a, b *hook.Feature) int { return cmp.Compare(a.Rank, b.Rank) })
	return features
}
