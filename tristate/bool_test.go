package tristate_test

import (
	"encoding/json"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/ptr"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/tristate"
)

var (
	on, off, unset, unknown = tristate.True(), tristate.False(), tristate.Unset(), tristate.Unknown()
	known                   = []tristate.Bool{on, off, unset}
	all                     = []tristate.Bool{on, off, unset, unknown}
)

func TestZeroValueIsUnset(t *testing.T) {
	var zero tristate.Bool
	assert.True(t, zero.IsNull())
	assert.True(t, zero.Equal(tristate.FromPointer(nil)))
	assert.Nil(t, zero.Pointer())
}

func TestEqualTellsAllFourStatesApart(t *testing.T) {
	for i, a := range all {
		for j, b := range all {
			assert.Equal(t, i == j, a.Equal(b), "%s and %s", a, b)
		}
	}
	assert.False(t, on.Equal(types.BoolValue(true)))
}

func TestPointers(t *testing.T) {
	assert.Equal(t, ptr.To(true), on.Pointer())
	assert.Equal(t, ptr.To(false), off.Pointer())
	assert.Nil(t, unknown.Pointer(), "unknown must not be sent as false")
	for _, b := range known {
		assert.Equal(t, b, tristate.FromPointer(b.Pointer()))
	}
}

type body struct {
	Flag tristate.Bool `json:"flag,omitzero"`
}

func TestJSONRoundTrip(t *testing.T) {
	for text, b := range map[string]tristate.Bool{`{"flag":true}`: on, `{"flag":false}`: off, `{}`: unset} {
		data, err := json.Marshal(body{b})
		require.NoError(t, err)
		assert.Equal(t, text, string(data))

		var back body
		require.NoError(t, json.Unmarshal(data, &back))
		assert.Equal(t, b, back.Flag)
	}
}

func TestJSONNullUnsets(t *testing.T) {
	got := body{on}
	require.NoError(t, json.Unmarshal([]byte(`{"flag":null}`), &got))
	assert.Equal(t, unset, got.Flag)
}

func TestJSONRefusesUnknownAndNonBools(t *testing.T) {
	_, err := json.Marshal(body{unknown})
	require.ErrorIs(t, err, tristate.ErrUnknown)
	for _, text := range []string{`"true"`, `""`, `0`, `{}`} {
		assert.Error(t, json.Unmarshal([]byte(text), new(tristate.Bool)), text)
	}
}

func TestBoolsCanBeComparedWithTheOperator(t *testing.T) {
	assert.True(t, tristate.FromPointer(ptr.To(true)) == tristate.True())
	assert.False(t, tristate.Unset() == tristate.False())
}
