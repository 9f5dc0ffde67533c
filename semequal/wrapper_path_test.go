package semequal_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var panickingType = semequal.StringType{SemanticEqualityFunc: func(_ context.Context, prior, _ basetypes.StringValuable) (bool, diag.Diagnostics) {
	var seen map[string]bool
	seen[prior.String()] = true //nolint:staticcheck // The panic is the point.
	return true, nil
}}

func TestPanicWarningHasThePathButNoUserData(t *testing.T) {
	object := types.ObjectType{AttrTypes: map[string]attr.Type{"leaf": panickingType}}
	for _, c := range []struct {
		typ         attr.Type
		value, text string
		path        *tftypes.AttributePath
	}{
		{types.ListType{ElemType: object}, `[null,{"leaf":"hunter2"}]`, "top.v[1].leaf", stockMember.WithElementKeyInt(1).WithAttributeName("leaf")},
		{types.MapType{ElemType: object}, `{"hunter2\"].é\n":{"leaf":"a"}}`, "top.v[*].leaf", stockMember.WithElementKeyString("hunter2\"].é\n").WithAttributeName("leaf")},
		{types.SetType{ElemType: object}, `[{"leaf":"hunter2"}]`, "top.v", stockMember},
	} {
		_, diags := stockRefresh(t, c.typ, c.value, c.value)
		require.Len(t, diags, 1)
		assert.Equal(t, c.path, diags[0].Attribute)
		assert.Contains(t, diags[0].Detail, `attribute "`+c.text+`"`)
		assert.Contains(t, diags[0].Detail, "(wrapper_path_test.go:", "the site is the func, not the runtime")
		assert.NotContains(t, diags[0].Detail, "hunter2")
	}
}

func TestPanicOutsideTheFrameworkIsStillAWarning(t *testing.T) {
	v := wrapperFromJSON(t, panickingType, `"a"`).(semequal.String)
	equal, diags := v.StringSemanticEquals(t.Context(), v)
	assert.False(t, equal)
	require.Len(t, diags.Warnings(), 1)
	assert.Contains(t, diags[0].Detail(), "values of an attribute")
}
