package providerserver

import (
	"context"
	"iter"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/linear"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/placement"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/symptom"
)

// engine holds one server's schemas and plugins, for either protocol.
type engine struct {
	provider provider.Provider
	// host is the framework's server that configures the provider. It may be nil.
	host *linear.Host

	listing                sync.Once
	resources, dataSources map[string]*entry
	// root holds the provider's ConfigValidators, and no attributes.
	root *schematree.Node
	// lines are its calls of [Declare], and misnamed those of their mistakes that show without a schema.
	lines    placement.Lines
	misnamed diag.Diagnostics

	refreshes symptom.Refreshes

	mu      sync.Mutex
	plugins map[*hook.Feature]hook.Plugin
	config  *providerConfig
}

func newEngine(p provider.Provider) *engine {
	return &engine{provider: p, plugins: map[*hook.Feature]hook.Plugin{}, config: &providerConfig{}}
}

// resource returns what is bound to a resource type. For a type that does not
// exist that is nothing, and the framework reports it.
func (e *engine) resource(ctx context.Context, typeName string) binding {
	e.list(ctx)
	return e.resources[typeName].bind(ctx, e)
}

func (e *engine) dataSource(ctx context.Context, typeName string) binding {
	e.list(ctx)
	return e.dataSources[typeName].bind(ctx, e)
}

func (e *engine) providerRoot(ctx context.Context) *schematree.Node {
	e.list(ctx)
	return e.root
}

// list learns the names of all types and what the provider declares. It reads no schema.
func (e *engine) list(ctx context.Context) {
	e.listing.Do(func() {
		var metadata provider.MetadataResponse
		e.provider.Metadata(ctx, provider.MetadataRequest{}, &metadata)
		e.resources, e.dataSources = map[string]*entry{}, map[string]*entry{}
		e.root = &schematree.Node{Kind: schematree.Object}
		if p, ok := e.provider.(provider.ProviderWithConfigValidators); ok {
			e.root.Validators = schematree.Describers(p.ConfigValidators(ctx))
		}
		sites, _ := hook.Scan(ctx, e.root) // A hidden declaration reports itself when the provider is validated.
		var everywhere []hook.Declaration
		for _, site := range sites {
			if line, ok := placement.LineOf(site.Declaration); ok {
				e.lines = append(e.lines, line)
			} else {
				everywhere = append(everywhere, site.Declaration)
			}
		}
		for _, factory := range e.provider.Resources(ctx) {
			found := resourceEntry(ctx, factory(), metadata.TypeName)
			found.schema.Everywhere = everywhere
			found.newResource, e.resources[found.schema.TypeName] = factory, found
		}
		for _, factory := range e.provider.DataSources(ctx) {
			found := dataSourceEntry(ctx, factory(), metadata.TypeName)
			found.newDataSource, e.dataSources[found.schema.TypeName] = factory, found
		}
		if len(e.lines) > 0 {
			e.misnamed = placement.TypesOf(e.resources, e.dataSources).Misnamed(e.lines)
		}
	})
}

func resourceEntry(ctx context.Context, r resource.Resource, providerName string) *entry {
	var metadata resource.MetadataResponse
	r.Metadata(ctx, resource.MetadataRequest{ProviderTypeName: providerName}, &metadata)
	schema := hook.Schema{TypeName: metadata.TypeName}
	return &entry{schema: schema, load: func(ctx context.Context) (*schematree.Node, tfsdk.Config) {
		var resp resource.SchemaResponse
		r.Schema(ctx, resource.SchemaRequest{}, &resp)
		root := schematree.Compile(resp.Schema.Attributes, resp.Schema.Blocks, resp.Schema.Type)
		if r, ok := r.(resource.ResourceWithConfigValidators); ok {
			// The framework calls Configure first. A method that needs that has nothing to tell us.
			panics.Catch(func() { root.Validators = schematree.Describers(r.ConfigValidators(ctx)) })
		}
		return root, tfsdk.Config{Schema: resp.Schema}
	}}
}

func dataSourceEntry(ctx context.Context, d datasource.DataSource, providerName string) *entry {
	var metadata datasource.MetadataResponse
	d.Metadata(ctx, datasource.MetadataRequest{ProviderTypeName: providerName}, &metadata)
	schema := hook.Schema{TypeName: metadata.TypeName, DataSource: true}
	return &entry{schema: schema, load: func(ctx context.Context) (*schematree.Node, tfsdk.Config) {
		var resp datasource.SchemaResponse
		d.Schema(ctx, datasource.SchemaRequest{}, &resp)
		root := schematree.Compile(resp.Schema.Attributes, resp.Schema.Blocks, resp.Schema.Type)
		return root, tfsdk.Config{Schema: resp.Schema}
	}}
}

func (e *engine) plugin(feature *hook.Feature) hook.Plugin {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.plugins[feature] == nil {
		e.plugins[feature] = feature.Start(view{e, feature})
	}
	return e.plugins[feature]
}

func (e *engine) reset(config *tfprotov6.DynamicValue) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.config = &providerConfig{wire: config}
	e.refreshes.NextCommand()
	for _, plugin := range e.plugins {
		plugin.Reset()
	}
}

// view is the provider as one feature sees it.
type view struct {
	engine  *engine
	feature *hook.Feature
}

func (v view) Resources(ctx context.Context) iter.Seq[hook.Schema] {
	return func(yield func(hook.Schema) bool) {
		for _, resource := range v.engine.resources {
			resource.compile(ctx, v.engine)
			if schema, declares := declaring(resource.schema, v.feature); declares && !yield(schema) {
				return
			}
		}
	}
}
