package equiv_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestWhitespace(t *testing.T) { run(t, whitespaceSuites) }

var whitespaceSuites = declare(
	suite{name: "Trim", rule: equiv.Trim(), equal: [][]string{{"\uFEFF a b\r\n", "a b", "a  b", "ab"}}},
	suite{name: "TrimEnd", rule: equiv.TrimEnd(), equal: [][]string{{" a\r\n\n", " a", "a"}}},
	suite{name: "TrimLines", rule: equiv.TrimLines(), equal: [][]string{{"a \r\n\n b\t\n", "a\n\n b", "a\n b", "a\n\nb"}}},
	suite{name: "LineEnds", rule: equiv.LineEnds(), equal: [][]string{{"\uFEFFa\r\nb\rc\n", "a\nb\nc\n", "a\nb\nc", "a\n\nb\nc\n"}}},
	suite{name: "CollapseSpace", rule: equiv.CollapseSpace(), equal: [][]string{{" a\n\n\tb ", "a b", "ab"}}},
)
