package linear

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
)

// servedResource is the author's resource, as the second server sees it. Importing,
// upgrading and moving stay with the first server, so it needs none of those methods.
type servedResource struct {
	own resource.Resource
	*Type
}

// identifiedResource is a variant, since the method alone makes the framework demand an identity.
type identifiedResource struct {
	servedResource
	identified resource.ResourceWithIdentity
}

func (r identifiedResource) IdentitySchema(
	ctx context.Context, req resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse,
) {
	r.identified.IdentitySchema(ctx, req, resp)
}

func (r servedResource) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	r.own.Metadata(ctx, req, resp)
}

// Schema has the stand-in in place of the taken attributes.
func (r servedResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = r.framework.Schema.(schema.Schema)
}

// Configure passes on the first server's data, since the second never configures the provider.
func (r servedResource) Configure(
	ctx context.Context, req resource.ConfigureRequest, resp *resource.ConfigureResponse,
) {
	if own, ok := r.own.(resource.ResourceWithConfigure); ok {
		req.ProviderData = r.host.resourceData.Interface()
		own.Configure(ctx, req, resp)
	}
}

// ValidateConfig also runs the ConfigValidators, which the framework would give the reduced configuration. As
// there, each starts with no diagnostics, so one's error does not stop the next.
func (r servedResource) ValidateConfig(
	ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse,
) {
	req.Config = exchangeOf(ctx).config(req.Config)
	run := func(validate func(context.Context, resource.ValidateConfigRequest, *resource.ValidateConfigResponse)) {
		var found resource.ValidateConfigResponse
		validate(ctx, req, &found)
		resp.Diagnostics.Append(found.Diagnostics...)
	}
	if own, ok := r.own.(resource.ResourceWithConfigValidators); ok {
		for _, v := range own.ConfigValidators(ctx) {
			run(v.ValidateResource)
		}
	}
	if own, ok := r.own.(resource.ResourceWithValidateConfig); ok {
		run(own.ValidateConfig)
	}
}

// ModifyPlan runs after the stand-in's modifier, so the plan has what the taken attributes' modifiers made of
// it.
func (r servedResource) ModifyPlan(
	ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse,
) {
	if own, ok := r.own.(resource.ResourceWithModifyPlan); ok {
		x := exchangeOf(ctx)
		req.Config, req.State, req.Plan = x.config(req.Config), x.state(req.State), x.plan(req.Plan)
		resp.Plan = req.Plan
		own.ModifyPlan(ctx, req, resp)
		resp.Plan.Schema, resp.Plan.Raw = r.framework.Schema, x.keep(resp.Plan.Raw)
	}
}

// Create, like Read and Update, expands the request, calls the author, and reduces the answer. The framework
// then does its own steps on the kept attributes, and [Exchange.store] has done them on the taken ones.
func (r servedResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	x := exchangeOf(ctx)
	req.Config, req.Plan, resp.State = x.config(req.Config), x.plan(req.Plan), x.state(resp.State)
	r.own.Create(ctx, req, resp)
	x.store(ctx, &resp.State, x.result, &resp.Diagnostics)
}

func (r servedResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	x := exchangeOf(ctx)
	req.State, resp.State = x.state(req.State), x.state(resp.State)
	// The framework gives copies here, so code that edits a value in place leaves the prior state alone.
	req.State.Raw, resp.State.Raw = req.State.Raw.Copy(), resp.State.Raw.Copy()
	r.own.Read(ctx, req, resp)
	x.store(ctx, &resp.State, x.prior, &resp.Diagnostics)
}

func (r servedResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	x := exchangeOf(ctx)
	req.Config, req.Plan, req.State = x.config(req.Config), x.plan(req.Plan), x.state(req.State)
	resp.State = req.State
	r.own.Update(ctx, req, resp)
	x.store(ctx, &resp.State, x.result, &resp.Diagnostics)
}

// Delete leaves state only if it fails, and the framework then compares nothing.
func (r servedResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	x := exchangeOf(ctx)
	req.State = x.state(req.State)
	resp.State = req.State
	r.own.Delete(ctx, req, resp)
	resp.State.Schema, resp.State.Raw = r.framework.Schema, x.keep(resp.State.Raw)
}
