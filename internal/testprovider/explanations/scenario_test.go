package explanations

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestScenario(t *testing.T) {
	var out strings.Builder
	Scenarios()[0].Play(t, &out)
	t.Log(out.String())
	assert.Contains(t, out.String(), "If this API ignores letter case in `email`, declare `semequal.By(equiv.Fold())`.")
	assert.Contains(t, out.String(), "Both hold.")
}

func TestScenarioOfALastingDiff(t *testing.T) {
	var out strings.Builder
	scenario := Scenarios()[1]
	scenario.Play(t, &out)
	t.Log(out.String())
	assert.Contains(t, out.String(), "Lasting Diff of email in fake_user: semequal.By(equiv.Fold())")
	assert.Contains(t, out.String(), scenario.Fix+" // If this API ignores letter case in `email`.")
}
