package semequal_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/ptr"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

type (
	foldRule     struct{}
	checkedRule  struct{}
	mistypedRule struct{}
	panicRule    struct{}
)

func (foldRule) Rule() equiv.Rule     { return equiv.Fold() }
func (checkedRule) Rule() equiv.Rule  { return equiv.VersionPrefix() }
func (mistypedRule) Rule() equiv.Rule { return equiv.New(nil) }
func (panicRule) Rule() equiv.Rule    { panic("hunter2") }

func (checkedRule) Validate(_ context.Context, value string) (diags diag.Diagnostics) {
	if value == "" {
		diags.AddError("Empty", "Write something.")
	}
	return diags
}

var (
	_ basetypes.StringTypable                    = semequal.StringTypeOf[foldRule]{}
	_ basetypes.StringValuableWithSemanticEquals = semequal.StringOf[foldRule]{}
)

func TestStringOfNeedsNoSchemaToCompare(t *testing.T) {
	version := semequal.NewStringOfValue[checkedRule]
	for _, c := range []struct {
		prior, proposed semequal.StringOf[checkedRule]
		want            bool
	}{
		{version("1.2"), version("1.2.3"), true},
		{version("1.2.3"), version("1.2"), false},
		{version("1.2"), semequal.NewStringOfPointerValue[checkedRule](ptr.To("1.3")), false},
		{version(""), semequal.NewStringOfNull[checkedRule](), false},
		{semequal.NewStringOfUnknown[checkedRule](), semequal.NewStringOfUnknown[checkedRule](), false},
	} {
		equal, diags := c.proposed.StringSemanticEquals(t.Context(), c.prior)
		assert.Equal(t, c.want, equal, "%s and %s", c.prior, c.proposed)
		assert.Empty(t, diags)
	}
}

func TestZeroStringOfGivesATypeWithTheRule(t *testing.T) {
	typ := semequal.StringOf[foldRule]{}.Type(t.Context())
	requireRefreshed(t, typ, `"Jo"`, `"jo"`, `"Jo"`)
	requireRefreshed(t, typ, `"Jo"`, `"al"`, `"al"`)
	assert.True(t, typ.Equal(semequal.StringTypeOf[foldRule]{}))
	assert.False(t, typ.Equal(semequal.StringTypeOf[checkedRule]{}))

	jo := wrapperFromJSON(t, typ, `"Jo"`)
	assert.True(t, jo.Equal(semequal.NewStringOfValue[foldRule]("Jo")))
	assert.False(t, jo.Equal(semequal.NewStringOfValue[foldRule]("jo")))
	assert.False(t, jo.Equal(semequal.NewStringOfValue[checkedRule]("Jo")))
}

func TestStringOfNeedsNoSchemaToValidate(t *testing.T) {
	assert.Empty(t, validateWrapper(t, semequal.NewStringOfValue[foldRule]("")))
	assert.Empty(t, validateWrapper(t, semequal.NewStringOfValue[checkedRule]("1")))
	assert.Empty(t, validateWrapper(t, semequal.NewStringOfNull[checkedRule]()))
	assert.Empty(t, validateWrapper(t, semequal.NewStringOfUnknown[checkedRule]()))

	empty := semequal.NewStringOfValue[checkedRule]("")
	assert.True(t, validateWrapper(t, empty).HasError())
	var resp function.ValidateParameterResponse
	empty.ValidateParameter(t.Context(), function.ValidateParameterRequest{Position: 1}, &resp)
	assert.Equal(t, function.NewArgumentFuncError(1, "Empty: Write something."), resp.Error)
}

func TestStringOfReportsABrokenRuleAtValidation(t *testing.T) {
	for _, null := range []attr.Value{semequal.StringOf[mistypedRule]{}, semequal.StringOf[panicRule]{}} {
		diags := validateWrapper(t, null)
		require.Len(t, diags.Errors(), 1)
		assert.Equal(t, "Invalid Equivalence Rule", diags[0].Summary())
		assert.NotContains(t, diags[0].Detail(), "hunter2")
	}
}
