package semequal_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func TestModelFieldMustBeTheWrapperOrAGoType(t *testing.T) {
	ctx := t.Context()
	definition := schema.Schema{
		Attributes: map[string]schema.Attribute{"v": schema.StringAttribute{Required: true, CustomType: caselessType}},
	}
	state := tfsdk.State{Schema: definition, Raw: rawFromJSON(t, definition.Type(), `{"v":"a"}`)}

	var wrapper semequal.String
	require.Empty(t, state.GetAttribute(ctx, path.Root("v"), &wrapper))
	assert.Equal(t, "a", wrapper.ValueString())
	var native string
	require.Empty(t, state.GetAttribute(ctx, path.Root("v"), &native))
	assert.Equal(t, "a", native)
	var model struct {
		V types.String `tfsdk:"v"`
	}
	assert.True(t, state.Get(ctx, &model).HasError())
}

func TestContainerWrappersConvertToAndFromGo(t *testing.T) {
	ctx := t.Context()
	list, diags := semequal.NewListValueFrom(ctx, caselessType, []string{"a"})
	require.Empty(t, diags)
	var elements []semequal.String
	require.Empty(t, list.ElementsAs(ctx, &elements, false))
	assert.Equal(t, "a", elements[0].ValueString())

	set, diags := semequal.NewSetValueFrom(ctx, caselessType, elements)
	require.Empty(t, diags)
	labels, diags := semequal.NewMapValueFrom(ctx, caselessType, map[string]string{"k": "a"})
	require.Empty(t, diags)

	type model struct {
		List semequal.List `tfsdk:"list"`
		Set  semequal.Set  `tfsdk:"set"`
		Map  semequal.Map  `tfsdk:"map"`
	}
	fields := map[string]attr.Type{"list": list.Type(ctx), "set": set.Type(ctx), "map": labels.Type(ctx)}
	object, diags := semequal.NewObjectValueFrom(ctx, fields, model{list, set, labels})
	require.Empty(t, diags)
	assert.Equal(t, `{"list":["a"],"map":{"k":"a"},"set":["a"]}`, object.String())
	var back model
	require.Empty(t, object.As(ctx, &back, basetypes.ObjectAsOptions{}))
	assert.Empty(t, cmp.Diff([]any{list, set, labels}, []any{back.List, back.Set, back.Map}))

	_, diags = semequal.NewListValue(caselessType, []attr.Value{types.StringValue("a")})
	assert.True(t, diags.HasError(), "an element must have the wrapper's type")
}
