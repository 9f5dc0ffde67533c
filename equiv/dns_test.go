package equiv_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestDNSName(t *testing.T) { run(t, dnsSuites) }

var dnsSuites = declare(
	suite{
		name: "DNSName", rule: equiv.DNSName(),
		equal: [][]string{
			{"_DMARC.Example.com.", "_dmarc.example.com", "dmarc.example.com"}, {"*.example.com", `\052.example.com.`, "example.com"},
			{"_x.Bücher.example", "_x.xn--bcher-kva.example.", "_x.bucher.example"}, {"faß.example", "XN--FA-HIA.example", "fass.example"},
			{"FAẞ.example", "faß.example", "fass.example"},
			{"xn--a-.ü.example", "xn--a-.xn--tda.example", "a.ü.example"},
			{"0/25.2.0.192.IN-ADDR.arpa", "0/25.2.0.192.in-addr.arpa.", "0/26.2.0.192.in-addr.arpa"}, {`A\100b`, `a\100b.`, `a\101b`},
		},
		oneWay: [][]string{{" .", ".", ""}},
		invalid: map[string]string{
			"a..b": "label 2", "a b": "label 1", "a.b..": "label 3", "é\xff": "UTF-8",
			"verify=AbC": "label 1", `"AbC"`: "label 1", "example.com/Path": "label 2", "Jo@example.com": "label 1",
		},
	},
	suite{
		name: "DNSName in a zone", rule: equiv.DNSName(equiv.InZone("Example.com.")),
		equal: [][]string{{"www", "www.example.com", "www.", "www.example.com.example.com."}, {"@", "example.com.", "myexample.com"}},
	},
)
