// Package triggers holds the end-to-end tests of package planmodifier, and the
// resources that they use. Only those with attribute rules need this library's server.
package triggers

import (
	"context"
	"encoding/json"
	"maps"
	"net/http"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

// unsent are the attributes that exist only in Terraform, so an import lacks them.
var unsent = []string{"digest", "source_digest", "password_digest", "update_triggered_by"}

// wired is a document that makes only those calls to the library that it is given.
type wired struct {
	provider.Document
	name string // in place of the document's kind

	modifyPlan func(context.Context, resource.ModifyPlanRequest, *resource.ModifyPlanResponse)
	afterRead  func(context.Context, resource.ReadRequest, *resource.ReadResponse)
	deferred   func(context.Context, resource.UpdateRequest, *resource.UpdateResponse)
	// extend adds to a request what the plan does not hold.
	extend func(context.Context, tfsdk.Config, tfsdk.Plan, fakeapi.Document) error

	// afterWrite edits the API's answer before digests are filled in.
	afterWrite func(context.Context, *tfsdk.State) diag.Diagnostics

	fillsPlan, fillsState bool
	savesEarly            bool // Update sets state before it calls the API
}

func newWired(name, kind string, attributes map[string]schema.Attribute) wired {
	all := map[string]schema.Attribute{
		"id": schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}},
	}
	maps.Copy(all, attributes)
	return wired{name: name, Document: provider.Document{Kind: kind, Definition: schema.Schema{Attributes: all}}}
}

func computedString(modifiers ...planmodifier.String) schema.StringAttribute {
	return schema.StringAttribute{Computed: true, PlanModifiers: modifiers}
}

func (w wired) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "fake_" + w.name
}

func (w wired) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if w.modifyPlan != nil {
		w.modifyPlan(ctx, req, resp)
	}
}

func (w wired) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	w.write(ctx, req.Config, req.Plan, &resp.State, &resp.Diagnostics)
}

func (w wired) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	if w.deferred != nil {
		defer w.deferred(ctx, req, resp)
	}
	if w.savesEarly {
		resp.State.Raw = req.Plan.Raw
	}
	w.write(ctx, req.Config, req.Plan, &resp.State, &resp.Diagnostics)
}

func (w wired) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	if w.Document.Read(ctx, req, resp); !resp.State.Raw.IsNull() {
		w.keepUnsent(ctx, req.State, &resp.State, &resp.Diagnostics)
	}
	if w.afterRead != nil {
		w.afterRead(ctx, req, resp)
	}
}

func (w wired) write(ctx context.Context, config tfsdk.Config, plan tfsdk.Plan, state *tfsdk.State, diags *diag.Diagnostics) {
	if w.fillsPlan {
		if diags.Append(planmodifier.FillDigests(ctx, config, &plan)...); diags.HasError() {
			return
		}
	}
	typ := plan.Schema.Type().TerraformType(ctx)
	document, _ := provider.ToJSON(plan.Raw, typ).(fakeapi.Document)
	for _, name := range unsent {
		delete(document, name)
	}
	if w.extend != nil && provider.Report(diags, w.extend(ctx, config, plan, document)) {
		return
	}
	var answer json.RawMessage
	id, _ := document["id"].(string)
	if provider.Report(diags, fakeapi.Call(ctx, http.MethodPut, fakeapi.DocumentPath(w.Kind, id), document, &answer)) {
		return
	}
	raw, err := provider.FromJSON(answer, typ)
	if provider.Report(diags, err) {
		return
	}
	state.Raw = raw
	w.keepUnsent(ctx, tfsdk.State(plan), state, diags)
	if w.afterWrite != nil {
		diags.Append(w.afterWrite(ctx, state)...)
	}
	if w.fillsState {
		diags.Append(planmodifier.FillDigests(ctx, config, state)...)
	}
}

func (w wired) keepUnsent(ctx context.Context, from tfsdk.State, to *tfsdk.State, diags *diag.Diagnostics) {
	for _, name := range unsent {
		if _, declared := w.Definition.Attributes[name]; declared {
			var value attr.Value
			diags.Append(from.GetAttribute(ctx, path.Root(name), &value)...)
			diags.Append(to.SetAttribute(ctx, path.Root(name), value)...)
		}
	}
}
