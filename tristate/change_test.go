package tristate_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/tristate"
)

type patchBody struct {
	Flag tristate.Change `json:"flag,omitzero"`
}

func TestDiff(t *testing.T) {
	for _, c := range []struct {
		prior, planned tristate.Bool
		want           string
	}{
		{unset, unset, `{}`}, {unset, on, `{"flag":true}`}, {unset, off, `{"flag":false}`},
		{on, unset, `{"flag":null}`}, {on, on, `{}`}, {on, off, `{"flag":false}`},
		{off, unset, `{"flag":null}`}, {off, on, `{"flag":true}`}, {off, off, `{}`},
	} {
		change := tristate.Diff(c.prior, c.planned)
		data, err := json.Marshal(patchBody{change})
		require.NoError(t, err)
		assert.Equal(t, c.want, string(data), c)
		assert.Equal(t, c.want != `{}`, change.Changed(), c)
		assert.Equal(t, c.want == `{"flag":null}`, change.Cleared(), c)
	}
}

func TestAChangeToUnknownIsNeverSentOrDropped(t *testing.T) {
	for _, prior := range all {
		_, err := json.Marshal(patchBody{tristate.Diff(prior, unknown)})
		assert.ErrorIs(t, err, tristate.ErrUnknown)
	}
}

func TestWithoutOmitzeroAnUnchangedValueIsRestated(t *testing.T) {
	data, err := json.Marshal(tristate.Diff(on, on))
	require.NoError(t, err)
	assert.Equal(t, "true", string(data))
}
