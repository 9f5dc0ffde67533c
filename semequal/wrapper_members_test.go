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

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var caselessType = semequal.StringType{SemanticEqualityFunc: semequal.Func(equiv.Fold())}

func TestCollectionFuncComesBeforeItsElements(t *testing.T) {
	var calls []string
	element := semequal.StringType{
		SemanticEqualityFunc: func(
			ctx context.Context, prior, proposed basetypes.StringValuable,
		) (bool, diag.Diagnostics) {
			calls = append(calls, "element")
			return caselessType.SemanticEqualityFunc(ctx, prior, proposed)
		},
	}
	for _, c := range []struct {
		reason string
		answer bool
		want   string
		calls  []string
	}{
		{"equal keeps all of prior and asks no element", true, `["A","B"]`, []string{"list"}},
		{"not equal leaves each element to its own func", false, `["A","c"]`, []string{"list", "element", "element"}},
	} {
		calls = nil
		list := semequal.ListType{
			ElemType: element,
			SemanticEqualityFunc: func(
				context.Context, basetypes.ListValuable, basetypes.ListValuable,
			) (bool, diag.Diagnostics) {
				calls = append(calls, "list")
				return c.answer, nil
			},
		}
		requireRefreshed(t, list, `["A","B"]`, `["a","c"]`, c.want)
		assert.Equal(t, c.calls, calls, c.reason)
	}
}

func TestWrapperContainersWithoutAFuncLeaveItToTheirMembers(t *testing.T) {
	requireRefreshed(t, semequal.ListType{ElemType: caselessType}, `["A","B"]`, `["a","c"]`, `["A","c"]`)
	requireRefreshed(t, semequal.SetType{ElemType: caselessType}, `["A","B"]`, `["a","c"]`, `["A","c"]`)
	requireRefreshed(t, semequal.MapType{ElemType: caselessType}, `{"x":"A","y":"B"}`, `{"x":"a","y":"c"}`,
		`{"x":"A","y":"c"}`)
	object := semequal.ObjectType{AttrTypes: map[string]attr.Type{"x": caselessType, "y": caselessType}}
	requireRefreshed(t, object, `{"x":"A","y":"B"}`, `{"x":"a","y":"c"}`, `{"x":"A","y":"c"}`)
}

func TestEqualNeverKeepsANestedUnknown(t *testing.T) {
	ctx := t.Context()
	list := semequal.ListType{ElemType: types.StringType, SemanticEqualityFunc: alwaysEqual[basetypes.ListValuable]}
	proposed := wrapperFromJSON(t, list, `["a"]`).(semequal.List)
	for member, want := range map[attr.Value]bool{types.StringUnknown(): false, types.StringNull(): true} {
		equal, _ := proposed.ListSemanticEquals(ctx, semequal.NewListValueMust(types.StringType, []attr.Value{member}))
		assert.Equal(t, want, equal, member)
	}

	dynamic := semequal.DynamicType{SemanticEqualityFunc: alwaysEqual[basetypes.DynamicValuable]}
	known := wrapperFromJSON(t, dynamic, `{"type":"string","value":"a"}`).(semequal.Dynamic)
	for _, underlying := range []attr.Value{
		types.StringNull(),
		types.StringUnknown(),
		types.TupleValueMust([]attr.Type{types.StringType}, []attr.Value{types.StringUnknown()}),
	} {
		equal, _ := known.DynamicSemanticEquals(ctx, semequal.NewDynamicValue(underlying))
		assert.False(t, equal, underlying)
	}
}

func TestWithElementTypeKeepsTheFunc(t *testing.T) {
	list := semequal.ListType{SemanticEqualityFunc: alwaysEqual[basetypes.ListValuable]}
	requireRefreshed(t, list.WithElementType(types.BoolType), `[true]`, `[false]`, `[true]`)
	object := semequal.ObjectType{SemanticEqualityFunc: alwaysEqual[basetypes.ObjectValuable]}
	requireRefreshed(t, object.WithAttributeTypes(map[string]attr.Type{"k": types.BoolType}), `{"k":true}`,
		`{"k":false}`, `{"k":true}`)
	assert.False(t, list.WithElementType(types.BoolType).Equal(list.WithElementType(types.StringType)))
}

func TestMissingElemTypeNamesTheField(t *testing.T) {
	for _, typ := range []attr.Type{semequal.ListType{}, semequal.SetType{}, semequal.MapType{}} {
		_, err := typ.ValueFromTerraform(t.Context(), tftypes.Value{})
		assert.ErrorContains(t, err, "needs its own ElemType")
	}
}

func TestMissingAttrTypesIsNotTheEmptyObject(t *testing.T) {
	empty := tftypes.NewValue(tftypes.Object{AttributeTypes: map[string]tftypes.Type{}}, map[string]tftypes.Value{})
	_, err := semequal.ObjectType{}.ValueFromTerraform(t.Context(), empty)
	assert.ErrorContains(t, err, "semequal.ObjectType needs its own AttrTypes")

	for _, typ := range []attr.Type{
		semequal.ObjectType{AttrTypes: map[string]attr.Type{}}, semequal.NewObjectNull(nil).Type(t.Context()),
	} {
		_, err = typ.ValueFromTerraform(t.Context(), empty)
		assert.NoError(t, err)
	}
}
