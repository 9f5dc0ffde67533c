package equiv_test

import (
	"strings"
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestChain(t *testing.T) { run(t, chainSuites) }

var chainSuites = declare(
	suite{name: "empty Chain", rule: equiv.Chain(), differ: [][]string{{"a", "A", "a "}}},
	suite{name: "Chain", rule: equiv.Chain(equiv.Trim(), equiv.Fold()), equal: [][]string{{" A", "a\n", "b"}}},
	suite{
		name: "Chain of parsers", rule: equiv.Chain(equiv.Base64(), equiv.JSON()),
		equal:   [][]string{{"eyJhIjoxfQ==", "eyAiYSI6IDEuMCB9", "eyJhIjoyfQ=="}},
		invalid: map[string]string{"eyJhIjo=": "not valid JSON", "!": "not base64"},
	},
	suite{name: "Chain does not fall through", rule: equiv.Chain(equiv.JSON(), equiv.Fold()), differ: [][]string{{"abc", "ABC"}}},
	suite{name: "AcceptOnly", rule: equiv.AcceptOnly(equiv.Fold()), oneWay: [][]string{{"a", "A", "b"}}},
	suite{
		name: "Chain through AcceptOnly", rule: equiv.Chain(equiv.Chain(equiv.AcceptOnly(equiv.Fold())), equiv.Trim()),
		equal: [][]string{{" a", "a", "b"}}, oneWay: [][]string{{" A", "a", "b"}},
	},
	suite{
		name: "Chain with AcceptOnly of a parser", rule: equiv.Chain(equiv.AcceptOnly(equiv.JSON()), equiv.Trim()),
		equal: [][]string{{" no JSON", "no JSON", "no  JSON"}}, oneWay: [][]string{{"[1]", "[ 1 ]", "[2]"}},
	},
	suite{
		name: "Chain with a mask", rule: equiv.Chain(equiv.Trim(), equiv.Masked(), equiv.JSON()),
		equal: [][]string{{"[1]", "[ 1 ]", "[2]"}}, oneWay: [][]string{{"[1]", " **** ", "[2]", "x***"}},
	},
	suite{
		name: "Accepting", rule: equiv.Accepting(func(wrote, got string) bool { return strings.HasPrefix(got, wrote+"-") }),
		oneWay: [][]string{{"web", "web-x7", "webx7"}},
	},
)
