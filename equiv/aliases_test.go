package equiv_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestAliases(t *testing.T) { run(t, aliasesSuites) }

var aliasesSuites = declare(
	suite{
		name: "Aliases", rule: equiv.Aliases(map[string]string{"6": "TCP", "tcp": "6", "17": "UDP", "a": "b", "b": "a", "c": "c"}),
		equal: [][]string{{"6", "TCP", "UDP", "17", "Tcp"}, {"tcp", "TCP", "udp"}, {"a", "b", "c"}},
	},
	suite{
		name: "Aliases after Fold", rule: equiv.Chain(equiv.Fold(), equiv.Aliases(map[string]string{"roles/dataOwner": "OWNER"})),
		equal: [][]string{{"ROLES/dataowner", "Owner", "owners"}},
	},
	suite{
		name: "Aliases before Duration", rule: equiv.Chain(equiv.Aliases(map[string]string{"never": "0s"}), equiv.Duration()),
		equal: [][]string{{"never", "0h", "1s", "always"}},
	},
)
