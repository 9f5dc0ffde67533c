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

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

// layerResource uploads a file, and does so again whenever it differs from what the API holds.
type layerResource struct{ api store }

type layerModel struct {
	Name         types.String `tfsdk:"name"`
	Source       types.String `tfsdk:"source"`
	SourceDigest types.String `tfsdk:"source_digest"`
	Version      types.Int64  `tfsdk:"version"`
}

func (layerResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_layer"
}

const sourceDigestDescription = "A digest of the source file. If an apply reports an inconsistent final plan " +
	"for this attribute, the file changed after the plan was made: plan and apply again."

func (layerResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"name":    schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}},
		"version": schema.Int64Attribute{Computed: true},

		"source": schema.StringAttribute{Required: true},
		"source_digest": schema.StringAttribute{Computed: true, Description: sourceDigestDescription, PlanModifiers: []planmodifier.String{
			planmodifier.UpdateTriggeredBy(planmodifier.File(path.MatchRoot("source"))),
		}},
	}
}

func (layerResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	planmodifier.MarkComputedUnknown(ctx, req, resp)
}

func (r layerResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics.Append(r.upload(ctx, req.Plan, &resp.State)...)
}

func (r layerResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var planned, stored layerModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &planned)...)
	resp.Diagnostics.Append(req.State.Get(ctx, &stored)...)
	if planned.SourceDigest.Equal(stored.SourceDigest) {
		// Only the file's name is new, as after an import.
		planned.Version = stored.Version
		resp.Diagnostics.Append(resp.State.Set(ctx, planned)...)
		return
	}
	resp.Diagnostics.Append(r.upload(ctx, req.Plan, &resp.State)...)
}

// upload sets state only on success, so the next apply retries a failure.
func (r layerResource) upload(ctx context.Context, plan tfsdk.Plan, state *tfsdk.State) diag.Diagnostics {
	var model layerModel
	if diags := plan.Get(ctx, &model); diags.HasError() {
		return diags
	}
	file, err := planmodifier.OpenFile(model.Source.ValueString(), model.SourceDigest)
	if err != nil {
		return failed("Cannot open the layer's source", err)
	}
	defer file.Close()
	layer, err := r.api.putLayer(model.Name.ValueString(), file)
	if err != nil {
		return failed("Cannot upload the layer", err)
	}
	model.Version = types.Int64Value(layer.Version)
	return state.Set(ctx, model)
}

func (r layerResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var name string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("name"), &name)...)
	switch layer, err := r.api.get("layer", name); {
	case errors.Is(err, fs.ErrNotExist):
		resp.State.RemoveResource(ctx)
	case err != nil:
		resp.Diagnostics.Append(failed("Cannot read the layer", err)...)
	default:
		resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("version"), layer.Version)...)
		planmodifier.RefreshChecksum(ctx, req, resp, path.Root("source_digest"), layer.checksum())
	}
}

func (layerResource) ImportState(
	ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse,
) {
	resource.ImportStatePassthroughID(ctx, path.Root("name"), req, resp)
}

func (r layerResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var name string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("name"), &name)...)
	resp.Diagnostics.Append(failed("Cannot delete the layer", r.api.remove("layer", name))...)
}

func failed(summary string, err error) (diags diag.Diagnostics) {
	if err != nil {
		diags.AddError(summary, err.Error())
	}
	return diags
}
