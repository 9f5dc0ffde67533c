package soak

import (
	"context"
	"errors"
	"io"
	"net/http"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

var everything = harness.Ours("soak", provider.Fake{Managed: []resource.Resource{
	newResource("service", serviceSchema), newResource("item", itemSchema), newResource("copy", copySchema),
	newResource("commit", commitSchema), newResource("clock", clockSchema),
	jobResource{newResource("job", jobSchema)},
	panelResource{newResource("panel", panelSchema)},
	grantResource{newResource("grant", grantSchema)},
	newTeamsResource(), newVaultResource(),
}}.New)

// local are the attributes that no API holds.
var local = []string{"digest", "file", "file_digest", "token_digest", "update_triggered_by", "blueprint_id"}

// objectResource sends its plan to the API and stores whatever comes back.
type objectResource struct{ provider.Document }

func newResource(kind string, definition attributes) objectResource {
	return objectResource{provider.Document{Kind: kind, Definition: schema.Schema{Attributes: definition}}}
}

func asObject(v tftypes.Value) object { return provider.ToJSON(v, v.Type()).(object) }

func (r objectResource) call(ctx context.Context, method string, values object, state *tfsdk.State) error {
	var answer object
	err := fakeapi.Call(ctx, method, ref{r.Kind, values["id"].(string)}.path(), values, &answer)
	if err != nil || state == nil {
		return err
	}
	for _, name := range local {
		answer[name] = values[name]
	}
	state.Raw, err = provider.FromJSON([]byte(text(answer)), state.Schema.Type().TerraformType(ctx))
	return err
}

// create looks for the object after an error, since only the answer may have been lost.
func (r objectResource) create(ctx context.Context, values object, resp *resource.CreateResponse) {
	if provider.Report(&resp.Diagnostics, r.call(ctx, http.MethodPut, values, &resp.State)) {
		provider.Report(&resp.Diagnostics, unlessGone(r.call(ctx, http.MethodGet, values, &resp.State)))
	}
}

func unlessGone(err error) error {
	if errors.Is(err, fakeapi.ErrNotFound) {
		return nil
	}
	return err
}

func (r objectResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	r.create(ctx, asObject(req.Plan.Raw), resp)
}

func (r objectResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	err := r.call(ctx, http.MethodGet, asObject(req.State.Raw), &resp.State)
	if errors.Is(err, fakeapi.ErrNotFound) {
		resp.State.RemoveResource(ctx)
		return
	}
	provider.Report(&resp.Diagnostics, err)
	planmodifier.RefreshDigests(ctx, req, resp)
}

func (r objectResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	provider.Report(&resp.Diagnostics, r.call(ctx, http.MethodPut, asObject(req.Plan.Raw), &resp.State))
}

func (r objectResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	provider.Report(&resp.Diagnostics, unlessGone(r.call(ctx, http.MethodDelete, asObject(req.State.Raw), nil)))
}

// jobResource also sends a file and a write-only token.
type jobResource struct{ objectResource }

func (jobResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	planmodifier.MarkComputedUnknown(ctx, req, resp)
}

func (r jobResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	if values := jobValues(ctx, req.Config, req.Plan, &resp.Diagnostics); !resp.Diagnostics.HasError() {
		r.create(ctx, values, resp)
	}
}

// Update saves its plan before it calls the API, as one that keeps partial progress does.
func (r jobResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	defer planmodifier.KeepTriggersOnError(ctx, req, resp)
	values := jobValues(ctx, req.Config, req.Plan, &resp.Diagnostics)
	if resp.Diagnostics.HasError() {
		return
	}
	progress := with(with(values, "token_wo", nil), "command", asObject(req.State.Raw)["command"])
	var err error
	if resp.State.Raw, err = provider.FromJSON([]byte(text(progress)), req.State.Raw.Type()); err == nil {
		err = r.call(ctx, http.MethodPut, values, &resp.State)
	}
	provider.Report(&resp.Diagnostics, err)
}

func jobValues(ctx context.Context, config tfsdk.Config, plan tfsdk.Plan, diags *diag.Diagnostics) object {
	diags.Append(planmodifier.FillDigests(ctx, config, &plan)...)
	values := with(asObject(plan.Raw), "token_wo", asObject(config.Raw)["token_wo"])
	file, err := planmodifier.OpenFile(values["file"].(string), stringOf(values["file_digest"]))
	if provider.Report(diags, err) {
		return nil
	}
	defer file.Close()
	script, err := io.ReadAll(file)
	provider.Report(diags, err)
	return with(values, "script", string(script))
}
