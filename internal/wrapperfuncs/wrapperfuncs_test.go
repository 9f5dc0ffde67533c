package wrapperfuncs_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/wrapperfuncs"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

type caseless struct{}

func (caseless) Rule() equiv.Rule { return equiv.Fold() }

func TestDropped(t *testing.T) {
	var (
		full      = semequal.StringType{SemanticEqualityFunc: semequal.Func(equiv.Fold())}
		bare      = semequal.StringType{}
		carried   = semequal.StringTypeOf[caseless]{}
		validated = semequal.StringType{ValidateFunc: func(context.Context, basetypes.StringValuable) diag.Diagnostics {
			return nil
		}}
	)
	// under declares one type for a child, and gives its parent a type that has another.
	under := func(declared basetypes.StringTypable, derived attr.Type) schema.Attribute {
		return schema.ListNestedAttribute{
			CustomType: types.ListType{ElemType: types.ObjectType{AttrTypes: map[string]attr.Type{"v": derived}}},
			NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
				"v": schema.StringAttribute{CustomType: declared},
			}},
		}
	}
	beside := func(stated, custom attr.Type) schema.Attribute {
		return schema.ListAttribute{ElementType: stated, CustomType: types.ListType{ElemType: custom}}
	}
	for reason, c := range map[string]struct {
		attribute schema.Attribute
		want      string
	}{
		"no wrapper":                  {under(nil, types.StringType), ""},
		"a func":                      {schema.StringAttribute{CustomType: full}, ""},
		"no func":                     {schema.StringAttribute{CustomType: bare}, "a has no"},
		"only validation":             {schema.StringAttribute{CustomType: validated}, ""},
		"a set that only pairs":       {schema.SetAttribute{CustomType: semequal.SetType{ElemType: full}}, ""},
		"elements with no func":       {schema.MapAttribute{ElementType: &bare}, "a[*] has no"},
		"repeated by the parent":      {under(full, full), ""},
		"given by the parent alone":   {under(bare, full), ""},
		"carried by the Go type":      {under(carried, carried), ""},
		"validation, which survives":  {under(validated, bare), ""},
		"derived from a String":       {under(full, bare), "a[*].v loses"},
		"derived from a plain field":  {under(carried, types.StringType), "a[*].v loses"},
		"only in the model":           {under(nil, bare), "a[*].v has no"},
		"repeated beside ElementType": {beside(full, full), ""},
		"left out beside ElementType": {beside(full, types.StringType), "a[*] loses its Semantic"},
		"left out further in": {
			beside(types.MapType{ElemType: full}, types.MapType{ElemType: types.StringType}), "a[*][*] loses",
		},
		"validation that is repeated": {beside(validated, validated), ""},
		"validation that is left out": {beside(validated, types.StringType), "a[*] loses its ValidateFunc"},
		"left out beside AttributeTypes": {schema.ObjectAttribute{
			AttributeTypes: map[string]attr.Type{"v": full},
			CustomType:     types.ObjectType{AttrTypes: map[string]attr.Type{"v": types.StringType}},
		}, "a.v loses"},
		"left out in a nested attribute": {schema.SingleNestedAttribute{
			Attributes: map[string]schema.Attribute{"v": beside(full, types.StringType)},
		}, "a.v[*] loses"},
	} {
		definition := schema.Schema{Attributes: map[string]schema.Attribute{"a": c.attribute}}
		losses := wrapperfuncs.Dropped(t.Context(), schematree.Of(t.Context(), definition))
		if c.want == "" {
			assert.Empty(t, losses, reason)
		} else if assert.Len(t, losses, 1, reason) {
			assert.Contains(t, losses.Errors()[0].Detail(), "type of "+c.want, reason)
		}
	}
}
