package main

import (
	"context"
	"crypto/sha256"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
)

// copyResource is a property set imported into a blueprint.
type copyResource struct {
	api client
}

type copyModel struct {
	BlueprintID string       `tfsdk:"blueprint_id"`
	CatalogID   string       `tfsdk:"catalog_id"`
	Sync        types.Bool   `tfsdk:"sync_with_catalog"`
	Stale       types.Bool   `tfsdk:"stale"`
	Data        types.String `tfsdk:"data"`
}

func (copyResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_blueprint_property_set"
}

func (copyResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	// This API knows a copy by both ids. The item's id is never unknown, so
	// RequiresReplace is safe on it.
	replace := []planmodifier.String{stringplanmodifier.RequiresReplace()}
	resp.Schema.Attributes = map[string]schema.Attribute{
		// The provider publishes this, as it does every blueprint_id.
		"blueprint_id": schema.StringAttribute{Required: true, PlanModifiers: replace},
		"catalog_id": schema.StringAttribute{
			Required:      true,
			PlanModifiers: replace,
			Validators: []validator.String{catalogsync.Follows("property_set",
				catalogsync.When(path.Root("sync_with_catalog")),
				catalogsync.StaleWhen(path.Root("stale")))},
		},
		"sync_with_catalog": schema.BoolAttribute{Optional: true},
		"stale":             schema.BoolAttribute{Computed: true},
		"data":              schema.StringAttribute{Computed: true},
	}
}

func (r copyResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var m copyModel
	if resp.Diagnostics.Append(req.Plan.Get(ctx, &m)...); resp.Diagnostics.HasError() {
		return
	}
	data, err := r.api.Import(m.BlueprintID, m.CatalogID)
	if failed(&resp.Diagnostics, err) {
		return
	}
	m.Data = types.StringValue(data)
	resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
}

func (r copyResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var m copyModel
	if resp.Diagnostics.Append(req.State.Get(ctx, &m)...); resp.Diagnostics.HasError() {
		return
	}
	data, err := r.api.Copy(m.BlueprintID, m.CatalogID)
	if notFound(err) {
		resp.State.RemoveResource(ctx)
		return
	}
	if failed(&resp.Diagnostics, err) {
		return
	}
	stale, err := r.stale(m.CatalogID, data)
	if failed(&resp.Diagnostics, err) {
		return
	}
	m.Data, m.Stale = types.StringValue(data), types.BoolValue(stale)
	resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
}

// stale compares what the API holds on both sides, since it has no flag of its own.
func (r copyResource) stale(catalogID, copied string) (bool, error) {
	digest, err := r.api.ItemDigest(catalogID)
	if notFound(err) {
		return false, nil // There is nothing left to import.
	}
	return digest != sha256.Sum256([]byte(copied)), err
}

func (r copyResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var m copyModel
	if resp.Diagnostics.Append(req.Plan.Get(ctx, &m)...); resp.Diagnostics.HasError() {
		return
	}
	fetch := r.api.Copy
	if m.Sync.ValueBool() {
		fetch = r.api.Import
	}
	data, err := fetch(m.BlueprintID, m.CatalogID)
	if failed(&resp.Diagnostics, err) {
		return
	}
	m.Data = types.StringValue(data)
	resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
}

func (r copyResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var m copyModel
	if resp.Diagnostics.Append(req.State.Get(ctx, &m)...); !resp.Diagnostics.HasError() {
		failed(&resp.Diagnostics, r.api.DeleteCopy(m.BlueprintID, m.CatalogID))
	}
}
