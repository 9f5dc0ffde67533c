package main

import (
	"context"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

type databaseResource struct {
	api client
}

type databaseModel struct {
	ID       types.String `tfsdk:"id"`
	Name     types.String `tfsdk:"name"`
	Note     types.String `tfsdk:"note"`
	Password types.String `tfsdk:"password"`
	SizeGB   types.Int64  `tfsdk:"initial_size_gb"`
	Backup   types.Object `tfsdk:"backup"`
	Endpoint types.String `tfsdk:"endpoint"`
}

func (databaseResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_database"
}

func (databaseResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"name": schema.StringAttribute{Required: true},
		"note": schema.StringAttribute{Optional: true},
		"id": schema.StringAttribute{
			Computed:   true,
			Validators: []validator.String{computed.Stable()},
		},
		"endpoint": schema.StringAttribute{
			Computed:   true,
			Validators: []validator.String{computed.ChangesWith(path.MatchRoot("name"))},
		},
		"backup": schema.SingleNestedAttribute{
			Optional:   true,
			Computed:   true,
			Validators: []validator.Object{computed.KeepWhenUnset()},
			Attributes: map[string]schema.Attribute{"schedule": schema.StringAttribute{Required: true}},
		},
		"password": schema.StringAttribute{
			Required:   true,
			Sensitive:  true,
			Validators: []validator.String{semequal.NotReturned()},
		},
		"initial_size_gb": schema.Int64Attribute{
			Required:   true,
			Validators: []validator.Int64{semequal.CreateOnly()},
		},
	}}
}

func (databaseResource) ConfigValidators(context.Context) []resource.ConfigValidator {
	return []resource.ConfigValidator{computed.ReadAfterWrite(2 * time.Minute)}
}

func (m databaseModel) request(ctx context.Context) (database, diag.Diagnostics) {
	db := database{
		Name: m.Name.ValueString(), Note: m.Note.ValueStringPointer(),
		Password: m.Password.ValueStringPointer(), SizeGB: m.SizeGB.ValueInt64(),
	}
	if m.Backup.IsNull() || m.Backup.IsUnknown() {
		return db, nil
	}
	db.Backup = new(backup)
	return db, m.Backup.As(ctx, db.Backup, basetypes.ObjectAsOptions{})
}

func (r databaseResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan databaseModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	db, diags := plan.request(ctx)
	if resp.Diagnostics.Append(diags...); resp.Diagnostics.HasError() {
		return
	}
	id, err := r.api.create(db)
	if err != nil {
		resp.Diagnostics.AddError("Unable to Create Database", err.Error())
		return
	}
	// Read needs only the id. It fills in the endpoint and the backup, which are still unknown.
	plan.ID = types.StringValue(id)
	resp.Diagnostics.Append(resp.State.Set(ctx, plan)...)
}

// Read stores the answer as it is. The rules keep the password and the initial size.
func (r databaseResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var id types.String
	if resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("id"), &id)...); resp.Diagnostics.HasError() {
		return
	}
	db, err := r.api.get(id.ValueString())
	if notFound(err) {
		resp.State.RemoveResource(ctx)
		return
	}
	if err != nil {
		resp.Diagnostics.AddError("Unable to Read Database", err.Error())
		return
	}
	schedule, diags := types.ObjectValueFrom(ctx, map[string]attr.Type{"schedule": types.StringType}, db.Backup)
	resp.Diagnostics.Append(diags...)
	resp.Diagnostics.Append(resp.State.Set(ctx, databaseModel{
		ID: id, Name: types.StringValue(db.Name), Note: types.StringPointerValue(db.Note),
		Password: types.StringPointerValue(db.Password), SizeGB: types.Int64Value(db.SizeGB),
		Backup: schedule, Endpoint: types.StringValue(db.Endpoint),
	})...)
}

func (r databaseResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plan databaseModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	db, diags := plan.request(ctx)
	if resp.Diagnostics.Append(diags...); resp.Diagnostics.HasError() {
		return
	}
	if err := r.api.update(plan.ID.ValueString(), db); err != nil {
		resp.Diagnostics.AddError("Unable to Update Database", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, plan)...)
}

func (r databaseResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var id types.String
	if resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("id"), &id)...); resp.Diagnostics.HasError() {
		return
	}
	if err := r.api.delete(id.ValueString()); err != nil && !notFound(err) {
		resp.Diagnostics.AddError("Unable to Delete Database", err.Error())
	}
}

func (databaseResource) ImportState(
	ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse,
) {
	resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)
}
