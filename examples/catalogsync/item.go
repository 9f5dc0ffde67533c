package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
)

// itemResource is a property set, logical device or tag in the catalog. Only its schema
// knows of syncing.
type itemResource struct {
	api  client
	kind string
}

type itemModel struct {
	ID   string `tfsdk:"id"`
	Data string `tfsdk:"data"`
}

func (r itemResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_" + r.kind
}

func (r itemResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"id":   publishedID(catalogsync.Publishes(r.kind, path.MatchRoot("data"))),
		"data": schema.StringAttribute{Required: true},
	}
}

func publishedID(publishes catalogsync.Declaration) schema.Attribute {
	return schema.StringAttribute{
		Required:      true,
		PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
		Validators:    []validator.String{publishes},
	}
}

func (r itemResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	r.put(ctx, req.Plan, &resp.State, &resp.Diagnostics)
}

func (r itemResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	r.put(ctx, req.Plan, &resp.State, &resp.Diagnostics)
}

func (r itemResource) put(ctx context.Context, plan tfsdk.Plan, state *tfsdk.State, diags *diag.Diagnostics) {
	var m itemModel
	if diags.Append(plan.Get(ctx, &m)...); diags.HasError() || failed(diags, r.api.PutItem(ref{r.kind, m.ID}, m.Data)) {
		return
	}
	diags.Append(state.Set(ctx, m)...)
}

func (r itemResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var m itemModel
	if resp.Diagnostics.Append(req.State.Get(ctx, &m)...); resp.Diagnostics.HasError() {
		return
	}
	data, err := r.api.Item(ref{r.kind, m.ID})
	if notFound(err) {
		resp.State.RemoveResource(ctx)
	} else if !failed(&resp.Diagnostics, err) {
		resp.Diagnostics.Append(resp.State.Set(ctx, itemModel{m.ID, data})...)
	}
}

func (r itemResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var m itemModel
	if resp.Diagnostics.Append(req.State.Get(ctx, &m)...); !resp.Diagnostics.HasError() {
		failed(&resp.Diagnostics, r.api.DeleteItem(ref{r.kind, m.ID}))
	}
}
