package equiv_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestEscaping(t *testing.T) { run(t, escapingSuites) }

var escapingSuites = declare(
	suite{
		name: "HTMLEscaped", rule: equiv.HTMLEscaped(),
		oneWay: [][]string{{"<a & 'b'>", "&lt;a &amp; &#39;b&#x27;&gt;", "&lt;a &amp;amp; 'b'>"}, {"&amp;", "&amp;amp;", "&"}},
	},
	suite{
		name: "PercentEscaped", rule: equiv.PercentEscaped(),
		oneWay: [][]string{{"a b/c", "a+b%2Fc", "a%2520b/c"}, {"a+b c", "a+b%20c", "a%20b%20c", "a+b%2"}, {"a b c", "a+b+c", "a%20b+c", "a b+c"}},
	},
	suite{
		name: "JSONEscaped", rule: equiv.JSONEscaped(),
		oneWay: [][]string{{"a\"<\n", `a\"\u003c\n`, `a\"<\\n`}, {`a/b`, `"a\/b"`, `"a/b" x`, `"a/b`}},
	},
	suite{name: "Encoded", rule: equiv.Encoded(equiv.Base64().Key), oneWay: [][]string{{"hi", "aGk=", "aGo="}}},
	suite{
		name: "an escaped policy", rule: equiv.Chain(equiv.PercentEscaped(), equiv.Policy()),
		oneWay: [][]string{{`{"Statement":{"Action":"a"}}`, `%7B%22Statement%22:[%7B"Action":["a"]}]}`, `%7B%22Statement%22:[%7B"Action":["b"]}]}`}},
	},
)
