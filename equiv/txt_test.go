package equiv_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestTXT(t *testing.T) { run(t, txtSuites) }

var txtSuites = declare(
	suite{
		name: "TXT", rule: equiv.TXT(),
		oneWay: [][]string{
			{`v=spf1 "a"; -all`, `"v=spf1 \"a\"\; -all"`, `"v=spf1 \"a\"; ~all"`}, {"", `""`, `" "`},
			{"abcd", `"ab" "cd"`, `"ab" " cd"`, `"ab" cd`, `"cd" "ab"`}, {`"a b"`, "a b", `"a" "b"`},
		},
		differ: [][]string{{`"\052"`, "052", `"`}},
	},
)
