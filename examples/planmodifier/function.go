package main

import (
	"context"
	"errors"
	"io/fs"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

// functionResource follows a layer and a write-only token, and publishes a
// digest for whatever is built on it in turn.
type functionResource struct{ api store }

type functionModel struct {
	Name              types.String `tfsdk:"name"`
	Layer             types.String `tfsdk:"layer"`
	Config            types.String `tfsdk:"config"`
	Version           types.Int64  `tfsdk:"version"`
	UpdateTriggeredBy types.List   `tfsdk:"update_triggered_by"`
	Digest            types.String `tfsdk:"digest"`
	Token             types.String `tfsdk:"token_wo"`
	TokenDigest       types.String `tfsdk:"token_digest"`
}

func (functionResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_function"
}

func (functionResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"name":    schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}},
		"layer":   schema.StringAttribute{Required: true},
		"config":  schema.StringAttribute{Required: true},
		"version": schema.Int64Attribute{Computed: true},

		"update_triggered_by": planmodifier.TriggersAttribute(),
		"digest": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{
			planmodifier.Digest(
				planmodifier.Attributes(path.MatchRoot("config")).By(equiv.JSON()),
				planmodifier.Attributes(path.MatchRoot("layer"), path.MatchRoot("update_triggered_by")),
			),
		}},

		"token_wo": schema.StringAttribute{Optional: true, WriteOnly: true, Sensitive: true},
		"token_digest": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{
			planmodifier.UpdateTriggeredBy(planmodifier.Attributes(path.MatchRoot("token_wo"))),
		}},
	}
}

func (functionResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	planmodifier.MarkComputedUnknown(ctx, req, resp)
}

func (r functionResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics.Append(r.deploy(ctx, req.Config, req.Plan, &resp.State)...)
}

func (r functionResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics.Append(r.deploy(ctx, req.Config, req.Plan, &resp.State)...)
}

func (r functionResource) deploy(ctx context.Context, config tfsdk.Config, plan tfsdk.Plan, state *tfsdk.State) diag.Diagnostics {
	var model functionModel
	var token types.String
	diags := planmodifier.FillDigests(ctx, config, &plan)
	diags.Append(plan.Get(ctx, &model)...)
	diags.Append(config.GetAttribute(ctx, path.Root("token_wo"), &token)...)
	if diags.HasError() {
		return diags
	}
	function, err := r.api.putFunction(model.Name.ValueString(),
		record{Layer: model.Layer.ValueString(), Config: model.Config.ValueString(), Token: token.ValueString()})
	if err != nil {
		return failed("Cannot deploy the function", err)
	}
	model.Version = types.Int64Value(function.Version)
	return state.Set(ctx, model)
}

func (r functionResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var model functionModel
	resp.Diagnostics.Append(req.State.Get(ctx, &model)...)
	function, err := r.api.get("function", model.Name.ValueString())
	if errors.Is(err, fs.ErrNotExist) {
		resp.State.RemoveResource(ctx)
		return
	}
	if resp.Diagnostics.Append(failed("Cannot read the function", err)...); resp.Diagnostics.HasError() {
		return
	}
	model.Layer, model.Config = types.StringValue(function.Layer), types.StringValue(function.Config)
	model.Version = types.Int64Value(function.Version)
	resp.Diagnostics.Append(resp.State.Set(ctx, model)...)
	planmodifier.RefreshDigests(ctx, req, resp)
}

func (r functionResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var name string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("name"), &name)...)
	resp.Diagnostics.Append(failed("Cannot delete the function", r.api.remove("function", name))...)
}
