package lookup

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

// exactAccess is the control, fake_exact_dataset_access. It looks for its entry
// as the user spelled it.
type exactAccess struct{ access }

func (exactAccess) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "fake_exact_dataset_access"
}

func (exactAccess) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var g grant
	if resp.Diagnostics.Append(req.Plan.Get(ctx, &g)...); resp.Diagnostics.HasError() {
		return
	}
	_, after, err := editAccess(ctx, g.Dataset, func(list []entry) ([]entry, error) {
		return append(list, entry{g.Role, g.Member}), nil
	})
	if !provider.Report(&resp.Diagnostics, err) {
		resp.Diagnostics.Append(storeIfListed(ctx, g, after, &resp.State)...)
	}
}

func (exactAccess) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var g grant
	if resp.Diagnostics.Append(req.State.Get(ctx, &g)...); resp.Diagnostics.HasError() {
		return
	}
	found, err := readDataset(ctx, g.Dataset)
	if !provider.Report(&resp.Diagnostics, err) {
		resp.Diagnostics.Append(storeIfListed(ctx, g, found.Access, &resp.State)...)
	}
}

func storeIfListed(ctx context.Context, g grant, list []entry, state *tfsdk.State) diag.Diagnostics {
	if !slices.Contains(list, entry{g.Role, g.Member}) {
		state.RemoveResource(ctx)
		return nil
	}
	g.APIRole = types.StringValue(g.Role)
	return state.Set(ctx, g)
}
