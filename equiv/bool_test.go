package equiv_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestBool(t *testing.T) { run(t, boolSuites) }

var boolSuites = declare(
	suite{
		name: "Bool", rule: equiv.Bool(),
		equal:   [][]string{{"True", "on", "off"}, {"0", "NO", "", "1"}},
		invalid: map[string]string{"": "not a boolean", "2": "not a boolean"},
	},
)
