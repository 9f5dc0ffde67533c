package main

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/siblings"
)

type team struct {
	ID     types.String `tfsdk:"id"`
	Name   types.String `tfsdk:"name"`
	Parent types.String `tfsdk:"parent"`
}

type teamsResource struct {
	siblings.Resource[team]
	client *client
}

func newTeamsResource() resource.Resource {
	r := &teamsResource{}
	r.Resource = siblings.Resource[team]{
		Attribute: "teams",
		Refs:      []string{"parent"},
		Name:      "name",
		API: func(context.Context, tfsdk.State) (siblings.API[team], diag.Diagnostics) {
			return teamsAPI{r.client}, nil
		},
	}
	return r
}

func (r *teamsResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_teams"
}

func (r *teamsResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"teams": schema.MapNestedAttribute{
			Required: true,
			NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
				"id":     schema.StringAttribute{Computed: true},
				"name":   schema.StringAttribute{Required: true},
				"parent": schema.StringAttribute{Optional: true, Description: "The key of another team in this map."},
			}},
		},
	}}
}

func (r *teamsResource) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	r.client, _ = req.ProviderData.(*client)
}

// ImportState takes every team, with its name as its key.
func (r *teamsResource) ImportState(
	ctx context.Context, _ resource.ImportStateRequest, resp *resource.ImportStateResponse,
) {
	ids, err := r.client.idsByName()
	if err != nil {
		resp.Diagnostics.AddError("Cannot list teams", err.Error())
		return
	}
	r.Import(ctx, ids, resp)
}

type teamsAPI struct{ client *client }

func (a teamsAPI) Create(_ context.Context, _ string, planned team, refs map[string]team) (team, error) {
	id, err := a.client.create(request(planned, refs))
	planned.ID = types.StringValue(id)
	return planned, err
}

func (a teamsAPI) Update(_ context.Context, _ string, prior, planned team, refs map[string]team) (team, error) {
	return planned, a.client.update(prior.ID.ValueString(), request(planned, refs))
}

func (a teamsAPI) Delete(_ context.Context, _ string, prior team) error {
	return a.client.delete(prior.ID.ValueString())
}

func (a teamsAPI) Read(_ context.Context, _ string, prior team, keyOf func(id string) types.String) (team, error) {
	got, err := a.client.get(prior.ID.ValueString())
	if errors.Is(err, errNoSuchTeam) {
		return team{}, siblings.ErrNotFound
	}
	return team{ID: prior.ID, Name: types.StringValue(got.Name), Parent: keyOf(got.ParentID)}, err
}

func request(planned team, refs map[string]team) remoteTeam {
	parent := refs[planned.Parent.ValueString()] // zero if there is none
	return remoteTeam{Name: planned.Name.ValueString(), ParentID: parent.ID.ValueString()}
}
