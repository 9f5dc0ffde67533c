package equiv_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestPEM(t *testing.T) { run(t, pemSuites) }

var pemSuites = declare(
	suite{
		name: "PEM", rule: equiv.PEM(),
		equal: [][]string{
			{block("KEY", "YWJj\nZGVm"), "\uFEFF  -----BEGIN KEY-----\r\n  YWJjZGVm\r\n  -----END KEY-----", block("KEY", "YWJjZGVn"), block("CERT", "YWJjZGVm"), "YWJjZGVm"},
			{block("A", "YQ==") + block("A", "Yg=="), "-----BEGIN A----- YQ== -----END A----- -----BEGIN A----- Yg== -----END A-----", block("A", "YQ=="), block("A", "Yg==") + block("A", "YQ==")},
			{block("A", "DEK-Info: 1\n\nYQ=="), block("A", "DEK-Info: 1\r\nYQ=="), block("A", "DEK-Info: 2\n\nYQ=="), block("A", "YQ==")},
			{"a  note\n" + block("A", "YQ=="), "a note " + block("A", "YQ=="), block("A", "YQ=="), block("A", "YQ==") + "a note"},
		},
		invalid: map[string]string{"text": "no BEGIN", block("A", "YQ==") + block("A", "!"): "block 2", "-----BEGIN A-----\nYQ==\n-----END B-----": "no matching END", block("A", "") + "-----END A-----": "block 2"},
	},
	suite{
		name: "PEM stripped", rule: equiv.PEM(equiv.OrStripped()),
		oneWay: [][]string{
			{"note\n" + block("A", "YQ=="), block("A", "YQ=="), "other\n" + block("A", "YQ=="), block("A", "Yg==")},
			{block("A", "YQ=="), "YQ==", "Yg=="}, {"YQ==", block("A", "YQ=="), block("A", "YQ==") + block("A", "Yg==")},
		},
	},
)

func block(label, body string) string {
	return "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n"
}
