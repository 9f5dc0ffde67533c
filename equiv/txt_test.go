package equiv_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestTXT(t *testing.T) { run(t, txtSuites) }

var txtSuites = declare(
	suite{
		name: "TXT", rule: equiv.TXT(),
		equal:  [][]string{{`v=spf1 "a"; -all`, `"v=spf1 \"a\"\; -all"`, `"v=spf1 \"a\"; ~all"`}, {"", `""`, `" "`}},
		oneWay: [][]string{{"abcd", `"ab" "cd"`, `"ab" " cd"`, `"ab" cd`, `"cd" "ab"`}},
		differ: [][]string{{`"\052"`, "052", `"`}},
	},
)
