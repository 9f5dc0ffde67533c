package main

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"

	"github.com/hashicorp/terraform-plugin-framework-jsontypes/jsontypes"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// userResource sends its plan and stores the API's answer. It knows nothing of the declarations.
type userResource struct {
	api client
}

func (userResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_user"
}

func (userResource) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = UserResourceSchema(ctx)
}

func (r userResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics.Append(r.write(ctx, req.Plan, &resp.State)...)
}

func (r userResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics.Append(r.write(ctx, req.Plan, &resp.State)...)
}

func (r userResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var id string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("id"), &id)...)
	switch user, err := r.api.get(id); {
	case errors.Is(err, fs.ErrNotExist):
		resp.State.RemoveResource(ctx)
	case err != nil:
		resp.Diagnostics.AddError("Cannot Read the User", err.Error())
	default:
		resp.Diagnostics.Append(store(ctx, user, &resp.State)...)
	}
}

func (r userResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var id string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("id"), &id)...)
	if err := r.api.delete(id); err != nil && !errors.Is(err, fs.ErrNotExist) {
		resp.Diagnostics.AddError("Cannot Delete the User", err.Error())
	}
}

func (r userResource) write(ctx context.Context, plan tfsdk.Plan, state *tfsdk.State) diag.Diagnostics {
	var model UserModel
	diags := plan.Get(ctx, &model)
	if diags.HasError() {
		return diags
	}
	user := apiUser{Email: model.Email.ValueString(), Password: model.Password.ValueString()}
	diags.Append(model.Profile.Unmarshal(&user.Profile)...)
	diags.Append(model.Groups.ElementsAs(ctx, &user.Groups, false)...)
	if diags.Append(model.Aliases.ElementsAs(ctx, &user.Aliases, false)...); diags.HasError() {
		return diags
	}
	user, err := r.api.put(user)
	if err != nil {
		diags.AddError("Cannot Write the User", err.Error())
		return diags
	}
	return append(diags, store(ctx, user, state)...)
}

func store(ctx context.Context, user apiUser, state *tfsdk.State) diag.Diagnostics {
	profile, _ := json.Marshal(user.Profile) // It came from JSON.
	groups, diags := types.SetValueFrom(ctx, types.StringType, user.Groups)
	aliases, more := types.ListValueFrom(ctx, types.StringType, user.Aliases)
	diags.Append(more...)
	diags.Append(state.Set(ctx, UserModel{
		Id: types.StringValue(user.ID), Email: types.StringValue(user.Email), Password: types.StringValue(user.Password),
		Profile: jsontypes.NewNormalizedValue(string(profile)), Groups: groups, Aliases: aliases,
	})...)
	return diags
}
