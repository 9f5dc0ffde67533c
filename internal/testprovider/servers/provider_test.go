package servers

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	ephemeralschema "github.com/hashicorp/terraform-plugin-framework/ephemeral/schema"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/path"
	framework "github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

// everything serves one of each kind of thing, with the given validators on "name".
type everything struct{ provider.Fake }

func newEverything(validators ...validator.String) everything {
	definition := schema.Schema{Attributes: map[string]schema.Attribute{
		"id":   schema.StringAttribute{Required: true},
		"name": schema.StringAttribute{Required: true, Validators: validators},
	}}
	old := provider.Document{Kind: "old_user", Definition: definition}
	definition.Version = 1
	return everything{provider.Fake{
		Managed: []resource.Resource{user{provider.Document{Kind: "user", Definition: definition}}, old},
		Data: []datasource.DataSource{provider.DocumentSource{Kind: "user", Definition: datasourceschema.Schema{Attributes: map[string]datasourceschema.Attribute{
			"id":   datasourceschema.StringAttribute{Required: true},
			"name": datasourceschema.StringAttribute{Required: true, Validators: validators},
		}}}},
	}}
}

func (e everything) New() framework.Provider { return e }

func (everything) Functions(context.Context) []func() function.Function {
	return []func() function.Function{func() function.Function { return shout{} }}
}

func (everything) EphemeralResources(context.Context) []func() ephemeral.EphemeralResource {
	return []func() ephemeral.EphemeralResource{func() ephemeral.EphemeralResource { return token{} }}
}

func (everything) Actions(context.Context) []func() action.Action {
	return []func() action.Action{func() action.Action { return ping{} }}
}

func (e everything) ListResources(context.Context) []func() list.ListResource {
	return []func() list.ListResource{func() list.ListResource { return e.Managed[0].(user) }}
}

// user has an identity, an upgrader and a mover, and can be listed and deferred.
type user struct{ provider.Document }

func (user) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema.Attributes = map[string]identityschema.Attribute{"id": identityschema.StringAttribute{RequiredForImport: true}}
}

type userModel struct {
	ID   string `tfsdk:"id"`
	Name string `tfsdk:"name"`
}

func (u user) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	u.Document.Create(ctx, req, resp)
	var id string
	resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root("id"), &id)...)
	resp.Diagnostics.Append(resp.Identity.SetAttribute(ctx, path.Root("id"), id)...)
}

func (u user) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var id string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("id"), &id)...)
	resp.Diagnostics.Append(resp.Identity.SetAttribute(ctx, path.Root("id"), id)...)
	if id == "deferred" {
		resp.Deferred = &resource.Deferred{Reason: resource.DeferredReasonAbsentPrereq}
		return
	}
	u.Document.Read(ctx, req, resp)
}

func (user) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var id types.String
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("id"), &id)...)
	if id.ValueString() == "deferred" {
		resp.Deferred = &resource.Deferred{Reason: resource.DeferredReasonAbsentPrereq}
	}
}

func (user) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughWithIdentity(ctx, path.Root("id"), path.Root("id"), req, resp)
}

func (user) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	return map[int64]resource.StateUpgrader{0: {StateUpgrader: func(ctx context.Context, _ resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
		resp.Diagnostics.Append(resp.State.Set(ctx, userModel{ID: "upgraded", Name: "ann"})...)
	}}}
}

func (u user) MoveState(context.Context) []resource.StateMover {
	return []resource.StateMover{{SourceSchema: &u.Definition, StateMover: func(_ context.Context, req resource.MoveStateRequest, resp *resource.MoveStateResponse) {
		resp.TargetState.Raw = req.SourceState.Raw
	}}}
}

func (user) ListResourceConfigSchema(context.Context, list.ListResourceSchemaRequest, *list.ListResourceSchemaResponse) {
}

func (user) List(ctx context.Context, req list.ListRequest, stream *list.ListResultsStream) {
	result := req.NewListResult(ctx)
	result.DisplayName = "the listed user"
	result.Diagnostics.Append(result.Identity.SetAttribute(ctx, path.Root("id"), "a")...)
	stream.Results = slices.Values([]list.ListResult{result})
}

type shout struct{}

func (shout) Metadata(_ context.Context, _ function.MetadataRequest, resp *function.MetadataResponse) {
	resp.Name = "shout"
}

func (shout) Definition(_ context.Context, _ function.DefinitionRequest, resp *function.DefinitionResponse) {
	resp.Definition = function.Definition{Parameters: []function.Parameter{function.StringParameter{Name: "text"}}, Return: function.StringReturn{}}
}

func (shout) Run(ctx context.Context, req function.RunRequest, resp *function.RunResponse) {
	var text string
	if resp.Error = req.Arguments.Get(ctx, &text); resp.Error == nil {
		resp.Error = resp.Result.Set(ctx, strings.ToUpper(text))
	}
}

type token struct{}

func (token) Metadata(_ context.Context, _ ephemeral.MetadataRequest, resp *ephemeral.MetadataResponse) {
	resp.TypeName = "fake_token"
}

func (token) Schema(_ context.Context, _ ephemeral.SchemaRequest, resp *ephemeral.SchemaResponse) {
	resp.Schema.Attributes = map[string]ephemeralschema.Attribute{"value": ephemeralschema.StringAttribute{Computed: true}}
}

func (token) Open(ctx context.Context, _ ephemeral.OpenRequest, resp *ephemeral.OpenResponse) {
	provider.Report(&resp.Diagnostics, record(ctx, "token"))
	resp.Diagnostics.Append(resp.Result.SetAttribute(ctx, path.Root("value"), types.StringValue("opened"))...)
}

type ping struct{}

func (ping) Metadata(_ context.Context, _ action.MetadataRequest, resp *action.MetadataResponse) {
	resp.TypeName = "fake_ping"
}

func (ping) Schema(context.Context, action.SchemaRequest, *action.SchemaResponse) {}

func (ping) Invoke(ctx context.Context, _ action.InvokeRequest, resp *action.InvokeResponse) {
	provider.Report(&resp.Diagnostics, record(ctx, "ping"))
}

func record(ctx context.Context, event string) error {
	return fakeapi.Call(ctx, http.MethodPut, fakeapi.DocumentPath("event", event), fakeapi.Document{}, nil)
}
