package catalog

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// The first half of the scenario is the control.
func TestScenario(t *testing.T) {
	var out strings.Builder
	for _, scenario := range Scenarios() {
		scenario.Play(t, &out)
	}
	without, with, _ := strings.Cut(out.String(), "With the library")
	assert.Contains(t, without, `the blueprint has no property "vrf"`)
	assert.Contains(t, without, "Applies needed: 3.")
	assert.Contains(t, with, "Applies needed: 1.")
}
