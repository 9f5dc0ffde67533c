package equiv_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestSeparated(t *testing.T) { run(t, separatedSuites) }

var separatedSuites = declare(
	suite{
		name: "Separated", rule: equiv.Separated(","),
		equal: [][]string{
			{`CN=Doe\, J, O=x`, `CN=Doe\, J,O=x`, `CN=Doe\,J,O=x`}, {`'a, b', O'Neil, c`, `'a, b',O'Neil,c`, `'a,b',O'Neil,c`}, {`a\"b, "c, d"`, `a\"b,"c, d"`, `a\"b,"c,d"`},
			{"a, b ,c\n", "a,b,c", "b,a,c", "a,b,c,", "a,b,c,c", "a b,c"}, {`"a, b" ,c`, `"a, b",c`, `"a,b",c`}, {`"\", b" ,c`, `"\", b",c`, `"\",b",c`}, {"", " ", ","},
		},
	},
	suite{
		name: "Separated by space", rule: equiv.Separated(" ", equiv.AnyOrder()),
		equal: [][]string{{"read  write\tadmin", "admin read write", "admin read", "admin read read write"}},
	},
	suite{
		name: "Separated set", rule: equiv.Separated("\n", equiv.AsSet(), equiv.EachItem(equiv.CIDR())),
		equal: [][]string{{"::1\r\n10.0.0.1\r\n\r\nany\r\n", "any\n10.0.0.1/32\n0::1\n::1", "ANY\n10.0.0.1\n::1", "10.0.0.1\n::1"}},
	},
	suite{
		name: "Separated one-way items", rule: equiv.Separated(",", equiv.AnyOrder(), equiv.EachItem(equiv.VersionPrefix())),
		oneWay: [][]string{{"1,1.2", "1.3.0,1.2.5", "1.3.0,1.4.0", "1.2.5"}},
	},
)
