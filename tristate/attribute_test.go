package tristate_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/booldefault"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/tristate"
)

func validate(t *testing.T, a schema.BoolAttribute, at path.Path) diag.Diagnostics {
	var resp validator.BoolResponse
	for _, v := range a.Validators {
		v.ValidateBool(t.Context(), validator.BoolRequest{Path: at}, &resp)
	}
	return resp.Diagnostics
}

func TestAttributeIsOptionalAndKeepsTheRest(t *testing.T) {
	shared := make([]validator.Bool, 0, 1)
	a := tristate.Attribute(schema.BoolAttribute{Required: true, Sensitive: true, Description: "d", Validators: shared})
	assert.Empty(t, validate(t, tristate.Attribute(a), path.Root("flag")), "wrapping twice is harmless")
	assert.Nil(t, shared[:1][0], "the caller's slice is left alone")

	a.Validators = nil
	assert.Equal(t,
		schema.BoolAttribute{Optional: true, Sensitive: true, Description: "d", CustomType: tristate.BoolType{}}, a)
}

func TestAttributeReportsMistakes(t *testing.T) {
	inSet := path.Root("rules").AtSetValue(types.StringValue("hunter2")).AtName("flag")
	for want, a := range map[string]schema.BoolAttribute{
		"rules[*].flag is Computed":      {Computed: true},
		"rules[*].flag has a Default":    {Computed: true, Default: booldefault.StaticBool(false)},
		"rules[*].flag has a CustomType": {CustomType: struct{ tristate.BoolType }{}},
	} {
		diags := validate(t, tristate.Attribute(a), inSet)
		require.Len(t, diags.Errors(), 1)
		assert.Contains(t, diags[0].Detail(), want)
		assert.NotContains(t, diags[0].Detail(), "hunter2")
	}
}
