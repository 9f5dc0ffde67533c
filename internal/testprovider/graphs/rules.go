package graphs

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/siblings"
)

// rules is the resource fake_rules, written by hand on a Graph with only the
// required fields.
type rules struct{}

var (
	rulesPath = path.Root("rules")
	rulesAPI  = client[rule]{"rules"}
	ruleGraph = siblings.Graph[rule]{
		Refs: func(r rule) []string { return []string{r.After.ValueString()} },
		Changed: func(prior, planned rule) bool {
			return !prior.Name.Equal(planned.Name) || !prior.Note.Equal(planned.Note) ||
				!prior.After.Equal(planned.After)
		},
		Create: rulesAPI.Create,
		Update: rulesAPI.Update,
		Delete: rulesAPI.Delete,
	}
)

func (rules) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "fake_rules"
}

func (rules) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = mapSchema("rules", attributes{"after": schema.StringAttribute{Optional: true}})
}

// rulesIn returns false if the map, or a whole rule, is unknown.
func rulesIn(ctx context.Context, values tfsdk.State) (all map[string]rule, known bool) {
	diags := values.GetAttribute(ctx, rulesPath, &all)
	return all, !diags.HasError()
}

func (rules) ValidateConfig(
	ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse,
) {
	if planned, known := rulesIn(ctx, tfsdk.State(req.Config)); known {
		resp.Diagnostics.Append(siblings.Diagnostics(rulesPath, ruleGraph.Validate(planned))...)
	}
}

func (rules) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	planned, known := rulesIn(ctx, tfsdk.State(req.Plan))
	if !known || req.Plan.Raw.IsNull() {
		return
	}
	prior, _ := rulesIn(ctx, req.State)
	changes, err := ruleGraph.Plan(prior, planned)
	resp.Diagnostics.Append(siblings.Diagnostics(rulesPath, err)...)
	for key, r := range planned {
		switch change := changes[key]; change.Action {
		case siblings.Keep:
			r = change.Prior
		case siblings.Update:
			r.ID = change.Prior.ID
		}
		planned[key] = r
	}
	resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, rulesPath, planned)...)
}

// applyRules takes the rules from what state holds to planned.
func applyRules(ctx context.Context, state *tfsdk.State, planned map[string]rule, diags *diag.Diagnostics) {
	prior, _ := rulesIn(ctx, *state)
	nodes, err := ruleGraph.Apply(ctx, prior, planned)
	diags.Append(state.SetAttribute(ctx, rulesPath, nodes)...)
	diags.Append(siblings.Diagnostics(rulesPath, err)...)
}

func (rules) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	planned, _ := rulesIn(ctx, tfsdk.State(req.Plan))
	applyRules(ctx, &resp.State, planned, &resp.Diagnostics)
}

func (rules) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	planned, _ := rulesIn(ctx, tfsdk.State(req.Plan))
	applyRules(ctx, &resp.State, planned, &resp.Diagnostics)
}

func (rules) Delete(ctx context.Context, _ resource.DeleteRequest, resp *resource.DeleteResponse) {
	applyRules(ctx, &resp.State, nil, &resp.Diagnostics)
}

func (rules) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	all, _ := rulesIn(ctx, req.State)
	keyOf := keysOf(all)
	for key, prior := range all {
		var err error
		if all[key], err = rulesAPI.Read(ctx, key, prior, keyOf); errors.Is(err, siblings.ErrNotFound) {
			delete(all, key)
		} else if provider.Report(&resp.Diagnostics, err) {
			return
		}
	}
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, rulesPath, all)...)
}

func (rules) ImportState(ctx context.Context, _ resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	ids, err := rulesAPI.list(ctx)
	provider.Report(&resp.Diagnostics, err)
	all := map[string]rule{}
	for name, id := range ids {
		all[name] = rule{base: base{ID: types.StringValue(id)}}
	}
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, rulesPath, all)...)
}
