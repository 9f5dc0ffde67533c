package equiv_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestIdentifier(t *testing.T) { run(t, identifierSuites) }

var identifierSuites = declare(
	suite{
		name: "Identifier", rule: equiv.Identifier(),
		equal: [][]string{
			{"db.sales.orders", `"db".sales."orders"`, "db.sales.ORDERS", "sales.orders", `"db.sales.orders"`},
			{`"a.b".c`, `"a.b"."c"`, `a."b.c"`, "a.b.c"}, {"my-db.a b", `"my-db"."a b"`, `"my-db"."a  b"`},
			{`"a"".""b".c`, `"a"".""b"."c"`, `"a"."b".c`}, {"é", `"é"`, "É", `"é "`},
		},
		differ: [][]string{{"orders", "orders ", " orders", "orders\n", "\uFEFForders", "orders\u00a0"}},
		invalid: map[string]string{
			"": "empty", "a..b": "part 2: it is empty", "a.": "part 2", `""`: "empty", `"a`: "not closed", `"a"b`: "follows",
			"`a`": "needs double quotes", "[a]": "needs double quotes", "a . b": "part 1", `a"b`: "part 1",
		},
	},
	suite{
		name: "Identifier in capitals", rule: equiv.Identifier(equiv.UnquotedUpper()),
		equal: [][]string{
			{"db.Orders_1$", `"DB"."ORDERS_1$"`, `db."Orders_1$"`, `db."orders_1$"`}, {"É", `"É"`, `"é"`},
		},
		invalid: map[string]string{"my-db": "needs double quotes", "1a": "needs double quotes", "é": "not ASCII"},
	},
	suite{
		name: "Identifier in lower case", rule: equiv.Identifier(equiv.UnquotedLower()),
		equal:   [][]string{{"Orders", `"orders"`, `"Orders"`, `"ORDERS"`}},
		invalid: map[string]string{"É": "not ASCII"},
	},
)

func FuzzIdentifier(f *testing.F) { fuzzKeyIsASpelling(f, identifierSuites) }
