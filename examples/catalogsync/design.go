package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
)

// A design is built from several catalog objects at once, which the API embeds at each
// write. A rack type names logical devices and tags, and a template names rack types.

// One flag serves all that a design follows.
var staleFlag = catalogsync.StaleWhen(path.Root("stale"))

func rackTypeAttributes() map[string]schema.Attribute {
	leaf := map[string]schema.Attribute{
		"logical_device_id": schema.StringAttribute{
			Required:   true,
			Validators: []validator.String{catalogsync.Follows("logical_device", staleFlag)},
		},
		"tag_ids": schema.SetAttribute{
			Optional:    true,
			ElementType: types.StringType,
			Validators:  []validator.Set{catalogsync.Follows("tag", staleFlag)},
		},
	}
	return map[string]schema.Attribute{
		"id":    publishedID(catalogsync.Publishes("rack_type")),
		"stale": schema.BoolAttribute{Computed: true},
		"leaf_switches": schema.MapNestedAttribute{
			Required:     true,
			NestedObject: schema.NestedAttributeObject{Attributes: leaf},
		},
	}
}

type rackTypeModel struct {
	ID           string     `tfsdk:"id"`
	Stale        types.Bool `tfsdk:"stale"`
	LeafSwitches map[string]struct {
		LogicalDeviceID string   `tfsdk:"logical_device_id"`
		TagIDs          []string `tfsdk:"tag_ids"`
	} `tfsdk:"leaf_switches"`
}

func (m rackTypeModel) parts() (self ref, parts []ref) {
	for _, leaf := range m.LeafSwitches {
		parts = append(parts, ref{"logical_device", leaf.LogicalDeviceID})
		for _, id := range leaf.TagIDs {
			parts = append(parts, ref{"tag", id})
		}
	}
	return ref{"rack_type", m.ID}, parts
}

func templateAttributes() map[string]schema.Attribute {
	return map[string]schema.Attribute{
		"id":    publishedID(catalogsync.Publishes("template")),
		"stale": schema.BoolAttribute{Computed: true},
		"rack_counts": schema.MapAttribute{
			Description: "How many racks there are of each rack type, by its id.",
			Required:    true,
			ElementType: types.Int64Type,
			Validators:  []validator.Map{catalogsync.Follows("rack_type", staleFlag)},
		},
	}
}

type templateModel struct {
	ID         string           `tfsdk:"id"`
	Stale      types.Bool       `tfsdk:"stale"`
	RackCounts map[string]int64 `tfsdk:"rack_counts"`
}

func (m templateModel) parts() (self ref, parts []ref) {
	for id := range m.RackCounts {
		parts = append(parts, ref{"rack_type", id})
	}
	return ref{"template", m.ID}, parts
}

// designResource is a rack type or a template, with the model M.
type designResource[M interface{ parts() (ref, []ref) }] struct {
	api        client
	kind       string
	attributes map[string]schema.Attribute
}

func (r designResource[M]) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_" + r.kind
}

func (r designResource[M]) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = r.attributes
}

func (r designResource[M]) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	r.build(ctx, req.Plan, &resp.State, &resp.Diagnostics)
}

// Update is the same for an edit and for a sync.
func (r designResource[M]) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	r.build(ctx, req.Plan, &resp.State, &resp.Diagnostics)
}

func (r designResource[M]) build(ctx context.Context, plan tfsdk.Plan, state *tfsdk.State, diags *diag.Diagnostics) {
	var m M
	if diags.Append(plan.Get(ctx, &m)...); diags.HasError() || failed(diags, r.api.Build(m.parts())) {
		return
	}
	diags.Append(state.Set(ctx, m)...)
}

func (r designResource[M]) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var m M
	if resp.Diagnostics.Append(req.State.Get(ctx, &m)...); resp.Diagnostics.HasError() {
		return
	}
	outdated, err := r.api.Outdated(m.parts())
	if notFound(err) {
		resp.State.RemoveResource(ctx)
	} else if !failed(&resp.Diagnostics, err) {
		resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("stale"), outdated)...)
	}
}

func (r designResource[M]) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var m M
	if resp.Diagnostics.Append(req.State.Get(ctx, &m)...); !resp.Diagnostics.HasError() {
		self, _ := m.parts()
		failed(&resp.Diagnostics, r.api.DeleteItem(self))
	}
}
