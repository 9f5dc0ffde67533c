package tristates

import (
	"context"
	"net/http"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/tristate"
)

// panel is the resource "fake_<kind>".
type panel struct {
	kind         string
	updateMethod string
	afterUpdate  func(resource.UpdateRequest, *resource.UpdateResponse) tristate.Learner
}

var panels = []resource.Resource{
	panel{"put", http.MethodPut, tristate.AfterPut},
	panel{"merge", http.MethodPatch, tristate.AfterTrustedPatch},
	panel{"wary", http.MethodPatch, tristate.AfterPatch},
	panel{"keeps", http.MethodPatch, tristate.AfterPatch},
}

func (p panel) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "fake_" + p.kind
}

func (panel) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = panelSchema()
}

func (p panel) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan model
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if body, err := putBody(plan); !provider.Report(&resp.Diagnostics, err) {
		p.exchange(ctx, http.MethodPut, body, plan, tristate.AfterCreate(req, resp), &resp.State, &resp.Diagnostics)
	}
}

func (p panel) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var state model
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	p.exchange(ctx, http.MethodGet, nil, state, tristate.AfterRead(req, resp), &resp.State, &resp.Diagnostics)
}

func (p panel) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var state, plan model
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if body, err := p.updateBody(state, plan); !provider.Report(&resp.Diagnostics, err) {
		p.exchange(ctx, p.updateMethod, body, plan, p.afterUpdate(req, resp), &resp.State, &resp.Diagnostics)
	}
	tristate.CheckUnset(ctx, req, resp)
}

func (p panel) updateBody(state, plan model) (any, error) {
	if p.updateMethod == http.MethodPatch {
		return patchBody(state, plan)
	}
	return putBody(plan)
}

func (p panel) exchange(
	ctx context.Context, method string, body any, m model, learner tristate.Learner, state *tfsdk.State,
	diags *diag.Diagnostics,
) {
	var got wire
	if diags.HasError() ||
		provider.Report(diags, fakeapi.Call(ctx, method, panelPath(p.kind, m.Name.ValueString()), body, &got)) {
		return
	}
	provider.Report(diags, m.read(ctx, learner, &got))
	diags.Append(state.Set(ctx, m)...)
}

func (p panel) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var name string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("name"), &name)...)
	provider.Report(&resp.Diagnostics, fakeapi.Call(ctx, http.MethodDelete, panelPath(p.kind, name), nil, nil))
}

func (panel) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("name"), req, resp)
}

func (panel) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	return map[int64]resource.StateUpgrader{0: words.StateUpgrader()}
}
