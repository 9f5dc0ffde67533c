package soak

import (
	"context"
	"errors"
	"net/http"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/siblings"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/tristate"
)

// teamsResource has rules and a tristate inside its nodes.
type teamsResource struct{ siblings.Resource[team] }

func newTeamsResource() teamsResource {
	return teamsResource{siblings.Resource[team]{
		Attribute: "teams", Refs: []string{"parent"}, Name: "name", Replace: keys(teamImmutables),
		API: func(context.Context, tfsdk.State) (siblings.API[team], diag.Diagnostics) { return teamsClient{}, nil },
	}}
}

func (teamsResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "fake_teams"
}

func (teamsResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = teamsSchema
}

type team struct {
	ID       types.String  `tfsdk:"id" json:"-"`
	Parent   types.String  `tfsdk:"parent" json:"-"`
	Revision types.Int64   `tfsdk:"revision" json:"-"`
	Name     string        `tfsdk:"name" json:"name"`
	Kind     string        `tfsdk:"kind" json:"kind"`
	Timeout  *string       `tfsdk:"timeout" json:"timeout"`
	Note     *string       `tfsdk:"note" json:"note"`
	Tier     *string       `tfsdk:"tier" json:"tier"`
	Visible  tristate.Bool `tfsdk:"visible" json:"visible,omitzero"`
	Members  []string      `tfsdk:"members" json:"members"`
	Sites    []string      `tfsdk:"sites" json:"sites"`
}

type remoteTeam struct {
	team
	RemoteID       string `json:"id"`
	ParentID       string `json:"parent,omitempty"`
	RemoteRevision int64  `json:"revision"`
}

func (r remoteTeam) model(parent types.String) team {
	r.ID, r.Parent, r.Revision = types.StringValue(r.RemoteID), parent, types.Int64Value(r.RemoteRevision)
	return r.team
}

func stringOf(v any) types.String { return types.StringValue(v.(string)) }

type teamsClient struct{}

func (teamsClient) write(ctx context.Context, method, id string, planned team, refs map[string]team) (team, error) {
	var out remoteTeam
	sent := remoteTeam{team: planned, ParentID: refs[planned.Parent.ValueString()].ID.ValueString()}
	err := fakeapi.Call(ctx, method, "/teams/"+id, sent, &out)
	return out.model(planned.Parent), err
}

// Create looks the name up after an error, since only the answer may have been lost.
func (c teamsClient) Create(ctx context.Context, _ string, planned team, refs map[string]team) (team, error) {
	made, err := c.write(ctx, http.MethodPost, planned.Name, planned, refs)
	if err == nil {
		return made, nil
	}
	var all []remoteTeam
	err = errors.Join(err, fakeapi.Call(ctx, http.MethodGet, "/teams", nil, &all))
	for _, found := range all {
		if found.Name == planned.Name {
			siblings.Record(ctx, found.model(planned.Parent))
		}
	}
	return made, err
}

func (c teamsClient) Update(ctx context.Context, _ string, prior, planned team, refs map[string]team) (team, error) {
	return c.write(ctx, http.MethodPut, prior.ID.ValueString(), planned, refs)
}

func (teamsClient) Read(ctx context.Context, _ string, prior team, keyOf func(string) types.String) (team, error) {
	var out remoteTeam
	err := fakeapi.Call(ctx, http.MethodGet, "/teams/"+prior.ID.ValueString(), nil, &out)
	if errors.Is(err, fakeapi.ErrNotFound) {
		err = siblings.ErrNotFound
	}
	return out.model(keyOf(out.ParentID)), err
}

func (teamsClient) Delete(ctx context.Context, _ string, prior team) error {
	return unlessGone(fakeapi.Call(ctx, http.MethodDelete, "/teams/"+prior.ID.ValueString(), nil, nil))
}
