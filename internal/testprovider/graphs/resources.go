// Package graphs tries the siblings package on a chain of queues, mail rules
// in order, a tree of teams and composed roles.
package graphs

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/booldefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/siblings"
)

type attributes = map[string]schema.Attribute

var served = harness.Stock("graphs", provider.Fake{Managed: []resource.Resource{
	aggregateOf(
		"queues",
		siblings.Resource[queue]{Refs: []string{"dead_letter"}, Replace: []string{"fifo", "region"}},
		attributes{
			// The framework refuses a wholly unknown node that has a Required attribute.
			"name":        schema.StringAttribute{Optional: true},
			"dead_letter": schema.StringAttribute{Optional: true},
			"fifo":        schema.BoolAttribute{Optional: true, Computed: true, Default: booldefault.StaticBool(false)},
			"region": schema.StringAttribute{
				Optional:   true,
				CustomType: semequal.StringType{SemanticEqualityFunc: semequal.Func(equiv.Fold())},
			},
			"url": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{
				stringplanmodifier.UseStateForUnknown(),
			}},
		},
	),
	aggregateOf("teams", siblings.Resource[team]{Refs: []string{"parent"}}, attributes{
		"parent": schema.StringAttribute{Optional: true},
	}),
	aggregateOf("roles", siblings.Resource[role]{Refs: []string{"includes"}}, attributes{
		"includes": schema.SetAttribute{Required: true, ElementType: types.StringType},
	}),
	rules{},
	// The control: one team to a resource.
	provider.Document{Kind: "team", Definition: schema.Schema{Attributes: attributes{
		"id":        schema.StringAttribute{Required: true},
		"parent_id": schema.StringAttribute{Optional: true},
	}}},
}}.New)

// aggregate is the resource fake_<kind>, whose nodes are in the attribute <kind>.
type aggregate[T model[T]] struct {
	siblings.Resource[T]
	own attributes
}

func aggregateOf[T model[T]](kind string, r siblings.Resource[T], own attributes) aggregate[T] {
	r.Attribute, r.Name = kind, "name"
	r.API = func(context.Context, tfsdk.State) (siblings.API[T], diag.Diagnostics) { return client[T]{kind}, nil }
	return aggregate[T]{r, own}
}

func (a aggregate[T]) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "fake_" + a.Attribute
}

func (a aggregate[T]) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = mapSchema(a.Attribute, a.own)
}

func (a aggregate[T]) ImportState(
	ctx context.Context, _ resource.ImportStateRequest, resp *resource.ImportStateResponse,
) {
	if ids, err := (client[T]{a.Attribute}).list(ctx); !provider.Report(&resp.Diagnostics, err) {
		a.Import(ctx, ids, resp)
	}
}

func mapSchema(name string, own attributes) schema.Schema {
	all := attributes{
		"id":       schema.StringAttribute{Computed: true},
		"name":     schema.StringAttribute{Required: true},
		"note":     schema.StringAttribute{Optional: true},
		"revision": schema.Int64Attribute{Computed: true},
	}
	maps.Copy(all, own)
	return schema.Schema{Attributes: attributes{
		name: schema.MapNestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{Attributes: all}},
	}}
}
