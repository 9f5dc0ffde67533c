package equiv_test

import (
	"strings"
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestPEM(t *testing.T) { run(t, pemSuites) }

var pemSuites = declare(
	suite{
		name: "PEM", rule: equiv.PEM(),
		equal: [][]string{
			{
				block("KEY", "YWJj\nZGVm"), "-----BEGIN KEY----- \r\n  YWJjZGVm\r\n-----END KEY-----",
				block("KEY", "YWJjZGVn"), block("CERT", "YWJjZGVm"), "YWJjZGVm",
			},
			{
				block("A", "YQ==") + block("A", "Yg=="), block("A", "YQ==") + "\n" + block("A", "\nYg=="),
				block("A", "YQ=="), block("A", "Yg==") + block("A", "YQ=="),
			},
			{
				block("A", "DEK-Info: 1\n\nYQ=="), block("A", "DEK-Info: 1\r\n\r\nYQ=="),
				block("A", "DEK-Info: 2\n\nYQ=="), block("A", "YQ=="),
			},
			{
				"a  note\n" + block("A", "YQ=="), "a note\n\n" + block("A", "YQ=="),
				block("A", "YQ=="), block("A", "YQ==") + "a note",
			},
			{block(openSSH, "YWJjZGVm"), block(openSSH, "YWJj\n\nZGVm") + "\n", block(openSSH, "YWJjZGVn")},
		},
		// OpenSSL 3.0, OpenSSH 9.2 or Go refuses a real file with any of these faults.
		oneWay: [][]string{
			broken("KEY", "YWJjZGVm", "\uFEFF  -----BEGIN KEY-----\r\n  YWJjZGVm\r\n  -----END KEY-----"),
			broken("A", "YQ==", "\uFEFF"+block("A", "YQ==")),
			broken("A", "YQ==", "-----BEGIN A-----\nYQ==\n -----END A-----\n"),
			broken("A", "YQ==", "-----BEGIN A-----\nYQ==-----END A-----\n"),
			broken("A", "YQ==", "-----BEGIN A-----\rYQ==\r-----END A-----\r"),
			broken("A", "YQ==", block("A", "YQ")), broken("A", "+/+/", block("A", "-_-_")),
			broken("A", "YQ==", block("A", "YQ==\n")), broken("A", "YQ==", block("A", "\u00a0YQ==")),
			broken("A", "YWJjZGVm", block("A", "YWJj\n\nZGVm")), broken("A", "YWJjZGVm", block("A", "\nYWJj\nZGVm")),
			broken("A", "DEK-Info: 1\n\nYQ==", block("A", "DEK-Info: 1\r\nYQ==")),
			broken("A", "DEK-Info: 1\n\nYQ==", block("A", " DEK-Info: 1\n\nYQ==")),
			broken("A", "DEK-Info: 1\n\nYWJjZGVm", block("A", "DEK-Info: 1\n\nYWJj\nZGVm")),
			broken(openSSH, "YQ==", strings.TrimSpace(block(openSSH, "YQ=="))),
			broken(openSSH, "YQ==", strings.ReplaceAll(block(openSSH, "YQ=="), "\n", "\r\n")),
			broken(openSSH, "YQ==", "\n"+block(openSSH, "YQ==")), broken(openSSH, "YQ==", "\uFEFF"+block(openSSH, "YQ==")),
			{"a note " + block("A", "YQ=="), "a note\n" + block("A", "YQ=="), block("A", "YQ==")},
			{
				"-----BEGIN A----- YQ== -----END A----- -----BEGIN A----- Yg== -----END A-----",
				strings.TrimSpace(block("A", "YQ==")) + block("A", "Yg=="), block("A", "YQ=="),
			},
			{
				strings.TrimSpace(block("A", "YQ==")) + block("A", "Yg=="),
				block("A", "YQ==") + block("A", "Yg=="), block("A", "YQ=="),
			},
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

const openSSH = "OPENSSH PRIVATE KEY"

// broken returns a one-way case: text, the block that repairs it, and another block.
func broken(label, body, text string) []string {
	return []string{text, block(label, body), block(label, "Yg==")}
}

func block(label, body string) string {
	return "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n"
}
