package equiv_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestBase64(t *testing.T) { run(t, base64Suites) }

var base64Suites = declare(
	suite{
		name: "Base64", rule: equiv.Base64(),
		equal:   [][]string{{"+/+/YQ==", "-_-_\r\nYQ\n", "_-_-YQ", "+/+/yq=="}},
		invalid: map[string]string{"+_+_": "alphabet", "YR==": "ends", "YQ=": "ends", "YQ==YQ==": "ends"},
	},
)
