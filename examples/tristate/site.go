package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/tristate"
)

type siteResource struct {
	api client
}

type siteModel struct {
	Name     types.String  `tfsdk:"name"`
	Cache    tristate.Bool `tfsdk:"cache"`
	Debug    tristate.Bool `tfsdk:"debug"`
	Compress tristate.Bool `tfsdk:"compress"`
	HTTP3    tristate.Bool `tfsdk:"http3"`
}

// sitePatch omits a flag that did not change, and sends null for one that was removed.
type sitePatch struct {
	Cache    tristate.Change `json:"cache,omitzero"`
	Debug    tristate.Change `json:"debug,omitzero"`
	Compress tristate.Change `json:"compress,omitzero"`
	HTTP3    tristate.Change `json:"http3,omitzero"`
}

func diff(prior, planned siteModel) sitePatch {
	return sitePatch{
		Cache:    tristate.Diff(prior.Cache, planned.Cache),
		Debug:    tristate.Diff(prior.Debug, planned.Debug),
		Compress: tristate.Diff(prior.Compress, planned.Compress),
		HTTP3:    tristate.Diff(prior.HTTP3, planned.HTTP3),
	}
}

// read brings the API's answer into m, which holds the plan or the prior state.
func (m *siteModel) read(ctx context.Context, learner tristate.Learner, out site) {
	m.Cache = tristate.FromPointer(out.Cache)
	m.Debug = tristate.OmitsFalse(m.Debug, out.Debug)
	m.Compress = tristate.EchoesDefault(m.Compress, out.Compress, true)
	m.HTTP3 = learner.Bool(ctx, path.Root("http3"), out.HTTP3)
}

func (siteResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_site"
}

func (siteResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"name": schema.StringAttribute{
			Required:      true,
			PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
		},
		"cache":    tristate.Attribute(schema.BoolAttribute{Description: "Unset follows the origin's headers."}),
		"debug":    tristate.Attribute(schema.BoolAttribute{Description: "Unset is off."}),
		"compress": tristate.Attribute(schema.BoolAttribute{Description: "Unset is on."}),
		"http3":    tristate.Attribute(schema.BoolAttribute{Description: "Unset follows the account."}),
	}}
}

func (r siteResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan siteModel
	if resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...); resp.Diagnostics.HasError() {
		return
	}
	out, err := r.api.create(plan.Name.ValueString(), diff(siteModel{}, plan))
	if err != nil {
		resp.Diagnostics.AddError("Unable to Create Site", err.Error())
		return
	}
	plan.read(ctx, tristate.AfterCreate(req, resp), out)
	resp.Diagnostics.Append(resp.State.Set(ctx, plan)...)
}

func (r siteResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var state siteModel
	if resp.Diagnostics.Append(req.State.Get(ctx, &state)...); resp.Diagnostics.HasError() {
		return
	}
	out, err := r.api.get(state.Name.ValueString())
	if notFound(err) {
		resp.State.RemoveResource(ctx)
		return
	}
	if err != nil {
		resp.Diagnostics.AddError("Unable to Read Site", err.Error())
		return
	}
	state.read(ctx, tristate.AfterRead(req, resp), out)
	resp.Diagnostics.Append(resp.State.Set(ctx, state)...)
}

func (r siteResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var state, plan siteModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	if resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...); resp.Diagnostics.HasError() {
		return
	}
	out, err := r.api.patch(plan.Name.ValueString(), diff(state, plan))
	if err != nil {
		resp.Diagnostics.AddError("Unable to Update Site", err.Error())
		return
	}
	// This API is known to reset a flag on null. Until you have seen yours do so, use AfterPatch.
	plan.read(ctx, tristate.AfterTrustedPatch(req, resp), out)
	resp.Diagnostics.Append(resp.State.Set(ctx, plan)...)
	tristate.CheckUnset(ctx, req, resp)
}

func (r siteResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var state siteModel
	if resp.Diagnostics.Append(req.State.Get(ctx, &state)...); resp.Diagnostics.HasError() {
		return
	}
	if err := r.api.delete(state.Name.ValueString()); err != nil && !notFound(err) {
		resp.Diagnostics.AddError("Unable to Delete Site", err.Error())
	}
}

func (siteResource) ImportState(
	ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse,
) {
	resource.ImportStatePassthroughID(ctx, path.Root("name"), req, resp)
}
