package semequal_test

import (
	"context"
	"io"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-log/tfsdklogtest"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/ptr"
)

// stockRefresh has the framework's own server refresh a resource whose one
// attribute, "top", is an object with one member, "v", of type typ. Prior and
// remote are JSON. It returns the member's new value.
func stockRefresh(t testing.TB, typ attr.Type, prior, remote string) (tftypes.Value, []*tfprotov6.Diagnostic) {
	t.Helper()
	ctx := tfsdklogtest.RootLogger(t.Context(), io.Discard)
	definition := schema.Schema{Attributes: map[string]schema.Attribute{
		"top": schema.ObjectAttribute{Optional: true, AttributeTypes: map[string]attr.Type{"v": typ}},
	}}
	state := func(v string) tfprotov6.DynamicValue {
		return tfprotov6.DynamicValue{JSON: []byte(`{"top":{"v":` + v + `}}`)}
	}
	stateType := definition.Type().TerraformType(ctx)
	answer, err := state(remote).Unmarshal(stateType)
	require.NoError(t, err)

	served := stockProvider{resource: stockResource{definition: definition, remote: answer}}
	server := providerserver.NewProtocol6(served)()
	resp, err := server.ReadResource(ctx,
		&tfprotov6.ReadResourceRequest{TypeName: "stock_thing", CurrentState: ptr.To(state(prior))})
	require.NoError(t, err)
	require.NotNil(t, resp.NewState, "%v", resp.Diagnostics)
	refreshed, err := resp.NewState.Unmarshal(stateType)
	require.NoError(t, err)
	v, _, err := tftypes.WalkAttributePath(refreshed,
		tftypes.NewAttributePath().WithAttributeName("top").WithAttributeName("v"))
	require.NoError(t, err)
	return v.(tftypes.Value), resp.Diagnostics
}

// requireRefreshed checks what a refresh without diagnostics leaves in state.
func requireRefreshed(t *testing.T, typ attr.Type, prior, remote, want string) {
	t.Helper()
	got, diags := stockRefresh(t, typ, prior, remote)
	require.Empty(t, diags)
	wanted, err := tfprotov6.DynamicValue{MsgPack: packJSON(t, typ, want)}.Unmarshal(typ.TerraformType(t.Context()))
	require.NoError(t, err)
	require.Empty(t, cmp.Diff(wanted, got))
}

// packJSON re-encodes JSON as the server encodes state, rounding alike.
func packJSON(t *testing.T, typ attr.Type, text string) []byte {
	t.Helper()
	packed, err := tfprotov6.NewDynamicValue(typ.TerraformType(t.Context()), rawFromJSON(t, typ, text))
	require.NoError(t, err)
	return packed.MsgPack
}

func rawFromJSON(t *testing.T, typ attr.Type, text string) tftypes.Value {
	t.Helper()
	raw, err := tfprotov6.DynamicValue{JSON: []byte(text)}.Unmarshal(typ.TerraformType(t.Context()))
	require.NoError(t, err)
	return raw
}

func wrapperFromJSON(t *testing.T, typ attr.Type, text string) attr.Value {
	t.Helper()
	v, err := typ.ValueFromTerraform(t.Context(), rawFromJSON(t, typ, text))
	require.NoError(t, err)
	return v
}

type stockProvider struct {
	provider.Provider
	resource resource.Resource
}

func (stockProvider) Metadata(context.Context, provider.MetadataRequest, *provider.MetadataResponse) {
}

func (stockProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (p stockProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return p.resource }}
}

type stockResource struct {
	resource.Resource
	definition schema.Schema
	remote     tftypes.Value
}

func (stockResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "stock_thing"
}

func (r stockResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = r.definition
}

func (r stockResource) Read(_ context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	resp.State.Raw = r.remote
}
