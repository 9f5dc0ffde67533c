package providerserver

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	framework "github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// mute calls the validator that it holds, and does not describe it.
type mute struct{ validator.String }

func (mute) Description(context.Context) string { return "" }

// lazy describes the validator that it holds, and never calls it.
type lazy struct{ validator.String }

func (lazy) ValidateString(context.Context, validator.StringRequest, *validator.StringResponse) {}

func TestMisplacedDeclarationNamesTheFix(t *testing.T) {
	rule := new(testPlugin).declare(0)
	validateOn := func(server tfprotov6.ProviderServer) string {
		resp, err := server.ValidateResourceConfig(t.Context(), &tfprotov6.ValidateResourceConfigRequest{TypeName: "x_a", Config: wire(t, "a")})
		require.NoError(t, err)
		return messages(resp.Diagnostics)
	}
	assert.Empty(t, validateOn(serve(rule)))

	const hidden = `ERROR AttributeName("v") Invalid Schema Declaration: test.Rule on v stands inside another validator`
	assert.Contains(t, validateOn(serve(mute{rule})), hidden)
	assert.Contains(t, validateOn(serve(lazy{rule})), hidden)

	p := &testProvider{resources: []*testResource{{name: "a", validators: []validator.String{rule}}}, validators: []validator.String{rule}}
	unserved := validateOn(framework.NewProtocol6(p)())
	assert.Contains(t, unserved, `Import "github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"`)
	assert.Contains(t, unserved, `needs the recipe under "Pulumi and Crossplane" in the library's docs/adopting.md`)

	resp, err := NewProtocol6(p)().ValidateProviderConfig(t.Context(), &tfprotov6.ValidateProviderConfigRequest{Config: wire(t, "a")})
	require.NoError(t, err)
	assert.Contains(t, messages(resp.Diagnostics), "works only in the schema of a resource or data source")
}

type refusing struct{ validator.String }

func (refusing) Description(context.Context) string { return "" }

func (refusing) ValidateString(_ context.Context, _ validator.StringRequest, resp *validator.StringResponse) {
	resp.Diagnostics.AddError("Refused", "by the author's validator")
}

func TestWarningOfADeclarationDoesNotSkipValidation(t *testing.T) {
	doubtful := &testPlugin{diags: diag.Diagnostics{diag.NewWarningDiagnostic("Doubtful", "it may not work")}}
	resp, err := serve(doubtful.declare(0), refusing{}).ValidateResourceConfig(t.Context(),
		&tfprotov6.ValidateResourceConfigRequest{TypeName: "x_a", Config: wire(t, "a")})
	require.NoError(t, err)
	assert.Regexp(t, `^ERROR .*Refused.*\nWARNING .*Doubtful`, messages(resp.Diagnostics))
}
