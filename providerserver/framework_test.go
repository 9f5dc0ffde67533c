package providerserver

import (
	"reflect"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	framework "github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/fastset"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/linear"
)

// These tests name what the server takes from the framework beyond its documented API.
// docs/contributing/framework-reliance.md says what happens where one fails.

func TestFrameworkKeepsOurPrivateState(t *testing.T) {
	var private hook.Private
	private.Set("ours", []byte(`{"a":1}`))
	resp, err := framework.NewProtocol6(&testProvider{resources: []*testResource{{name: "a"}}})().ReadResource(t.Context(),
		&tfprotov6.ReadResourceRequest{TypeName: "x_a", CurrentState: wire(t, "a"), Private: private})
	require.NoError(t, err)
	assert.JSONEq(t, `{"a":1}`, string(hook.Private(resp.Private).Get("ours")))
}

func TestFrameworkMarksAnImportInPrivateState(t *testing.T) {
	resp, err := framework.NewProtocol6(&testProvider{resources: []*testResource{{name: "a"}}})().ImportResourceState(t.Context(),
		&tfprotov6.ImportResourceStateRequest{TypeName: "x_a", ID: "a"})
	require.NoError(t, err)
	require.Len(t, resp.ImportedResources, 1)
	assert.NotNil(t, hook.Private(resp.ImportedResources[0].Private).Get(hook.ImportMark))
}

func TestServerWorksWithoutTheOptionalServices(t *testing.T) {
	p := &testProvider{resources: []*testResource{{name: "a"}}}
	bare := struct{ tfprotov6.ProviderServer }{framework.NewProtocol6(p)()}
	resp, err := newServer6(bare, newEngine(p)).ReadResource(t.Context(),
		&tfprotov6.ReadResourceRequest{TypeName: "x_a", CurrentState: wire(t, "a")})
	require.NoError(t, err)
	assert.Equal(t, wire(t, "a"), resp.NewState)
}

func TestFrameworksServerHasTheFieldsThatFastSetsRead(t *testing.T) {
	p := &testProvider{}
	assert.NotNil(t, linear.NewHost(p, framework.NewProtocol5(p)()))
	assert.NotNil(t, linear.NewHost(p, framework.NewProtocol6(p)()))
	assert.Nil(t, linear.NewHost(p, &struct {
		FrameworkServer struct{ ResourceConfigureData string }
	}{}))
}

func TestFastSetsSayWhenTheyAreOff(t *testing.T) {
	p := &testProvider{resources: []*testResource{{name: "plain"}, {name: "a", more: map[string]schema.Attribute{
		"s": schema.SetAttribute{Optional: true, ElementType: types.StringType, Validators: []validator.Set{fastset.Linear()}},
	}}}}
	validate := func(name string) string {
		resp, err := NewProtocol6(p)().ValidateResourceConfig(t.Context(), &tfprotov6.ValidateResourceConfigRequest{
			TypeName: name, Config: &tfprotov6.DynamicValue{JSON: []byte("{}")},
		})
		require.NoError(t, err)
		return messages(resp.Diagnostics)
	}
	assert.Empty(t, validate("x_a"))
	assert.Empty(t, Check(t.Context(), p))

	newHost = func(provider.Provider, any) *linear.Host { return nil }
	t.Cleanup(func() { newHost = linear.NewHost })
	assert.Regexp(t, `^WARNING .*fastset.Linear\(\) cannot work`, validate("x_a"))
	assert.Empty(t, validate("x_plain"))
	if errs := Check(t.Context(), p).Errors(); assert.Len(t, errs, 1) {
		assert.Contains(t, errs[0].Detail(), "resource x_a: fastset.Linear() cannot work")
	}
}

// Each of these is built or read field by field, so a new field would be left out.
func TestStructsThatWeFillHaveNoNewFields(t *testing.T) {
	for typ, want := range map[reflect.Type]string{
		reflect.TypeFor[ServeOpts]():                             "Address Debug ProtocolVersion",
		reflect.TypeFor[tfprotov5.DynamicValue]():                "MsgPack JSON",
		reflect.TypeFor[tfprotov6.DynamicValue]():                "MsgPack JSON",
		reflect.TypeFor[tfprotov6.ReadResourceRequest]():         "TypeName CurrentState Private ProviderMeta ClientCapabilities CurrentIdentity",
		reflect.TypeFor[tfprotov6.ApplyResourceChangeResponse](): "NewState Private Diagnostics UnsafeToUseLegacyTypeSystem NewIdentity",
	} {
		var names []string
		for i := range typ.NumField() {
			names = append(names, typ.Field(i).Name)
		}
		assert.ElementsMatch(t, strings.Fields(want), names, typ)
	}
}
