package equiv_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestDescription(t *testing.T) {
	own := equiv.New(equiv.Fold().Key).Description()
	for _, s := range suites {
		if !strings.Contains(s.rule.String(), "New") {
			assert.NotContains(t, s.rule.Description(), own, "%s has no words of its own", s.rule)
		}
	}
	assert.Equal(t, "white space around the text is ignored, and in the API's answer, letter case is ignored",
		equiv.Chain(equiv.Trim(), equiv.AcceptOnly(equiv.Fold())).Description())
	assert.NotContains(t, equiv.IgnorePrefix("secret").Description(), "secret")
}
