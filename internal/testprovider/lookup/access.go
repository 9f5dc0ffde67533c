package lookup

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var (
	emails = equiv.Fold()
	roles  = equiv.Aliases(map[string]string{
		"roles/bigquery.dataOwner":  "OWNER",
		"roles/bigquery.dataEditor": "WRITER",
		"roles/bigquery.dataViewer": "READER",
	})
)

// grant is the model. Role and Member keep the user's spelling; APIRole
// remembers the API's.
type grant struct {
	Dataset string       `tfsdk:"dataset"`
	Role    string       `tfsdk:"role"`
	Member  string       `tfsdk:"member"`
	APIRole types.String `tfsdk:"api_role"`
}

func (g grant) sameMember(e entry) bool {
	return emails.Accepts(g.Member, e.Member)
}

func (g grant) matches(e entry) bool {
	sameRole := roles.Accepts(g.Role, e.Role) || e.Role == g.APIRole.ValueString()
	return sameRole && g.sameMember(e)
}

// access is the resource fake_dataset_access: one entry of a dataset's list.
type access struct{}

func (access) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "fake_dataset_access"
}

func (access) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	identifying := schema.StringAttribute{
		Required:      true,
		PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
	}
	resp.Schema.Attributes = map[string]schema.Attribute{
		"dataset":  identifying,
		"role":     identifying,
		"member":   identifying,
		"api_role": schema.StringAttribute{Computed: true},
	}
}

func (access) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var g grant
	if resp.Diagnostics.Append(req.Plan.Get(ctx, &g)...); resp.Diagnostics.HasError() {
		return
	}
	before, after, err := editAccess(ctx, g.Dataset, func(list []entry) ([]entry, error) {
		return append(list, entry{g.Role, g.Member}), nil
	})
	if provider.Report(&resp.Diagnostics, err) {
		return
	}

	i, err := semequal.FindAdded(before, after, func(e entry) entry { return e }, g.sameMember)
	switch {
	case errors.Is(err, semequal.ErrNotFound):
		resp.Diagnostics.AddError(
			"Access already granted",
			"The dataset already has this entry, perhaps under another spelling. "+
				"Remove the duplicate resource or the entry.",
		)
		return
	case err != nil:
		resp.Diagnostics.AddError("Cannot tell which entry was added",
			fmt.Sprintf("The grant is being undone: %s.", err))
		provider.Report(&resp.Diagnostics, revokeAdded(ctx, g.Dataset, before, after))
		return
	}
	g.APIRole = types.StringValue(after[i].Role)
	if !roles.Accepts(g.Role, after[i].Role) {
		resp.Diagnostics.AddWarning("The API renamed the role",
			fmt.Sprintf("It stored %q as %q. The grant is tracked under that name.", g.Role, after[i].Role))
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, g)...)
}

// revokeAdded undoes a write whose entries state cannot track.
func revokeAdded(ctx context.Context, name string, before, after []entry) error {
	_, _, err := editAccess(ctx, name, func(list []entry) ([]entry, error) {
		return slices.DeleteFunc(list,
			func(e entry) bool { return slices.Contains(after, e) && !slices.Contains(before, e) }), nil
	})
	return err
}

func (access) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var g grant
	if resp.Diagnostics.Append(req.State.Get(ctx, &g)...); resp.Diagnostics.HasError() {
		return
	}
	found, err := readDataset(ctx, g.Dataset)
	if provider.Report(&resp.Diagnostics, err) {
		return
	}

	switch _, err := semequal.Find(found.Access, g.matches); {
	case errors.Is(err, semequal.ErrNotFound):
		resp.State.RemoveResource(ctx)
	case err != nil:
		resp.Diagnostics.AddError("Cannot tell which entry is this grant",
			fmt.Sprintf("Remove the extra entries from the dataset: %s.", err))
	}
}

// Update is never called: every change replaces the grant.
func (access) Update(context.Context, resource.UpdateRequest, *resource.UpdateResponse) {}

func (access) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var g grant
	if resp.Diagnostics.Append(req.State.Get(ctx, &g)...); resp.Diagnostics.HasError() {
		return
	}
	_, _, err := editAccess(ctx, g.Dataset, func(list []entry) ([]entry, error) {
		i, err := semequal.Find(list, g.matches)
		if err != nil {
			return nil, err
		}
		return slices.Delete(list, i, i+1), nil
	})
	if err != nil && !errors.Is(err, semequal.ErrNotFound) {
		resp.Diagnostics.AddError("Cannot revoke the grant", err.Error())
	}
}
