package catalog

import (
	"context"
	"crypto/sha256"
	"errors"
	"net/http"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/booldefault"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
)

// copyResource is fake_property_set_copy or fake_configlet_copy. The second is
// the harder fit: its flag has a default, its data has UseStateForUnknown, and
// the API does not say when it is stale. Neither clears its flag on a write.
type copyResource struct {
	edition
	kind string
}

type copyModel struct {
	ID          types.String `tfsdk:"id"`
	BlueprintID types.String `tfsdk:"blueprint_id"`
	CatalogID   types.String `tfsdk:"catalog_id"`
	Sync        types.Bool   `tfsdk:"sync_with_catalog"`
	Note        types.String `tfsdk:"note"`
	Stale       types.Bool   `tfsdk:"stale"`
	Data        types.String `tfsdk:"data"`
}

func (r copyResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = r.typeName(r.kind + "_copy")
}

func (r copyResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	stale, data := schema.BoolAttribute{Computed: true}, schema.StringAttribute{Computed: true}
	options := []catalogsync.Option{
		catalogsync.When(path.Root("sync_with_catalog")), catalogsync.StaleWhen(path.Root("stale")),
	}
	if r.kind == configlet && !r.plain {
		stale.Default, data.PlanModifiers = booldefault.StaticBool(false), keep
		options = append(options, catalogsync.Refreshes(path.MatchRoot("data")))
	}
	resp.Schema.Attributes = map[string]schema.Attribute{
		"id":           schema.StringAttribute{Computed: true, PlanModifiers: keep},
		"blueprint_id": schema.StringAttribute{Required: true, PlanModifiers: replace},
		"catalog_id": schema.StringAttribute{
			Required: true, Validators: r.declare(catalogsync.Follows(r.kind, options...)),
		},
		"sync_with_catalog": schema.BoolAttribute{Optional: true},
		"note":              schema.StringAttribute{Optional: true},
		"stale":             stale,
		"data":              data,
	}
}

// ModifyPlan gives the control the best that a provider can do alone: an update
// once Read has found the copy stale.
func (r copyResource) ModifyPlan(
	ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse,
) {
	if !r.plain || req.Plan.Raw.IsNull() {
		return
	}
	var plan copyModel
	if resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...); plan.Sync.ValueBool() && plan.Stale.ValueBool() {
		plan.Stale, plan.Data = types.BoolUnknown(), types.StringUnknown()
		resp.Diagnostics.Append(resp.Plan.Set(ctx, plan)...)
	}
}

func (r copyResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	step(ctx, req.Plan, &resp.State, &resp.Diagnostics, func(m *copyModel) error {
		m.ID = m.CatalogID
		_, err := r.call(ctx, http.MethodPut, m)
		return err
	})
}

func (r copyResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	refresh(ctx, req, resp, func(m *copyModel) error {
		out, err := r.call(ctx, http.MethodGet, m)
		if err == nil && r.kind == configlet {
			out.Stale, err = digestsDiffer(ctx, out)
		}
		m.Stale = types.BoolValue(out.Stale)
		return err
	})
}

func digestsDiffer(ctx context.Context, copied imported) (bool, error) {
	var source item
	err := fakeapi.Call(ctx, http.MethodGet, "/catalog/configlet/"+copied.CatalogID, nil, &source)
	if errors.Is(err, fakeapi.ErrNotFound) {
		return false, nil
	}
	return sha256.Sum256([]byte(source.Data)) != sha256.Sum256([]byte(copied.Data)), err
}

func (r copyResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	step(ctx, req.Plan, &resp.State, &resp.Diagnostics, func(m *copyModel) error {
		method := http.MethodGet
		if m.Sync.ValueBool() {
			method = http.MethodPut
		}
		_, err := r.call(ctx, method, m)
		return err
	})
}

func (r copyResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	step(ctx, req.State, &resp.State, &resp.Diagnostics, func(m *copyModel) error {
		_, err := r.call(ctx, http.MethodDelete, m)
		return err
	})
}

func (r copyResource) call(ctx context.Context, method string, m *copyModel) (out imported, err error) {
	url := "/blueprints/" + m.BlueprintID.ValueString() + "/" + r.kind + "/" + m.ID.ValueString()
	err = fakeapi.Call(ctx, method, url, imported{CatalogID: m.CatalogID.ValueString()}, &out)
	if m.Data = types.StringValue(out.Data); r.plain {
		m.Stale = types.BoolValue(out.Stale)
	}
	return out, err
}
