package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// bucketResource has no ModifyPlan, and never looks at the provider's settings.
type bucketResource struct {
	api client
}

type bucketModel struct {
	Name         types.String `tfsdk:"name"`
	Region       types.String `tfsdk:"region"`
	Project      types.String `tfsdk:"project"`
	Labels       types.Map    `tfsdk:"labels"`
	LabelsAll    types.Map    `tfsdk:"labels_all"`
	Host         types.String `tfsdk:"host"`
	StorageClass types.String `tfsdk:"storage_class"`
}

func (bucketResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_bucket"
}

func (bucketResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	replaces := []planmodifier.String{stringplanmodifier.RequiresReplace()}
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"name":   schema.StringAttribute{Required: true, PlanModifiers: replaces},
		"region": schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: replaces},
		"project": schema.StringAttribute{Optional: true, Computed: true, Validators: []validator.String{
			computed.FromProviderData(func(s *settings) types.String { return s.project }),
		}},
		"labels": schema.MapAttribute{Optional: true, ElementType: types.StringType},
		"labels_all": schema.MapAttribute{Computed: true, ElementType: types.StringType, Validators: []validator.Map{
			computed.Merged(computed.FromProvider("default_labels"), path.MatchRoot("labels")),
			semequal.ServerAddsKeys("cloud:*"),
		}},
		"host": schema.StringAttribute{Computed: true, Validators: []validator.String{
			computed.From(host, path.MatchRoot("name"), path.MatchRoot("region")),
		}},
		"storage_class": schema.StringAttribute{Optional: true, Computed: true, Validators: []validator.String{
			computed.ResetOnRemoval(),
		}},
	}}
}

func host(_ context.Context, sources []attr.Value) (types.String, diag.Diagnostics) {
	name, region := sources[0].(types.String), sources[1].(types.String)
	return types.StringValue(name.ValueString() + "." + region.ValueString() + ".example.com"), nil
}

// write sends the plan. Of the two maps it sends only labels_all.
func (r bucketResource) write(ctx context.Context, plan tfsdk.Plan, state *tfsdk.State) diag.Diagnostics {
	var m bucketModel
	diags := plan.Get(ctx, &m)
	b := bucket{
		Name: m.Name.ValueString(), Region: m.Region.ValueString(), Project: m.Project.ValueString(),
		StorageClass: m.StorageClass.ValueString(), // It is unknown, and so empty, when the API is to choose.
	}
	if diags.Append(m.LabelsAll.ElementsAs(ctx, &b.Labels, false)...); diags.HasError() {
		return diags
	}
	b, err := r.api.put(b)
	if err != nil {
		diags.AddError("Unable to Write Bucket", err.Error())
		return diags
	}
	return m.store(ctx, b, state)
}

// store saves the API's answer, and leaves labels and host as they are.
func (m bucketModel) store(ctx context.Context, b bucket, state *tfsdk.State) (diags diag.Diagnostics) {
	m.Region, m.Project = types.StringValue(b.Region), types.StringValue(b.Project)
	m.StorageClass = types.StringValue(b.StorageClass)
	m.LabelsAll, diags = types.MapValueFrom(ctx, types.StringType, b.Labels)
	return append(diags, state.Set(ctx, m)...)
}

func (r bucketResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics.Append(r.write(ctx, req.Plan, &resp.State)...)
}

func (r bucketResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics.Append(r.write(ctx, req.Plan, &resp.State)...)
}

// Read finds the region in state. After an import, that is the provider's.
func (r bucketResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var m bucketModel
	if resp.Diagnostics.Append(req.State.Get(ctx, &m)...); resp.Diagnostics.HasError() {
		return
	}
	switch b, err := r.api.get(m.Region.ValueString(), m.Name.ValueString()); {
	case notFound(err):
		resp.State.RemoveResource(ctx)
	case err != nil:
		resp.Diagnostics.AddError("Unable to Read Bucket", err.Error())
	default:
		resp.Diagnostics.Append(m.store(ctx, b, &resp.State)...)
	}
}

func (r bucketResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var m bucketModel
	if resp.Diagnostics.Append(req.State.Get(ctx, &m)...); resp.Diagnostics.HasError() {
		return
	}
	if err := r.api.delete(m.Region.ValueString(), m.Name.ValueString()); err != nil && !notFound(err) {
		resp.Diagnostics.AddError("Unable to Delete Bucket", err.Error())
	}
}

func (bucketResource) ImportState(
	ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse,
) {
	resource.ImportStatePassthroughID(ctx, path.Root("name"), req, resp)
}
