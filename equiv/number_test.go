package equiv_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestNumber(t *testing.T) { run(t, numberSuites) }

var numberSuites = declare(
	suite{
		name: "Number", rule: equiv.Number(),
		equal: [][]string{
			{"1", "+01.00", "-1", "1.000000000000000000001"}, {"1500", "1.5E3", "1.5e4"}, {"-0.0", "0e5", "1e-999"}, {".5", "5.e-1", "5"},
			{"9007199254740993", "9007199254740993.0", "9007199254740992"}, {"1e1000000", "10e999999", "1e999999"},
		},
		invalid: map[string]string{"1e2000000000": "exponent is past the limit", "1e99999999999999999999": "exponent is past the limit", "0x10": "decimal", "NaN": "decimal", "": "decimal", "1,5": "decimal", "1e": "decimal", ".": "decimal"},
	},
	suite{
		name: "Float32", rule: equiv.Number(equiv.Float32()),
		equal:  [][]string{{"0.002", "0.0020000000949949026", "0.0020000003278255463"}, {"0.9950000000000001", "0.995", "0.99501"}, {"16777217", "16777216", "16777218"}},
		differ: [][]string{{"1e39", "2e39"}, {"0", "1e-50", "2e-50"}},
	},
	suite{name: "Float64", rule: equiv.Number(equiv.Float64()), equal: [][]string{{"0.1", "0.10000000000000001", "0.10000000000000002"}}},
)
