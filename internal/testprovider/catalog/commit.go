package catalog

import (
	"context"
	"net/http"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
)

// commitResource is fake_commit, whose Read sets a flag, or the flagless
// fake_deployment, whose Read removes it while the blueprint is uncommitted.
type commitResource struct {
	edition
	flagless bool
}

type commitModel struct {
	BlueprintID string      `tfsdk:"blueprint_id"`
	Revision    types.Int64 `tfsdk:"revision"`
	Uncommitted types.Bool  `tfsdk:"uncommitted"`
}

func (r commitResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	if resp.TypeName = r.typeName("commit"); r.flagless {
		resp.TypeName = r.typeName("deployment")
	}
}

func (r commitResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	follows := catalogsync.Follows("blueprint", catalogsync.StaleWhen(path.Root("uncommitted")))
	if r.flagless {
		follows = catalogsync.Follows("blueprint")
	}
	resp.Schema.Attributes = map[string]schema.Attribute{
		"blueprint_id": schema.StringAttribute{Required: true, Validators: r.declare(follows)},
		"revision":     schema.Int64Attribute{Computed: true},
		"uncommitted":  schema.BoolAttribute{Computed: true},
	}
}

func (r commitResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	step(ctx, req.Plan, &resp.State, &resp.Diagnostics, r.call(ctx, http.MethodPost))
}

func (r commitResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	refresh(ctx, req, resp, r.call(ctx, http.MethodGet))
}

func (r commitResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	step(ctx, req.Plan, &resp.State, &resp.Diagnostics, r.call(ctx, http.MethodPost))
}

func (commitResource) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

func (r commitResource) call(ctx context.Context, method string) func(*commitModel) error {
	return func(m *commitModel) error {
		var out status
		err := fakeapi.Call(ctx, method, "/blueprints/"+m.BlueprintID+"/commit", nil, &out)
		m.Revision, m.Uncommitted = types.Int64Value(out.Revision), types.BoolValue(out.Uncommitted)
		if r.flagless && out.Uncommitted {
			return fakeapi.ErrNotFound
		}
		return err
	}
}
