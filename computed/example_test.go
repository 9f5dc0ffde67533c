package computed_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func ExampleStable() {
	attributes := map[string]schema.Attribute{
		"disks": schema.ListNestedAttribute{
			Required:   true,
			Validators: []validator.List{semequal.Unordered("name")},
			NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
				"name": schema.StringAttribute{Required: true},
				"id":   schema.StringAttribute{Computed: true, Validators: []validator.String{computed.Stable()}},
			}},
		},
	}

	// A disk is put in front of the one that exists.
	plan(attributes, `{"disks": [{"name": "boot", "id": "1"}]}`, `{"disks": [{"name": "data"}, {"name": "boot"}]}`)
	// Output: {"disks":[{"id":<unknown>,"name":"data"},{"id":"1","name":"boot"}]}
}

func ExampleChangesWith() {
	attributes := map[string]schema.Attribute{
		"name": schema.StringAttribute{Required: true},
		"note": schema.StringAttribute{Optional: true},
		"url": schema.StringAttribute{
			Computed:   true,
			Validators: []validator.String{computed.ChangesWith(path.MatchRoot("name"))},
		},
	}

	const state = `{"name": "blog", "url": "blog.example.com"}`
	plan(attributes, state, `{"name": "blog", "note": "new"}`)
	plan(attributes, state, `{"name": "shop"}`)
	// Output:
	// {"name":"blog","note":"new","url":"blog.example.com"}
	// {"name":"shop","note":<null>,"url":<unknown>}
}

func ExampleKeepWhenUnset() {
	attributes := map[string]schema.Attribute{
		"note": schema.StringAttribute{Optional: true},
		"backup": schema.SingleNestedAttribute{
			Optional:   true,
			Computed:   true,
			Validators: []validator.Object{computed.KeepWhenUnset()},
			Attributes: map[string]schema.Attribute{"schedule": schema.StringAttribute{Required: true}},
		},
	}

	const state = `{"backup": {"schedule": "daily"}}` // The API has chosen this.
	plan(attributes, state, `{"note": "new"}`)
	plan(attributes, state, `{"backup": {"schedule": "hourly"}}`)
	// Output:
	// {"backup":{"schedule":"daily"},"note":"new"}
	// {"backup":{"schedule":"hourly"},"note":<null>}
}

// queue is a resource whose API finds a new object only at the third read.
type queue struct {
	thing
	reads int
}

func (*queue) ConfigValidators(context.Context) []resource.ConfigValidator {
	return []resource.ConfigValidator{computed.ReadAfterWrite(time.Minute)}
}

func (*queue) Create(_ context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.State.Raw = req.Plan.Raw // Call the API, and store the plan.
}

func (q *queue) Read(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	if q.reads++; q.reads < 3 {
		fmt.Println("not found")
		resp.State.RemoveResource(ctx)
		return
	}
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("url"), "queues.example.com/jobs")...)
}

func ExampleReadAfterWrite() {
	jobs := &queue{thing: thing{definition: schema.Schema{Attributes: map[string]schema.Attribute{
		"name": schema.StringAttribute{Required: true},
		"url":  schema.StringAttribute{Computed: true},
	}}}}

	// This plays Terraform's part in a create.
	ctx, server := context.Background(), providerserver.NewProtocol6(thingProvider{thing: jobs})()
	none, config := object(`null`), object(`{"name": "jobs"}`)
	planned := must(server.PlanResourceChange(ctx, &tfprotov6.PlanResourceChangeRequest{
		TypeName: "example_thing", PriorState: none, Config: config, ProposedNewState: config,
	}))
	applied := must(server.ApplyResourceChange(ctx, &tfprotov6.ApplyResourceChangeRequest{
		TypeName: "example_thing", PriorState: none, Config: config, PlannedState: planned.PlannedState,
	}))
	jobs.print(applied.NewState)
	// Output:
	// not found
	// not found
	// {"name":"jobs","url":"queues.example.com/jobs"}
}

// plan prints the plan for an update. It plays Terraform's part, so that the example has output.
func plan(attributes map[string]schema.Attribute, state, config string) {
	t := thing{definition: schema.Schema{Attributes: attributes}}
	server := providerserver.NewProtocol6(thingProvider{thing: t})()
	t.print(must(server.PlanResourceChange(context.Background(), &tfprotov6.PlanResourceChangeRequest{
		TypeName: "example_thing", PriorState: object(state), Config: object(config), ProposedNewState: object(config),
	})).PlannedState)
}

func object(json string) *tfprotov6.DynamicValue { return &tfprotov6.DynamicValue{JSON: []byte(json)} }

// thing is a resource with a given schema.
type thing struct {
	resource.Resource
	definition schema.Schema
}

func (thing) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "example_thing"
}

func (t thing) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = t.definition
}

func (t thing) print(object *tfprotov6.DynamicValue) {
	ctx, typ := context.Background(), t.definition.Type()
	fmt.Println(must(typ.ValueFromTerraform(ctx, must(object.Unmarshal(typ.TerraformType(ctx))))))
}

type thingProvider struct {
	provider.Provider
	thing resource.Resource
}

func (thingProvider) Metadata(context.Context, provider.MetadataRequest, *provider.MetadataResponse) {
}

func (thingProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (p thingProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return p.thing }}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
