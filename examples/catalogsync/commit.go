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

// commitResource deploys a blueprint.
type commitResource struct {
	api client
}

type commitModel struct {
	BlueprintID string     `tfsdk:"blueprint_id"`
	Uncommitted types.Bool `tfsdk:"uncommitted"`
}

func (commitResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_commit"
}

func (commitResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"blueprint_id": schema.StringAttribute{
			Required: true,
			Validators: []validator.String{catalogsync.Follows("blueprint",
				catalogsync.StaleWhen(path.Root("uncommitted")))},
		},
		"uncommitted": schema.BoolAttribute{Computed: true},
	}
}

func (r commitResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	r.commit(ctx, req.Plan, &resp.State, &resp.Diagnostics)
}

func (r commitResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	r.commit(ctx, req.Plan, &resp.State, &resp.Diagnostics)
}

func (r commitResource) commit(ctx context.Context, plan tfsdk.Plan, state *tfsdk.State, diags *diag.Diagnostics) {
	var m commitModel
	if diags.Append(plan.Get(ctx, &m)...); diags.HasError() || failed(diags, r.api.Commit(m.BlueprintID)) {
		return
	}
	diags.Append(state.Set(ctx, m)...)
}

func (r commitResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var m commitModel
	if resp.Diagnostics.Append(req.State.Get(ctx, &m)...); resp.Diagnostics.HasError() {
		return
	}
	if dirty, err := r.api.Uncommitted(m.BlueprintID); !failed(&resp.Diagnostics, err) {
		m.Uncommitted = types.BoolValue(dirty)
		resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
	}
}

// Delete does nothing, since a commit cannot be taken back.
func (commitResource) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}
