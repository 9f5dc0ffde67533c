package equiv_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestMasked(t *testing.T) { run(t, maskSuites) }

var maskSuites = declare(
	suite{
		name: "Masked", rule: equiv.Masked(),
		oneWay: [][]string{
			{"secret-value", "********", "**", "", "secret-valuf", "REDACTED", "--------"},
			{"secret-value", "sec•••ue", "sex•••ue", "sec•••uf", "secret-value***", "secret-v***t-value"},
			{"1111-2222-3333", "****-****-3333", "****-****-3334", "****-****-333"},
		},
		differ: [][]string{{"old", "new"}},
	},
	suite{
		name: "Masked with options", rule: equiv.Masked(equiv.MaskChars("x"), equiv.Placeholder("REDACTED"), equiv.Placeholder("")),
		oneWay: [][]string{{"secret", "xxxx", "****"}, {"secret", "REDACTED", "REDACTED!"}, {"secret", "", " "}},
	},
)
