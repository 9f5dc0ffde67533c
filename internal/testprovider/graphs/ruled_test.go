package graphs

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/siblings"
)

var ruled = harness.Ours("ruled", provider.Fake{Managed: []resource.Resource{pools{
	siblings.Resource[pool]{
		Attribute: "pools", Replace: []string{"zones"},
		API: func(context.Context, tfsdk.State) (siblings.API[pool], diag.Diagnostics) { return poolAPI{}, nil },
	},
}}}.New)

// pools has attribute rules in its nodes.
type pools struct{ siblings.Resource[pool] }

type pool struct {
	ID       types.String `tfsdk:"id"`
	Note     types.String `tfsdk:"note"`
	Password types.String `tfsdk:"password"`
	Zones    []string     `tfsdk:"zones"`
}

func (pools) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "fake_pools"
}

func (pools) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{"pools": schema.MapNestedAttribute{
		Required: true, NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
			"id":       schema.StringAttribute{Computed: true},
			"note":     schema.StringAttribute{Optional: true},
			"password": schema.StringAttribute{Optional: true, WriteOnly: true},
			"zones": schema.ListAttribute{
				Required: true, ElementType: types.StringType, Validators: []validator.List{semequal.Unordered()},
			},
		}},
	}}
}

// poolAPI sorts the zones.
type poolAPI struct{}

func (a poolAPI) Create(ctx context.Context, key string, planned pool, _ map[string]pool) (pool, error) {
	planned.ID, planned.Zones = types.StringValue(key), slices.Sorted(slices.Values(planned.Zones))
	return planned, fakeapi.Call(ctx, http.MethodPut, fakeapi.DocumentPath("pool", key),
		fakeapi.Document{"password": planned.Password.ValueString()}, nil)
}

func (a poolAPI) Update(ctx context.Context, key string, _, planned pool, _ map[string]pool) (pool, error) {
	return a.Create(ctx, key, planned, nil)
}

func (poolAPI) Delete(ctx context.Context, key string, _ pool) error {
	return fakeapi.Call(ctx, http.MethodDelete, fakeapi.DocumentPath("pool", key), nil, nil)
}

func (poolAPI) Read(_ context.Context, _ string, prior pool, _ func(string) types.String) (pool, error) {
	slices.Sort(prior.Zones)
	return prior, nil
}

func TestNodesBesideRules(t *testing.T) {
	harness.Table(t)
	w, password := harness.New(t, ruled, fakeapi.New()), ""
	if harness.Supports(t, "1.11") {
		password = "secret"
	}
	writes := func(zones, note string) (found []string) {
		t.Helper()
		w.Converge(strings.Replace(fmt.Sprintf(`resource "fake_pools" "all" {
		  pools = { a = { zones = [%s] }, b = { zones = ["w"], note = %q, password = %q } }
		}`, zones, note, password), `, password = ""`, "", 1))
		for _, write := range w.API.TakeWrites() {
			found = append(found, write.Method+" "+strings.TrimPrefix(write.Path, "/documents/pool/"))
		}
		return found
	}
	assert.ElementsMatch(t, []string{"PUT a", "PUT b"}, writes(`"y", "x"`, "1"))
	assert.Equal(t, password, w.API.Document("pool", "b")["password"])
	assert.NotContains(t, w.StateFile(), "secret")

	assert.Empty(t, writes(`"x", "y"`, "1"), "a new order calls nothing")
	assert.Equal(t, []string{"PUT b"}, writes(`"y", "x"`, "2"), "not even beside another node's edit")
	assert.Equal(t, []string{"DELETE a", "PUT a"}, writes(`"y", "z"`, "2"))
}
