package tristates

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

// The first half of the scenario is the control for Optional with Computed.
func TestScenario(t *testing.T) {
	var out strings.Builder
	for _, scenario := range Scenarios() {
		scenario.Play(t, &out)
	}
	assert.Contains(t, out.String(), "No request was sent, and the API still holds false.")
	assert.Contains(t, out.String(), `The API received PATCH {"learned":null}`)
}

func TestControlOptionalAloneFailsWhereTheAPIEchoesOrOmits(t *testing.T) {
	w := harness.New(t, framework, newAPIWithControls())
	w.Write(`
resource "fake_optional" "a" { id = "a" }
resource "fake_optional_falsy" "a" {
  id    = "a"
  falsy = false
}`)
	errors := w.Plan().TryApply().Errors
	assert.Contains(t, errors.About("fake_optional.a").String(), "was null, but now cty.True")
	assert.Contains(t, errors.About("fake_optional_falsy.a").String(), "was cty.False, but now null")
}
