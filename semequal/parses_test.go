package semequal_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func TestParses(t *testing.T) {
	at := path.Root("keys").AtMapKey("hunter2").AtName("value")
	panics := equiv.New(func(s string) (string, error) { panic(s) })
	for name, tt := range map[string]struct {
		rule     equiv.Rule
		value    types.String
		severity diag.Severity
		detail   string
	}{
		"valid":        {rule: equiv.JSON(), value: types.StringValue(`{"a": 1}`)},
		"null":         {rule: equiv.JSON(), value: types.StringNull()},
		"unknown":      {rule: equiv.JSON(), value: types.StringUnknown()},
		"empty":        {equiv.Time(), types.StringValue(""), diag.SeverityError, "not a time"},
		"repeated key": {equiv.JSON(), types.StringValue(`{"hunter2": 1, "hunter2": 2}`), diag.SeverityError, "same key twice"},
		"broken rule":  {equiv.ByteSize(7), types.StringNull(), diag.SeverityError, "bug in the provider"},
		"panic":        {panics, types.StringValue("hunter2"), diag.SeverityWarning, "was not checked"},
	} {
		t.Run(name, func(t *testing.T) {
			var resp validator.StringResponse
			semequal.Parses(tt.rule).ValidateString(t.Context(), validator.StringRequest{Path: at, ConfigValue: tt.value}, &resp)
			if tt.detail == "" {
				assert.Empty(t, resp.Diagnostics)
				return
			}
			require.Len(t, resp.Diagnostics, 1)
			got := resp.Diagnostics[0]
			assert.Equal(t, tt.severity, got.Severity())
			located, hasPath := got.(diag.DiagnosticWithPath)
			if assert.Equal(t, tt.severity == diag.SeverityError, hasPath); hasPath {
				assert.Equal(t, at, located.Path())
			}
			assert.Contains(t, got.Detail(), tt.detail)
			assert.NotContains(t, got.Detail(), "hunter2")
		})
	}
}

func TestParsesLooksInsideAcceptOnly(t *testing.T) {
	yaml := equiv.AcceptOnly(equiv.YAML())
	for _, tt := range []struct {
		rule           equiv.Rule
		valid, invalid string
	}{
		{yaml, "a: 1", "{ [ not valid"},
		{equiv.AcceptOnly(yaml), "a: 1", "{ [ not valid"},
		{equiv.Chain(yaml, equiv.Trim()), "a: 1", "{ [ not valid"},
		{equiv.Chain(equiv.Masked(), equiv.Chain(yaml)), "a: 1", "{ [ not valid"},
		{equiv.AcceptOnly(equiv.Chain(equiv.Base64(), yaml)), "YTogMQ==", "eyBb"},
		{equiv.Chain(equiv.AcceptOnly(equiv.Base64()), equiv.JSON()), "WzFd", "eyBb"},
		{equiv.Chain(equiv.OptionalSuffix("%"), equiv.Number()), "5%", "five%"},
	} {
		for text, refused := range map[string]bool{tt.valid: false, tt.invalid: true} {
			var resp validator.StringResponse
			req := validator.StringRequest{Path: path.Root("a"), ConfigValue: types.StringValue(text)}
			semequal.Parses(tt.rule).ValidateString(t.Context(), req, &resp)
			assert.Equal(t, refused, resp.Diagnostics.HasError(), "%s on %q", tt.rule, text)
		}
	}
}

// Terraform prints the line that a diagnostic's path leads to.
func TestParsesAttachesNoPathToASecret(t *testing.T) {
	for _, sensitive := range []bool{true, false} {
		attributes := map[string]schema.Attribute{"key": schema.StringAttribute{Optional: true, Sensitive: sensitive}}
		var resp validator.StringResponse
		semequal.Parses(equiv.JSON()).ValidateString(t.Context(), validator.StringRequest{
			Path: path.Root("key"), ConfigValue: types.StringValue("hunter2"),
			Config: tfsdk.Config{Schema: schema.Schema{Attributes: attributes}},
		}, &resp)
		require.Len(t, resp.Diagnostics, 1)
		_, hasPath := resp.Diagnostics[0].(diag.DiagnosticWithPath)
		assert.Equal(t, !sensitive, hasPath)
		assert.Contains(t, resp.Diagnostics[0].Detail(), `"key"`)
	}
}
