package reports

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

// crud is what Create and Update store. Read always stores the API's answer.
type crud int

const (
	storesAnswer     crud = iota
	storesPlan            // With the id, and no other computed value.
	updateStoresPlan      // Create stores the answer.
	readsBack             // What one read gives, which may be nothing.
)

const objectID = "obj-7431"

func serve() error {
	var fake provider.Fake
	for _, s := range subjects(slices.Concat(reports, laterReports), true) {
		fake.Managed = append(fake.Managed, s.resource())
		if s.mend != nil {
			fake.Declared = append(fake.Declared, providerserver.Declare(s.typeName, s.path, s.mend))
		}
	}
	return fake.Serve()
}

func (s subject) resource() resource.Resource {
	if s.modifyPlan != nil {
		return planning{s}
	}
	return s
}

// planning keeps ModifyPlan from the resources that have none.
type planning struct{ subject }

func (p planning) ModifyPlan(ctx context.Context, _ resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	p.modifyPlan(ctx, resp)
}

func (s subject) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = s.typeName
}

func (s subject) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = s.definition()
}

func (s subject) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	if s.model != nil {
		resp.Diagnostics.Append(req.Plan.Get(ctx, s.model())...)
	}
	if !resp.Diagnostics.HasError() {
		s.write(ctx, req.Plan, s.crud == storesPlan, &resp.State, &resp.Diagnostics)
	}
	if s.crud == readsBack {
		s.read(ctx, &resp.State, &resp.Diagnostics)
	}
}

func (s subject) Read(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	s.read(ctx, &resp.State, &resp.Diagnostics)
}

func (s subject) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	s.write(ctx, req.Plan, s.crud == storesPlan || s.crud == updateStoresPlan, &resp.State, &resp.Diagnostics)
}

// Delete leaves the object to the Create that follows it in a replacement.
func (subject) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

func (subject) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)
}

func (s subject) write(ctx context.Context, plan tfsdk.Plan, keepPlan bool, state *tfsdk.State, diags *diag.Diagnostics) {
	provider.Report(diags, s.call(ctx, http.MethodPut, provider.ToJSON(plan.Raw, plan.Raw.Type()), state))
	if keepPlan {
		state.Raw = plan.Raw
		diags.Append(state.SetAttribute(ctx, path.Root("id"), objectID)...)
	}
}

func (s subject) read(ctx context.Context, state *tfsdk.State, diags *diag.Diagnostics) {
	err := s.call(ctx, http.MethodGet, nil, state)
	if errors.Is(err, fakeapi.ErrNotFound) {
		state.RemoveResource(ctx)
		return
	}
	provider.Report(diags, err)
}

func (s subject) call(ctx context.Context, method string, in any, state *tfsdk.State) error {
	var out json.RawMessage
	err := fakeapi.Call(ctx, method, "/"+s.typeName, in, &out)
	if err == nil {
		state.Raw, err = provider.FromJSON(out, state.Schema.Type().TerraformType(ctx))
	}
	return err
}

// remote is the API of one subject, which holds one object.
type remote struct {
	subject
	stored object
}

func (r *remote) handle(req *http.Request, in fakeapi.Request) (any, error) {
	if req.Method == http.MethodGet {
		r.lag--
		if r.lag >= 0 {
			return nil, fakeapi.ErrNotFound
		}
		return r.stored, nil
	}
	var sent object
	if err := in.Decode(&sent); err != nil {
		return nil, err
	}
	sent = overlay(sent, `"id": "`+objectID+`"`, r.fills, r.stores)
	if r.stored != nil {
		sent = overlay(sent, r.updates)
	}
	r.stored = sent
	return overlay(sent, r.echoes), nil
}
