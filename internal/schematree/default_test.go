package schematree_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/defaults"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// The framework's interfaces for a Default are internal, so HasDefault spells out their methods.
func TestHasDefaultKnowsTheFrameworksMethods(t *testing.T) {
	for _, attribute := range []schema.Attribute{
		schema.BoolAttribute{Default: struct{ defaults.Bool }{}},
		schema.DynamicAttribute{Default: struct{ defaults.Dynamic }{}},
		schema.Float32Attribute{Default: struct{ defaults.Float32 }{}},
		schema.Float64Attribute{Default: struct{ defaults.Float64 }{}},
		schema.Int32Attribute{Default: struct{ defaults.Int32 }{}},
		schema.Int64Attribute{Default: struct{ defaults.Int64 }{}},
		schema.ListNestedAttribute{Default: struct{ defaults.List }{}},
		schema.MapAttribute{Default: struct{ defaults.Map }{}},
		schema.NumberAttribute{Default: struct{ defaults.Number }{}},
		schema.SingleNestedAttribute{Default: struct{ defaults.Object }{}},
		schema.SetAttribute{Default: struct{ defaults.Set }{}},
		schema.StringAttribute{Default: struct{ defaults.String }{}},
	} {
		assert.True(t, (&schematree.Node{Definition: attribute}).HasDefault(), "%T", attribute)
	}
	assert.False(t, (&schematree.Node{Definition: schema.StringAttribute{}}).HasDefault())
}
