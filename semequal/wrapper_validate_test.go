package semequal_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var nonEmptyType = semequal.StringType{
	ValidateFunc: func(_ context.Context, v basetypes.StringValuable) (diags diag.Diagnostics) {
		if v.(semequal.String).ValueString() == "" {
			diags.AddError("Empty", "Write something.")
		}
		return diags
	},
}

func TestWrapperContainersValidateTheirMembers(t *testing.T) {
	typ := semequal.ListType{ElemType: types.ObjectType{AttrTypes: map[string]attr.Type{
		"map": types.MapType{ElemType: nonEmptyType},
		"set": semequal.SetType{ElemType: nonEmptyType},
	}}}
	assert.Empty(t, validateWrapper(t, wrapperFromJSON(t, typ, `[{"map":{"k":"a"},"set":["a",null]},null]`)))

	diags := validateWrapper(t, wrapperFromJSON(t, typ, `[{"map":{"k":""},"set":["a",""]}]`))
	require.Len(t, diags, 2)
	assert.Equal(t, `v[0].map["k"]`, diags[0].(diag.DiagnosticWithPath).Path().String())
	assert.Equal(t, `v[0].set[Value("")]`, diags[1].(diag.DiagnosticWithPath).Path().String())
}

func TestSetWrapperKeepsTheFrameworksDuplicateCheck(t *testing.T) {
	a := types.StringValue("a")
	diags := validateWrapper(t, semequal.NewSetValueMust(types.StringType, []attr.Value{a, a}))
	require.Len(t, diags, 1)
	assert.Equal(t, "Duplicate Set Element", diags[0].Summary())

	assert.Empty(t, validateWrapper(t, wrapperFromJSON(t, semequal.SetType{ElemType: caselessType}, `["a","A"]`)))
}

func TestValidateFuncWaitsForUnknownMembers(t *testing.T) {
	typ := semequal.ListType{
		ElemType: types.StringType,
		ValidateFunc: func(context.Context, basetypes.ListValuable) diag.Diagnostics {
			panic("hunter2")
		},
	}
	partial, _ := typ.ValueFromList(t.Context(),
		types.ListValueMust(types.StringType, []attr.Value{types.StringUnknown()}))
	assert.Empty(t, validateWrapper(t, partial))

	diags := validateWrapper(t, wrapperFromJSON(t, typ, `["a"]`))
	require.Len(t, diags, 1)
	assert.Equal(t, diag.SeverityWarning, diags[0].Severity())
	assert.NotImplements(t, (*diag.DiagnosticWithPath)(nil), diags[0])
	assert.Contains(t, diags[0].Detail(), `attribute "v"`)
	assert.NotContains(t, diags[0].Detail(), "hunter2")
}

func TestWarningOfAValidateFuncHasNoPath(t *testing.T) {
	typ := semequal.StringType{ValidateFunc: func(context.Context, basetypes.StringValuable) diag.Diagnostics {
		return diag.Diagnostics{diag.NewWarningDiagnostic("Weak", "Make it longer.")}
	}}
	assert.Equal(t, diag.Diagnostics{diag.NewWarningDiagnostic("Weak", "Make it longer.\n\nAttribute: v")},
		validateWrapper(t, wrapperFromJSON(t, typ, `"a"`)))
}

func TestValidateFuncChecksFunctionArguments(t *testing.T) {
	for value, want := range map[string]*function.FuncError{
		`"a"`: nil,
		`""`:  function.NewArgumentFuncError(2, "Empty: Write something."),
	} {
		var resp function.ValidateParameterResponse
		wrapperFromJSON(t, nonEmptyType, value).(semequal.String).ValidateParameter(t.Context(),
			function.ValidateParameterRequest{Position: 2}, &resp)
		assert.Equal(t, want, resp.Error)
	}
}
