package equiv_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestQuantities(t *testing.T) { run(t, quantitySuites) }

var quantitySuites = declare(
	suite{
		name: "Quantity", rule: equiv.Quantity(),
		equal:   [][]string{{"1Gi", "1024Mi", "1G"}, {"1.5Ki", "1536", "1500"}, {"1e3", "1k", "1E", "1Ki"}, {"1E", "1000P", "1Ei"}, {"100n", "0.1u", "100u"}, {"9Ei", "9216Pi", "10Ei"}},
		invalid: map[string]string{"1K": "expected", "1 Gi": "expected", "Gi": "expected", "1e3k": "both", "1e2000000000": "limit", "1e5000": "limit"},
	},
	suite{
		name: "ByteSize 1024", rule: equiv.ByteSize(1024),
		equal:   [][]string{{"64MB", "65536kB", "64000kB"}, {"1.5 GiB", "1536m", "1500m"}, {"1024", "1k", "1000 bytes"}, {"0.5k", "512", "0"}},
		invalid: map[string]string{"1iB": "expected", "1 GBs": "expected", "": "expected", "0100": "octal", "+0100 MB": "octal"},
	},
	suite{
		name: "ByteSize 1000", rule: equiv.ByteSize(1000, equiv.DefaultSizeUnit("kB")),
		equal: [][]string{{"2T", "2000GB", "2048G", "2TiB"}, {"4000", "4MB", "4000B"}},
	},
)
