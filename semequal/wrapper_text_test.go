package semequal_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func TestWrappersComposeTheAnswer(t *testing.T) {
	const composed, decomposed = `"Caf\u00e9"`, `"cafe\u0301"`
	requireRefreshed(t, caselessType, composed, decomposed, composed)
	requireRefreshed(t, caselessType, composed, `"cafe\u0300"`, `"cafe\u0300"`)

	set := semequal.SetType{ElemType: caselessType}
	requireRefreshed(t, set, `["B",`+composed+`]`, `[`+decomposed+`,"b"]`, `["B",`+composed+`]`)

	// Terraform would merge a composed "café" with the decomposed one, and plan nothing.
	const added = `["CAF\u00c9","cafe\u0301"]`
	requireRefreshed(t, set, `["caf\u00e9"]`, added, added)
}

func TestMapWrapperComposesKeys(t *testing.T) {
	typ := semequal.MapType{ElemType: caselessType}
	const wrote = `{"\u00e9":"A"}`
	requireRefreshed(t, typ, wrote, `{"e\u0301":"a"}`, wrote)
	for _, changed := range []string{`{"e\u0301":"b"}`, `{"e\u0300":"a"}`} {
		requireRefreshed(t, typ, wrote, changed, changed)
	}
	const twoKeys = `{"\u00e9":"A","e\u0301":"a"}`
	requireRefreshed(t, typ, wrote, twoKeys, twoKeys)
}

func TestOwnFuncSeesComposedText(t *testing.T) {
	var seen string
	typ := semequal.ListType{ElemType: types.MapType{ElemType: types.StringType}}
	typ.SemanticEqualityFunc = func(_ context.Context, _, proposed basetypes.ListValuable) (bool, diag.Diagnostics) {
		seen = proposed.(semequal.List).String()
		return false, nil
	}
	stockRefresh(t, typ, `[]`, `[{"e\u0301":"a\u0300"}]`)
	assert.Equal(t, "[{\"\u00e9\":\"\u00e0\"}]", seen)
}
