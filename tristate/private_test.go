package tristate_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/tristate"
)

// Users' state holds these bytes, so they must never change.
func TestStoredFormatIsGolden(t *testing.T) {
	plan := stateFrom(t, `{"list":[{},{}],"map":{"a/b é":{}}}`)
	for _, c := range []struct {
		at         path.Path
		got        tristate.Bool
		key, value string
	}{
		{path.Root("flag"), on, "tristate.default/flag", `{"version":1,"default":true}`},
		{
			path.Root("list").AtListIndex(1).AtName("flag"), off,
			"tristate.default/list/1/flag", `{"version":1,"default":false}`,
		},
		{
			path.Root("map").AtMapKey("a/b é").AtName("flag"), on,
			"tristate.default/map/a%2Fb%20%C3%A9/flag", `{"version":1,"default":true}`,
		},
	} {
		i := instance{t, newResponse()}
		_, diags := i.create(plan, c.at, c.got)
		require.Empty(t, diags)
		stored, _ := i.resp.Private.GetKey(t.Context(), c.key)
		assert.Equal(t, c.value, string(stored))
	}
}

func TestOnlyAReadableRecordCounts(t *testing.T) {
	for stored, want := range map[string]tristate.Bool{
		`{"version":1,"default":false}`:          off,
		`{"version":1,"default":true,"later":1}`: on,
		`{"version":2,"default":false}`:          unset,
		`{"version":1}`:                          unset,
		`{"version":1,"default":"no"}`:           unset,
		`[]`:                                     unset,
	} {
		i := instance{t, newResponse()}
		require.Empty(t, i.resp.Private.SetKey(t.Context(), "tristate.default/single/flag", []byte(stored)))
		assert.Equal(t, want, i.learned(), stored)
	}
}
