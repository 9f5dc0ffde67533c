package linear

import (
	"context"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	dataschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// Host is the framework's first server, which serves everything else. Only that one
// configures the provider, and it tells nobody the result, so its fields are read by name.
type Host struct {
	provider                           provider.Provider
	resourceData, sourceData, deferral reflect.Value
}

// NewHost returns nil if the server, of either protocol, does not have the fields that we know.
func NewHost(p provider.Provider, server any) *Host {
	field := func(s reflect.Value, name string, kind reflect.Kind) reflect.Value {
		if s.Kind() == reflect.Struct {
			if found := s.FieldByName(name); found.Kind() == kind {
				return found
			}
		}
		return reflect.Value{}
	}
	// The values refer to the fields themselves, so they show what a later Configure stores there.
	inner := field(reflect.Indirect(reflect.ValueOf(server)), "FrameworkServer", reflect.Struct)
	h := &Host{
		provider:     p,
		resourceData: field(inner, "ResourceConfigureData", reflect.Interface),
		sourceData:   field(inner, "DataSourceConfigureData", reflect.Interface),
		deferral:     field(inner, "deferred", reflect.Pointer),
	}
	if !h.resourceData.CanAddr() || !h.sourceData.CanAddr() || !h.deferral.CanAddr() {
		return nil
	}
	return h
}

// Deferring reports whether the provider has deferred all its work. The first server must then answer.
func (h *Host) Deferring() bool { return !h.deferral.IsNil() }

// Data returns what the provider's Configure has made for its resources, or for its data sources.
func (h *Host) Data(dataSource bool) any {
	if dataSource {
		return h.sourceData.Interface()
	}
	return h.resourceData.Interface()
}

// Type is one resource or data source type that declares a set.
type Type struct {
	*layout
	host *Host
	// Only the Schema of these is set. Its type is internal to the framework.
	author, framework tfsdk.State

	resources   []func() resource.Resource
	dataSources []func() datasource.DataSource
}

// A Preparer prepares a type, whose tree has its types and no mistakes. Only the declaration holds
// one, so the linker leaves most of this package out of a provider that has no fastset.Linear.
type Preparer interface {
	Resource(context.Context, *Host, *schematree.Node, func() resource.Resource) *Type
	DataSource(context.Context, *Host, *schematree.Node, func() datasource.DataSource) *Type
}

type preparer struct{}

func (preparer) Resource(ctx context.Context, h *Host, root *schematree.Node, factory func() resource.Resource) *Type {
	var own resource.SchemaResponse
	factory().Schema(ctx, resource.SchemaRequest{}, &own)
	t := &Type{layout: newLayout(ctx, root), host: h}
	// The rest of the schema, such as its version and its deprecation, stays the author's.
	with := func(d definitions) schema.Schema {
		s := own.Schema
		s.Attributes, s.Blocks = d.attributes, d.blocks
		return s
	}
	t.author.Schema, t.framework.Schema = with(t.shown), with(t.served)
	t.resources = append(t.resources, func() resource.Resource {
		r := servedResource{factory(), t}
		if identified, ok := r.own.(resource.ResourceWithIdentity); ok {
			return identifiedResource{r, identified}
		}
		return r
	})
	return t
}

func (preparer) DataSource(
	ctx context.Context, h *Host, root *schematree.Node, factory func() datasource.DataSource,
) *Type {
	var own datasource.SchemaResponse
	factory().Schema(ctx, datasource.SchemaRequest{}, &own)
	t := &Type{layout: newLayout(ctx, root), host: h}
	with := func(d definitions) dataschema.Schema {
		s := own.Schema
		s.Attributes, s.Blocks = map[string]dataschema.Attribute{}, map[string]dataschema.Block{}
		for name, attribute := range d.attributes {
			s.Attributes[name] = attribute
		}
		for name, block := range d.blocks {
			s.Blocks[name] = block
		}
		return s
	}
	t.author.Schema, t.framework.Schema = with(t.shown), with(t.served)
	t.dataSources = append(t.dataSources, func() datasource.DataSource { return servedDataSource{factory(), t} })
	return t
}

// Provider returns what the second server is to serve: this one type. It is never configured.
func (t *Type) Provider() provider.Provider {
	p := oneType{t.host.provider, t}
	if meta, ok := p.Provider.(provider.ProviderWithMetaSchema); ok {
		return oneTypeWithMeta{p, meta}
	}
	return p
}

// oneType is the author's provider with no other resource or data source.
type oneType struct {
	provider.Provider
	served *Type
}

func (p oneType) Resources(context.Context) []func() resource.Resource { return p.served.resources }

func (p oneType) DataSources(context.Context) []func() datasource.DataSource {
	return p.served.dataSources
}

// oneTypeWithMeta is a variant, since the framework decodes provider_meta only if the method is there.
type oneTypeWithMeta struct {
	oneType
	own provider.ProviderWithMetaSchema
}

func (p oneTypeWithMeta) MetaSchema(
	ctx context.Context, req provider.MetaSchemaRequest, resp *provider.MetaSchemaResponse,
) {
	p.own.MetaSchema(ctx, req, resp)
}
