package planmodifier_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

func TestDigestOfUnknownIsUnknown(t *testing.T) {
	got, diags := planmodifier.DigestOf(t.Context(), planmodifier.Values(types.ListValueMust(types.StringType, []attr.Value{types.StringUnknown()})))
	assert.Empty(t, diags)
	assert.True(t, got.IsUnknown())
}

func TestDigestOfTakesOnlyPlainValues(t *testing.T) {
	for _, sources := range [][]planmodifier.Source{nil, {data}, {constant(str("a"))}, {planmodifier.Values(str("a")).Secret()}} {
		_, diags := planmodifier.DigestOf(t.Context(), sources...)
		assert.Contains(t, onlyError(t, diags), "made by Values")
	}
}
