package semequal_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr/xattr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func TestFuncKeepsPriorWhenTheRuleAccepts(t *testing.T) {
	for _, c := range []struct {
		reason          string
		rule            equiv.Rule
		prior, proposed string
		want            bool
	}{
		{"white space", equiv.JSON(), `{"a": 1}`, `{"a":1}`, true},
		{"another number", equiv.JSON(), `{"a": 1}`, `{"a":2}`, false},
		{"text that does not parse is no error", equiv.JSON(), `{"a": 1}`, `{`, false},
		{"accepted though not equal", equiv.AcceptOnly(equiv.Fold()), "A", "a", true},
		{"not accepted", equiv.AcceptOnly(equiv.Fold()), "A", "b", false},
		{"an answer in decomposed Unicode", equiv.Fold(), "Caf\u00e9", "cafe\u0301", true},
		{"another accent", equiv.Fold(), "Caf\u00e9", "cafe\u0300", false},
		{"one way", equiv.VersionPrefix(), "1.2", "1.2.3", true},
		{"the other way", equiv.VersionPrefix(), "1.2.3", "1.2", false},
	} {
		equal, diags := semequal.Func(c.rule)(t.Context(), semequal.NewStringValue(c.prior),
			types.StringValue(c.proposed))
		assert.Equal(t, c.want, equal, c.reason)
		assert.Empty(t, diags, c.reason)
	}
}

func TestFuncDoesNotTakeNullForEmpty(t *testing.T) {
	equal, _ := semequal.Func(equiv.Trim())(t.Context(), types.StringNull(), types.StringValue(""))
	assert.False(t, equal)
}

func TestFuncReportsAnInvalidRule(t *testing.T) {
	rule := equiv.New(nil)
	require.Error(t, rule.Err())
	_, diags := stockRefresh(t, semequal.StringType{SemanticEqualityFunc: semequal.Func(rule)}, `"a"`, `"a"`)
	require.Len(t, diags, 1)
	assert.Equal(t, "Invalid Equivalence Rule", diags[0].Summary)
	assert.Contains(t, diags[0].Detail, rule.Err().Error())
	assert.Contains(t, diags[0].Detail, "top.v")
}

func TestInvalidRuleFailsValidation(t *testing.T) {
	validate := func(rule equiv.Rule) diag.Diagnostics {
		value := wrapperFromJSON(t, semequal.StringType{SemanticEqualityFunc: semequal.Func(rule)}, `null`)
		var resp xattr.ValidateAttributeResponse
		value.(semequal.String).ValidateAttribute(t.Context(),
			xattr.ValidateAttributeRequest{Path: path.Root("policy")}, &resp)
		return resp.Diagnostics
	}
	assert.Empty(t, validate(equiv.JSON(equiv.IgnorePaths("/id"))))
	diags := validate(equiv.JSON(equiv.IgnorePaths("id")))
	require.Len(t, diags.Errors(), 1)
	assert.Equal(t, "Invalid Equivalence Rule", diags[0].Summary())
	assert.Equal(t, path.Root("policy"), diags[0].(diag.DiagnosticWithPath).Path())
}
