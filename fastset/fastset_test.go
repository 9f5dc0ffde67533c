package fastset_test

import (
	"math/big"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/fastset"
)

func TestValueFromIsSetValueFrom(t *testing.T) {
	type named struct {
		Name types.String `tfsdk:"name"`
	}
	object, unknown := nameObject("a").Type(t.Context()), named{types.StringUnknown()}
	for reason, c := range map[string]struct {
		typ      attr.Type
		elements any
		valid    bool
	}{
		"strings":                    {types.StringType, []string{"a", "A"}, true},
		"nil is null":                {types.StringType, []string(nil), true},
		"empty is not":               {types.StringType, []string{}, true},
		"a pointer":                  {types.StringType, &[]string{"a"}, true},
		"a set":                      {types.StringType, types.SetUnknown(types.StringType), true},
		"structs":                    {object, []named{{types.StringValue("a")}, {types.StringNull()}}, true},
		"unknowns may yet differ":    {object, []named{unknown, unknown}, true},
		"sets in one order":          {types.SetType{ElemType: types.BoolType}, [][]bool{{true, false}, {true}}, true},
		"sets in two":                {types.SetType{ElemType: types.BoolType}, [][]bool{{true, false}, {false, true}}, false},
		"a duplicate":                {types.StringType, []string{"a", "b", "a"}, false},
		"two nulls":                  {types.StringType, []*string{nil, nil}, false},
		"one number, two precisions": {types.NumberType, []*big.Float{big.NewFloat(2), new(big.Float).SetInt64(2)}, false},
		"an element's own check":     {types.Int64Type, []types.Number{types.NumberValue(big.NewFloat(0.5))}, false},
		"the wrong type":             {types.BoolType, []string{"a"}, false},
		"no slice":                   {types.StringType, "a", false},
	} {
		want, wantDiags := types.SetValueFrom(t.Context(), c.typ, c.elements)
		got, diags := fastset.ValueFrom(t.Context(), c.typ, c.elements)
		assert.Equal(t, want, got, reason)
		assert.Equal(t, []bool{c.valid, c.valid}, []bool{!wantDiags.HasError(), !diags.HasError()}, reason)
	}
}
