package attributerules

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestScenarios(t *testing.T) {
	var out strings.Builder
	for _, scenario := range Scenarios() {
		scenario.Play(t, &out)
	}
	assert.Contains(t, out.String(), "replace fake_plain_disk.data")
	assert.Contains(t, out.String(), `.rules[1].name: was cty.StringVal("admin"), but now cty.StringVal("web")`)
	assert.Contains(t, out.String(), "update fake_allowlist.office\n  api | no request\n")
	assert.Contains(t, out.String(), "update fake_gateway.main\n  api | PUT /documents/gateway/main\n  $ plan\n      No changes.")
}
