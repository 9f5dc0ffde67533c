package catalogsync_test

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

// An item publishes its id. Followers sync when its data changes.
var itemSchema = schema.Schema{Attributes: map[string]schema.Attribute{
	"id": schema.StringAttribute{Required: true, Validators: []validator.String{
		catalogsync.Publishes("property_set", path.MatchRoot("data")),
	}},
	"data": schema.StringAttribute{Required: true},
}}

// A copy follows an item, and publishes the blueprint that it writes to.
var copySchema = schema.Schema{Attributes: map[string]schema.Attribute{
	"catalog_id": schema.StringAttribute{Required: true, Validators: []validator.String{
		catalogsync.Follows("property_set",
			catalogsync.When(path.Root("sync")),
			catalogsync.StaleWhen(path.Root("stale"))),
	}},
	"blueprint_id": schema.StringAttribute{Required: true, Validators: []validator.String{
		catalogsync.Publishes("blueprint"),
	}},
	"sync":  schema.BoolAttribute{Optional: true},
	"stale": schema.BoolAttribute{Computed: true},
}}

// A commit follows a blueprint.
var commitSchema = schema.Schema{Attributes: map[string]schema.Attribute{
	"blueprint_id": schema.StringAttribute{Required: true, Validators: []validator.String{
		catalogsync.Follows("blueprint"),
	}},
	"revision": schema.Int64Attribute{Computed: true},
}}

// The user edits only the item. Its copy and the commit are planned too, unless the
// copy's syncing is switched off. The three schemas are all that a provider adds;
// the rest of this program stands in for Terraform and for the provider's own code.
func Example() {
	server := providerserver.NewProtocol6(fabric{})()
	plan := func(label, typeName, state, config string) {
		resp, err := server.PlanResourceChange(context.Background(), &tfprotov6.PlanResourceChangeRequest{
			TypeName:         typeName,
			PriorState:       &tfprotov6.DynamicValue{JSON: []byte(state)},
			Config:           &tfprotov6.DynamicValue{JSON: []byte(config)},
			ProposedNewState: &tfprotov6.DynamicValue{JSON: []byte(config)},
		})
		if err != nil {
			panic(err)
		}
		typ := fabricSchemas[typeName].Type().TerraformType(context.Background())
		planned, _ := resp.PlannedState.Unmarshal(typ)
		prior, _ := tfprotov6.DynamicValue{JSON: []byte(state)}.Unmarshal(typ)
		fmt.Printf("%s is updated: %t\n", label, !planned.Equal(prior))
	}

	const (
		on  = `{"blueprint_id": "dc1", "catalog_id": "ntp", "sync": true}`
		off = `{"blueprint_id": "dc2", "catalog_id": "ntp", "sync": false}`
		dc1 = `{"blueprint_id": "dc1"}`
		dc2 = `{"blueprint_id": "dc2"}`
	)
	plan("the item", "fabric_item", `{"id": "ntp", "data": "old"}`, `{"id": "ntp", "data": "new"}`)
	plan("the copy that syncs", "fabric_copy", on, on)
	plan("its commit", "fabric_commit", dc1, dc1)
	plan("the copy that does not sync", "fabric_copy", off, off)
	plan("its commit", "fabric_commit", dc2, dc2)
	// Output:
	// the item is updated: true
	// the copy that syncs is updated: true
	// its commit is updated: true
	// the copy that does not sync is updated: false
	// its commit is updated: false
}

var fabricSchemas = map[string]schema.Schema{
	"fabric_item": itemSchema, "fabric_copy": copySchema, "fabric_commit": commitSchema,
}

// fabric and fabricResource have only the methods that a plan calls.
type fabric struct{ provider.Provider }

func (fabric) Metadata(context.Context, provider.MetadataRequest, *provider.MetadataResponse) {}
func (fabric) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse)       {}
func (fabric) DataSources(context.Context) []func() datasource.DataSource                     { return nil }

func (fabric) Resources(context.Context) (all []func() resource.Resource) {
	for typeName := range fabricSchemas {
		all = append(all, func() resource.Resource { return fabricResource{typeName: typeName} })
	}
	return all
}

type fabricResource struct {
	resource.Resource
	typeName string
}

func (r fabricResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = r.typeName
}

func (r fabricResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = fabricSchemas[r.typeName]
}
