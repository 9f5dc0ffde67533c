package catalogsync_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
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
	plan := planner(map[string]schema.Schema{"item": itemSchema, "copy": copySchema, "commit": commitSchema})

	const (
		on  = `{"blueprint_id": "dc1", "catalog_id": "ntp", "sync": true}`
		off = `{"blueprint_id": "dc2", "catalog_id": "ntp", "sync": false}`
		dc1 = `{"blueprint_id": "dc1"}`
		dc2 = `{"blueprint_id": "dc2"}`
	)
	plan("item", `{"id": "ntp", "data": "old"}`, `{"id": "ntp", "data": "new"}`)
	plan("copy", on, on)
	plan("commit", dc1, dc1)
	plan("copy", off, off)
	plan("commit", dc2, dc2)
	// Output:
	// item: plans {"data":"new","id":"ntp"}
	// copy: plans {"blueprint_id":"dc1","catalog_id":"ntp","stale":<unknown>,"sync":true}
	// commit: plans {"blueprint_id":"dc1","revision":<unknown>}
	// copy: no changes
	// commit: no changes
}

// Only an edit of the content, here data, reaches followers.
func ExamplePublishes() {
	item := schema.Schema{Attributes: map[string]schema.Attribute{
		"id": schema.StringAttribute{Required: true, Validators: []validator.String{
			catalogsync.Publishes("property_set", path.MatchRoot("data")),
		}},
		"data": schema.StringAttribute{Optional: true},
		"note": schema.StringAttribute{Optional: true},
	}}

	plan := planner(map[string]schema.Schema{"item": item, "copy": follower(catalogsync.Follows("property_set"))})
	plan("item", `{"id": "ntp"}`, `{"id": "ntp", "note": "new"}`)
	plan("item", `{"id": "dns"}`, `{"id": "dns", "data": "new"}`)
	plan("copy", `{"catalog_id": "ntp"}`, `{"catalog_id": "ntp"}`)
	plan("copy", `{"catalog_id": "dns"}`, `{"catalog_id": "dns"}`)
	// Output:
	// item: plans {"data":<null>,"id":"ntp","note":"new"}
	// item: plans {"data":"new","id":"dns","note":<null>}
	// copy: no changes
	// copy: plans {"catalog_id":"dns","stale":<unknown>,"sync":<null>}
}

// A rack follows every id in a set.
func ExampleFollows() {
	rack := schema.Schema{Attributes: map[string]schema.Attribute{
		"ids": schema.SetAttribute{
			Required: true, ElementType: types.StringType, Validators: []validator.Set{catalogsync.Follows("property_set")},
		},
		"revision": schema.Int64Attribute{Computed: true},
	}}

	afterEditOfNTP(rack, `{"ids": ["dns", "ntp"]}`)
	afterEditOfNTP(rack, `{"ids": ["dns"]}`)
	// Output:
	// follower: plans {"ids":["dns","ntp"],"revision":<unknown>}
	// follower: no changes
}

func ExampleWhen() {
	copied := follower(catalogsync.Follows("property_set", catalogsync.When(path.Root("sync"))))

	afterEditOfNTP(copied, `{"catalog_id": "ntp", "sync": true}`)
	afterEditOfNTP(copied, `{"catalog_id": "ntp", "sync": false}`)
	// Output:
	// follower: plans {"catalog_id":"ntp","stale":<unknown>,"sync":true}
	// follower: no changes
}

// Someone else has edited the catalog, so nothing is published. Read has set the flag.
func ExampleStaleWhen() {
	copied := follower(catalogsync.Follows("property_set", catalogsync.StaleWhen(path.Root("stale"))))

	plan := planner(map[string]schema.Schema{"item": itemSchema, "copy": copied})
	plan("copy", `{"catalog_id": "ntp", "stale": true}`, `{"catalog_id": "ntp"}`)
	plan("copy", `{"catalog_id": "dns", "stale": false}`, `{"catalog_id": "dns"}`)
	// Output:
	// copy: plans {"catalog_id":"ntp","stale":<unknown>,"sync":<null>}
	// copy: no changes
}

// UseStateForUnknown would promise Terraform that text stays as it is, but a sync rewrites it.
func ExampleRefreshes() {
	follows := catalogsync.Follows("property_set", catalogsync.Refreshes(path.MatchRoot("text")))
	keep := []planmodifier.String{stringplanmodifier.UseStateForUnknown()}
	copied := schema.Schema{Attributes: map[string]schema.Attribute{
		"catalog_id": schema.StringAttribute{Required: true, Validators: []validator.String{follows}},
		"created":    schema.StringAttribute{Computed: true, PlanModifiers: keep},
		"text":       schema.StringAttribute{Computed: true, PlanModifiers: keep},
	}}

	plan := planner(map[string]schema.Schema{"item": itemSchema, "copy": copied})
	plan("item", `{"id": "ntp", "data": "old"}`, `{"id": "ntp", "data": "new"}`)
	plan("copy", `{"catalog_id": "ntp", "created": "May", "text": "old"}`, `{"catalog_id": "ntp"}`)
	// Output:
	// item: plans {"data":"new","id":"ntp"}
	// copy: plans {"catalog_id":"ntp","created":"May","text":<unknown>}
}

// The values of this map are the ids.
func ExampleIDsAt() {
	follows := catalogsync.Follows("property_set", catalogsync.IDsAt(path.MatchRelative().AtAnyMapKey()))
	rack := schema.Schema{Attributes: map[string]schema.Attribute{
		"by_switch": schema.MapAttribute{Required: true, ElementType: types.StringType, Validators: []validator.Map{follows}},
		"revision":  schema.Int64Attribute{Computed: true},
	}}

	afterEditOfNTP(rack, `{"by_switch": {"leaf": "ntp"}}`)
	afterEditOfNTP(rack, `{"by_switch": {"ntp": "dns"}}`)
	// Output:
	// follower: plans {"by_switch":{"leaf":"ntp"},"revision":<unknown>}
	// follower: no changes
}

// The keys of this map are the ids.
func ExampleInKeys() {
	follows := catalogsync.Follows("property_set", catalogsync.InKeys())
	rack := schema.Schema{Attributes: map[string]schema.Attribute{
		"notes":    schema.MapAttribute{Required: true, ElementType: types.StringType, Validators: []validator.Map{follows}},
		"revision": schema.Int64Attribute{Computed: true},
	}}

	afterEditOfNTP(rack, `{"notes": {"ntp": "for the clocks"}}`)
	afterEditOfNTP(rack, `{"notes": {"dns": "ntp"}}`)
	// Output:
	// follower: plans {"notes":{"ntp":"for the clocks"},"revision":<unknown>}
	// follower: no changes
}

// The provider's ConfigValidators method returns the declaration. A note has a blueprint_id
// too, but writing one leaves nothing to commit.
func ExampleAllPublish() {
	all := catalogsync.AllPublish("blueprint", "blueprint_id", catalogsync.Except("note"))
	plain := schema.Schema{Attributes: map[string]schema.Attribute{"blueprint_id": schema.StringAttribute{Required: true}}}

	const dc1, dc2 = `{"blueprint_id": "dc1"}`, `{"blueprint_id": "dc2"}`
	plan := planner(map[string]schema.Schema{"network": plain, "note": plain, "commit": commitSchema}, all)
	plan("network", `null`, dc1)
	plan("note", `null`, dc2)
	plan("commit", dc1, dc1)
	plan("commit", dc2, dc2)
	// Output:
	// network: plans {"blueprint_id":"dc1"}
	// note: plans {"blueprint_id":"dc2"}
	// commit: plans {"blueprint_id":"dc1","revision":<unknown>}
	// commit: no changes
}

// follower returns the schema of a copy with that declaration.
func follower(follows catalogsync.Declaration) schema.Schema {
	return schema.Schema{Attributes: map[string]schema.Attribute{
		"catalog_id": schema.StringAttribute{Required: true, Validators: []validator.String{follows}},
		"sync":       schema.BoolAttribute{Optional: true},
		"stale":      schema.BoolAttribute{Computed: true},
	}}
}

// afterEditOfNTP prints the plan of an unedited follower, in a run that edits the item "ntp".
func afterEditOfNTP(definition schema.Schema, state string) {
	f := fabric{schemas: map[string]schema.Schema{"item": itemSchema, "follower": definition}}
	server := providerserver.NewProtocol6(f)()
	f.plan(server, "item", `{"id": "ntp", "data": "old"}`, `{"id": "ntp", "data": "new"}`)
	fmt.Println(f.plan(server, "follower", state, state))
}

// planner returns a func that prints the plan of one resource after another, as in one run.
func planner(schemas map[string]schema.Schema, declared ...provider.ConfigValidator) func(typeName, state, config string) {
	f := fabric{schemas: schemas, declared: declared}
	server := providerserver.NewProtocol6(f)()
	return func(typeName, state, config string) { fmt.Println(f.plan(server, typeName, state, config)) }
}

// plan plays Terraform's part, so that the example has output.
func (f fabric) plan(server tfprotov6.ProviderServer, typeName, state, config string) string {
	// Terraform proposes the configuration, with the stored value of each computed attribute.
	var stored, proposed map[string]any
	if err := errors.Join(json.Unmarshal([]byte(state), &stored), json.Unmarshal([]byte(config), &proposed)); err != nil {
		log.Fatal(err)
	}
	for name, attribute := range f.schemas[typeName].Attributes {
		if attribute.IsComputed() {
			proposed[name] = stored[name]
		}
	}

	ctx, prior := context.Background(), &tfprotov6.DynamicValue{JSON: []byte(state)}
	resp := must(server.PlanResourceChange(ctx, &tfprotov6.PlanResourceChangeRequest{
		TypeName:         typeName,
		PriorState:       prior,
		Config:           &tfprotov6.DynamicValue{JSON: []byte(config)},
		ProposedNewState: &tfprotov6.DynamicValue{JSON: must(json.Marshal(proposed))},
	}))
	typ := f.schemas[typeName].Type()
	planned := must(resp.PlannedState.Unmarshal(typ.TerraformType(ctx)))
	if planned.Equal(must(prior.Unmarshal(typ.TerraformType(ctx)))) {
		return typeName + ": no changes"
	}
	return fmt.Sprintf("%s: plans %s", typeName, must(typ.ValueFromTerraform(ctx, planned)))
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// fabric and fabricResource have only the methods that a plan calls.
type fabric struct {
	provider.Provider
	schemas  map[string]schema.Schema
	declared []provider.ConfigValidator
}

func (f fabric) ConfigValidators(context.Context) []provider.ConfigValidator { return f.declared }

func (fabric) Metadata(context.Context, provider.MetadataRequest, *provider.MetadataResponse) {}
func (fabric) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse)       {}
func (fabric) DataSources(context.Context) []func() datasource.DataSource                     { return nil }

func (f fabric) Resources(context.Context) (all []func() resource.Resource) {
	for typeName, definition := range f.schemas {
		all = append(all, func() resource.Resource { return fabricResource{typeName: typeName, definition: definition} })
	}
	return all
}

type fabricResource struct {
	resource.Resource
	typeName   string
	definition schema.Schema
}

func (r fabricResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = r.typeName
}

func (r fabricResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = r.definition
}
