package equiv_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestFold(t *testing.T) { run(t, foldSuites) }

var foldSuites = declare(
	suite{
		name: "Fold", rule: equiv.Fold(),
		equal:  [][]string{{"Jo@Example.com", "jo@example.COM", "jo@example.co"}, {"ÉΣ", "éς", "es"}, {"A\xff", "a\xff", "a\xfe", "a\uFFFD"}},
		differ: [][]string{{"ß", "ss"}, {"i", "ı", "İ"}, {"a", "a "}},
	},
)
