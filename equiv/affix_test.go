package equiv_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestAffixes(t *testing.T) { run(t, affixSuites) }

var affixSuites = declare(
	suite{
		name: "OptionalPrefix", rule: equiv.OptionalPrefix("refs/heads/"),
		oneWay: [][]string{{"main", "refs/heads/main", "refs/tags/main", "refs/heads/refs/heads/main"}, {"refs/heads/main", "main", "ain"}},
	},
	suite{name: "OptionalSuffix", rule: equiv.OptionalSuffix(":latest"), oneWay: [][]string{{"nginx", "nginx:latest", "nginx:1"}}},
	suite{
		name: "IgnorePrefix", rule: equiv.IgnorePrefix("folders/"),
		equal:  [][]string{{"folders/12", "12", "folders/13", "Folders/12", "folders/folders/12"}},
		differ: [][]string{{"", "folders/", "folders/folders/"}},
	},
	suite{name: "IgnoreSuffix", rule: equiv.IgnoreSuffix(":*"), equal: [][]string{{"g:*", "g", "g:", "g:*:*", ":*g"}}},
	suite{name: "IgnoreChars", rule: equiv.Chain(equiv.Fold(), equiv.IgnoreChars(" _")), equal: [][]string{{"East US_2", "eastus2", "eastus", "east-us2"}}},
)
