package tristate_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/tristate"
)

func TestEveryStateSurvivesACollection(t *testing.T) {
	set, diags := types.SetValueFrom(t.Context(), tristate.BoolType{}, all)
	require.Empty(t, diags)
	var back []tristate.Bool
	require.Empty(t, set.ElementsAs(t.Context(), &back, false))
	assert.Equal(t, all, back)
}

func TestBoolTypeWrapsOnlyBools(t *testing.T) {
	wrapped, diags := tristate.BoolType{}.ValueFromBool(t.Context(), types.BoolValue(false))
	require.Empty(t, diags)
	assert.Equal(t, off, wrapped)

	_, err := tristate.BoolType{}.ValueFromTerraform(t.Context(), tftypes.NewValue(tftypes.String, "true"))
	require.Error(t, err)
	assert.False(t, tristate.BoolType{}.Equal(types.BoolType))
}
