package tristate_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func upgrade(t *testing.T, saved string) resource.UpgradeStateResponse {
	resp := resource.UpgradeStateResponse{State: tfsdk.State{Schema: testSchema}}
	req := resource.UpgradeStateRequest{RawState: &tfprotov6.RawState{JSON: []byte(saved)}}
	onOff.StateUpgrader().StateUpgrader(t.Context(), req, &resp)
	return resp
}

func TestUpgradeConvertsWordsAndNothingElse(t *testing.T) {
	const untouched = `"name":"on","serial":9007199254740993,"extra":{"type":["list","string"],"value":["on"]}`
	resp := upgrade(t, `{"flag":"ON","dropped":{"flag":"x"},"single":{"flag":""},"map":{"flag":{"flag":"off"}},
		"list":[{"flag":"default"},{"flag":true},{"flag":null}],"set":[{"flag":"on"},{"flag":"off"}],`+untouched+`}`)
	require.Empty(t, resp.Diagnostics)
	want := stateFrom(t, `{"flag":true,"single":{},"map":{"flag":{"flag":false}},
		"list":[{},{"flag":true},{}],"set":[{"flag":true},{"flag":false}],`+untouched+`}`)
	assert.Empty(t, cmp.Diff(want.Raw, resp.State.Raw))
}

func TestUpgradeNamesAnUnknownWordUnlessItIsSensitive(t *testing.T) {
	resp := upgrade(t, `{"list":[{},{"flag":"maybe"}]}`)
	require.Len(t, resp.Diagnostics, 1)
	assert.Contains(t, resp.Diagnostics[0].Detail(), "saved for list[1].flag")
	assert.Contains(t, resp.Diagnostics[0].Detail(), `unknown word "maybe"`)

	resp = upgrade(t, `{"secret":[{"flag":"hunter2"}]}`)
	require.Len(t, resp.Diagnostics, 1)
	assert.NotImplements(t, (*diag.DiagnosticWithPath)(nil), resp.Diagnostics[0])
	assert.Contains(t, resp.Diagnostics[0].Detail(), "saved for secret[*].flag")
	assert.Contains(t, resp.Diagnostics[0].Detail(), "unknown word")
	assert.NotContains(t, resp.Diagnostics[0].Detail(), "hunter2")
}

func TestUpgradeReportsStateOfAnotherShape(t *testing.T) {
	for _, saved := range []string{``, `{"single":[{"flag":"on"}]}`, `{"flag":["on"]}`, `{"plain":"on"}`} {
		diags := upgrade(t, saved).Diagnostics
		require.Len(t, diags.Errors(), 1, saved)
		assert.Contains(t, diags[0].Detail(), "does not fit the resource's schema")
	}
}
