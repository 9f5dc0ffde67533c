package computed_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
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

func ExampleResetOnRemoval() {
	bucket := echo{thing{definition: schema.Schema{Attributes: map[string]schema.Attribute{
		"class": schema.StringAttribute{Optional: true, Computed: true, Validators: []validator.String{computed.ResetOnRemoval()}},
	}}}}
	created := create(bucket, `{"class": "cold"}`)

	// The user removes the attribute, so Terraform proposes to keep the stored value.
	server := providerserver.NewProtocol6(thingProvider{thing: bucket})()
	bucket.print(must(server.PlanResourceChange(context.Background(), &tfprotov6.PlanResourceChangeRequest{
		TypeName: "example_thing", Config: object(`{}`),
		PriorState: created.NewState, PriorPrivate: created.Private, ProposedNewState: created.NewState,
	})).PlannedState)
	// Output: {"class":<unknown>}
}

// The provider's block has region = "north".
func ExampleFromProvider() {
	attributes := map[string]schema.Attribute{
		"region": schema.StringAttribute{Optional: true, Computed: true, Validators: []validator.String{computed.FromProvider("region")}},
	}

	plan(attributes, `null`, `{}`)
	plan(attributes, `null`, `{"region": "south"}`)
	// Output:
	// {"region":"north"}
	// {"region":"south"}
}

// The provider's Configure has put a client with the project "shop" into its ResourceData.
func ExampleFromProviderData() {
	attributes := map[string]schema.Attribute{
		"project": schema.StringAttribute{Optional: true, Computed: true, Validators: []validator.String{
			computed.FromProviderData(func(c *client) types.String { return c.project }),
		}},
	}

	plan(attributes, `null`, `{}`)
	// Output: {"project":"shop"}
}

// The provider's block has default_labels = { env = "prod", team = "ops" }.
func ExampleMerged() {
	attributes := map[string]schema.Attribute{
		"labels": schema.MapAttribute{Optional: true, ElementType: types.StringType},
		"labels_all": schema.MapAttribute{Computed: true, ElementType: types.StringType, Validators: []validator.Map{
			computed.Merged(computed.FromProvider("default_labels"), path.MatchRoot("labels")),
		}},
	}

	plan(attributes, `null`, `{"labels": {"team": "web"}}`)
	// Output: {"labels":{"team":"web"},"labels_all":{"env":"prod","team":"web"}}
}

func ExampleFrom() {
	host := func(_ context.Context, sources []attr.Value) (types.String, diag.Diagnostics) {
		return types.StringValue(sources[0].(types.String).ValueString() + ".example.com"), nil
	}
	attributes := map[string]schema.Attribute{
		"name": schema.StringAttribute{Required: true},
		"host": schema.StringAttribute{Computed: true, Validators: []validator.String{computed.From(host, path.MatchRoot("name"))}},
	}

	plan(attributes, `null`, `{"name": "blog"}`)
	// Output: {"host":"blog.example.com","name":"blog"}
}

// ticket is a resource whose model holds a Computed attribute as a Go pointer.
type ticket struct{ thing }

func (ticket) ConfigValidators(context.Context) []resource.ConfigValidator {
	return []resource.ConfigValidator{computed.UnknownAsNull()}
}

func (ticket) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var model struct {
		ID *string `tfsdk:"id"`
	}
	resp.Diagnostics.Append(req.Plan.Get(ctx, &model)...)
	fmt.Println("planned id:", model.ID, "failed:", resp.Diagnostics.HasError())
	id := "7"
	model.ID = &id
	resp.Diagnostics.Append(resp.State.Set(ctx, model)...)
}

func ExampleUnknownAsNull() {
	t := ticket{thing{definition: schema.Schema{Attributes: map[string]schema.Attribute{
		"id": schema.StringAttribute{Computed: true},
	}}}}

	t.print(create(t, `{}`).NewState)
	// Output:
	// planned id: <nil> failed: false
	// {"id":"7"}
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

	jobs.print(create(jobs, `{"name": "jobs"}`).NewState)
	// Output:
	// not found
	// not found
	// {"name":"jobs","url":"queues.example.com/jobs"}
}

// create plans and applies a new resource. It plays Terraform's part, so that the example has output.
func create(r resource.Resource, config string) *tfprotov6.ApplyResourceChangeResponse {
	ctx, server := context.Background(), providerserver.NewProtocol6(thingProvider{thing: r})()
	planned := must(server.PlanResourceChange(ctx, &tfprotov6.PlanResourceChangeRequest{
		TypeName: "example_thing", PriorState: object(`null`), Config: object(config), ProposedNewState: object(config),
	}))
	return must(server.ApplyResourceChange(ctx, &tfprotov6.ApplyResourceChangeRequest{
		TypeName: "example_thing", PriorState: object(`null`), Config: object(config),
		PlannedState: planned.PlannedState, PlannedPrivate: planned.PlannedPrivate,
	}))
}

// plan prints the plan for a state and a configuration. It plays Terraform's part, so that the example has output.
func plan(attributes map[string]schema.Attribute, state, config string) {
	ctx, t := context.Background(), thing{definition: schema.Schema{Attributes: attributes}}
	server := providerserver.NewProtocol6(thingProvider{thing: t})()
	must(server.ConfigureProvider(ctx, &tfprotov6.ConfigureProviderRequest{
		Config: object(`{"region": "north", "default_labels": {"env": "prod", "team": "ops"}}`),
	}))
	t.print(must(server.PlanResourceChange(ctx, &tfprotov6.PlanResourceChangeRequest{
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

// echo is a thing whose Create stores the plan.
type echo struct{ thing }

func (echo) Create(_ context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.State.Raw = req.Plan.Raw
}

type client struct{ project types.String }

type thingProvider struct {
	provider.Provider
	thing resource.Resource
}

func (thingProvider) Metadata(context.Context, provider.MetadataRequest, *provider.MetadataResponse) {
}

func (thingProvider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema.Attributes = map[string]providerschema.Attribute{
		"region":         providerschema.StringAttribute{Optional: true},
		"default_labels": providerschema.MapAttribute{Optional: true, ElementType: types.StringType},
	}
}

func (thingProvider) Configure(_ context.Context, _ provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	resp.ResourceData = &client{project: types.StringValue("shop")}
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
