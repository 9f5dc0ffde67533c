package semequal_test

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-log/tfsdklog"
	"github.com/hashicorp/terraform-plugin-log/tfsdklogtest"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var panickingType = semequal.StringType{
	SemanticEqualityFunc: func(_ context.Context, prior, _ basetypes.StringValuable) (bool, diag.Diagnostics) {
		var seen map[string]bool
		seen[prior.String()] = true //nolint:staticcheck // The panic is the point.
		return true, nil
	},
}

// This fails if the framework stops logging the path, or logs it in another form.
func TestComparisonNamesTheAttributeFromTheLogField(t *testing.T) {
	object := types.ObjectType{AttrTypes: map[string]attr.Type{"leaf": panickingType}}
	for _, c := range []struct {
		typ         attr.Type
		value, name string
	}{
		{types.ListType{ElemType: object}, `[null,{"leaf":"hunter2"}]`, "top.v[1].leaf"},
		{types.MapType{ElemType: object}, `{"hunter2\"].é\n":{"leaf":"a"}}`, "top.v[*].leaf"},
		{types.SetType{ElemType: object}, `[{"leaf":"hunter2"}]`, "top.v"},
	} {
		_, diags := stockRefresh(t, c.typ, c.value, c.value)
		require.Len(t, diags, 1)
		assert.Nil(t, diags[0].Attribute, "Terraform would print the line")
		assert.True(t, strings.HasSuffix(diags[0].Detail, "\nAttribute: "+c.name), diags[0].Detail)
		assert.Contains(t, diags[0].Detail, "(wrapper_path_test.go:", "the site is the func, not the runtime")
		assert.NotContains(t, diags[0].Detail, "hunter2")
	}
}

func TestComparisonWithoutAUsableLogField(t *testing.T) {
	logged := func(field any) context.Context {
		ctx := tfsdklog.NewSubsystem(tfsdklogtest.RootLogger(t.Context(), io.Discard), "framework")
		return tfsdklog.SubsystemSetField(ctx, "framework", "tf_attribute_path", field)
	}
	for ctx, ending := range map[context.Context]string{
		t.Context():                  "a sensitive value.",
		logged(7):                    "a sensitive value.",
		logged(`tags['hunter2'].at`): "Attribute: tags",
	} {
		v := wrapperFromJSON(t, panickingType, `"a"`).(semequal.String)
		equal, diags := v.StringSemanticEquals(ctx, semequal.NewStringValue("b"))
		assert.False(t, equal)
		require.Len(t, diags.Warnings(), 1)
		assert.True(t, strings.HasSuffix(diags[0].Detail(), ending), diags[0].Detail())
	}
}
