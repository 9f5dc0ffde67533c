package catalog

import (
	"context"
	"net/http"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// itemResource is fake_property_set or fake_configlet.
type itemResource struct {
	edition
	kind string
}

type itemModel struct {
	ID    types.String `tfsdk:"id"`
	Name  string       `tfsdk:"name"`
	Label string       `tfsdk:"label"`
	Data  string       `tfsdk:"data"`
}

func (r itemResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = r.typeName(r.kind)
}

func (r itemResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	data := schema.StringAttribute{Required: true}
	if r.kind == propertySet {
		data.Validators = []validator.String{semequal.By(equiv.JSON())}
	}
	resp.Schema.Attributes = map[string]schema.Attribute{
		"id": schema.StringAttribute{Computed: true, PlanModifiers: keep,
			Validators: r.declare(catalogsync.Publishes(r.kind, path.MatchRoot("data")))},
		"name":  schema.StringAttribute{Required: true, PlanModifiers: replace},
		"label": schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("")},
		"data":  data,
	}
}

func (r itemResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	step(ctx, req.Plan, &resp.State, &resp.Diagnostics, r.call(ctx, http.MethodPost))
}

func (r itemResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	refresh(ctx, req, resp, r.call(ctx, http.MethodGet))
}

func (r itemResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	step(ctx, req.Plan, &resp.State, &resp.Diagnostics, r.call(ctx, http.MethodPut))
}

func (r itemResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	step(ctx, req.State, &resp.State, &resp.Diagnostics, r.call(ctx, http.MethodDelete))
}

func (r itemResource) call(ctx context.Context, method string) func(*itemModel) error {
	return func(m *itemModel) error {
		id := m.ID.ValueString()
		if method == http.MethodPost {
			id = m.Name
		}
		var out item
		err := fakeapi.Call(ctx, method, "/catalog/"+r.kind+"/"+id, item{Name: m.Name, Label: m.Label, Data: m.Data},
			&out)
		*m = itemModel{types.StringValue(out.ID), out.Name, out.Label, out.Data}
		return err
	}
}
