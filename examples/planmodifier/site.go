package main

import (
	"context"
	"errors"
	"io"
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

// siteResource uploads a directory, and does so again whenever a file in it is edited, added or removed.
type siteResource struct{ api store }

type siteModel struct {
	Name         types.String `tfsdk:"name"`
	Source       types.String `tfsdk:"source"`
	Exclude      []string     `tfsdk:"exclude"`
	SourceDigest types.String `tfsdk:"source_digest"`
	Version      types.Int64  `tfsdk:"version"`
}

func (siteResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_site"
}

func (siteResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	replace := []planmodifier.String{stringplanmodifier.RequiresReplace()}
	resp.Schema.Attributes = map[string]schema.Attribute{
		"name":    schema.StringAttribute{Required: true, PlanModifiers: replace},
		"version": schema.Int64Attribute{Computed: true},

		"source":  schema.StringAttribute{Required: true},
		"exclude": schema.ListAttribute{Optional: true, ElementType: types.StringType},
		"source_digest": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{
			planmodifier.UpdateTriggeredBy(
				planmodifier.Directory(path.MatchRoot("source")).
					Excluding(".git").
					ExcludingFrom(path.MatchRoot("exclude")),
			),
		}},
	}
}

func (siteResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	planmodifier.MarkComputedUnknown(ctx, req, resp)
}

func (r siteResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics.Append(r.publish(ctx, req.Plan, &resp.State)...)
}

func (r siteResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics.Append(r.publish(ctx, req.Plan, &resp.State)...)
}

// publish sends the pages only once all of them have proved to be those of the plan.
func (r siteResource) publish(ctx context.Context, plan tfsdk.Plan, state *tfsdk.State) diag.Diagnostics {
	var model siteModel
	if diags := plan.Get(ctx, &model); diags.HasError() {
		return diags
	}
	pages := map[string]string{}
	exclude := append([]string{".git"}, model.Exclude...)
	err := planmodifier.WalkDirectory(ctx, model.Source.ValueString(), model.SourceDigest, exclude,
		func(name string, file fs.File) error {
			content, err := io.ReadAll(file)
			pages[name] = string(content)
			return err
		})
	if err != nil {
		return failed("Cannot read the site's source", err)
	}
	site, err := r.api.put("site", model.Name.ValueString(), record{Pages: pages})
	if err != nil {
		return failed("Cannot publish the site", err)
	}
	model.Version = types.Int64Value(site.Version)
	return state.Set(ctx, model)
}

func (r siteResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var model siteModel
	resp.Diagnostics.Append(req.State.Get(ctx, &model)...)
	if _, err := r.api.get("site", model.Name.ValueString()); errors.Is(err, fs.ErrNotExist) {
		resp.State.RemoveResource(ctx)
	} else {
		resp.Diagnostics.Append(failed("Cannot read the site", err)...)
	}
}

func (r siteResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var model siteModel
	resp.Diagnostics.Append(req.State.Get(ctx, &model)...)
	resp.Diagnostics.Append(failed("Cannot delete the site", r.api.remove("site", model.Name.ValueString()))...)
}
