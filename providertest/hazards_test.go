package providertest

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

type (
	namesProvider struct{}
	namesResource struct{ resource.Resource }
)

func (namesProvider) Metadata(context.Context, provider.MetadataRequest, *provider.MetadataResponse) {
}
func (namesProvider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}
func (namesProvider) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {
}
func (namesProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (namesProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return namesResource{} }}
}

func (namesResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "example_thing"
}

func (namesResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	text, replace := schema.StringAttribute{Required: true}, []planmodifier.String{stringplanmodifier.RequiresReplace()}
	resp.Schema.Attributes = map[string]schema.Attribute{
		"id":   schema.StringAttribute{Computed: true},
		"name": text, "imported": text, "in_the_id": text, "handle": text, "modified": text, "note": text,
		"zone": schema.StringAttribute{Required: true, PlanModifiers: replace},
		"trimmed": schema.StringAttribute{
			Required: true, PlanModifiers: replace, Validators: []validator.String{semequal.By(equiv.Trim())},
		},
		"disks": schema.ListNestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{
			Attributes: map[string]schema.Attribute{
				"layout": schema.StringAttribute{Required: true, PlanModifiers: replace}, "note": text,
			},
		}},
	}
}

func (namesResource) ModifyPlan(_ context.Context, _ resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	resp.RequiresReplace.Append(path.Root("modified"))
}

func TestNoControlCharacterInAValueThatNamesOrReplaces(t *testing.T) {
	s, err := findSubject(t.Context(), namesProvider{}, "example_thing")
	require.NoError(t, err)
	x := &explorer{workspace: workspace{provider: namesProvider{}, subject: s}, ctx: t.Context(), importID: "{imported}"}
	x.latest.configured = &tfprotov6.ConfigureProviderRequest{}
	x.base.Config, err = converter{}.object(s.root, Values{
		"name": "q", "imported": "q", "in_the_id": "q", "handle": "Jo", "modified": "q\nq", "note": "q", "zone": "q", "trimmed": "q",
		"disks": []Values{{"layout": `{"q":1}`, "note": "q"}},
	})
	require.NoError(t, err)
	x.base.Result, err = converter{}.assign(s.root, x.base.Config, Values{"id": "users/jo"})
	require.NoError(t, err)

	var withControls []string
	varied := map[string]bool{}
	for _, v := range x.withoutHazards(variantsOf(s.root, x.base.Config, nil)) {
		if varied[v.node.String()] = true; controls(v.value) > 0 && v.node.Name != "modified" || controls(v.value) > 1 {
			withControls = append(withControls, v.String())
		}
	}
	assert.ElementsMatch(t, []string{"note: a final newline", "disks[*].note: a final newline"}, withControls)
	assert.Len(t, varied, 11, "each still has its other variants")
}
