package equiv_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestHexadecimal(t *testing.T) { run(t, hexSuites) }

var hexSuites = declare(
	suite{
		name: "Hex", rule: equiv.Hex(), equal: [][]string{{"0A:bC:01", "0x0abc01", "0abc", "000abc01"}},
		invalid: map[string]string{"a:bc:d": "pairs", "0g": "pairs", "--": "no digits"},
	},
	suite{
		name: "MAC", rule: equiv.MAC(),
		equal:   [][]string{{"00-1A-2B-3C-4D-5E", "001a.2b3c.4d5e", "001a.2b3c.4d5f"}, {"0:1a:2b:3c:4d:e", "001A2B3C4D0E", "001A2B3C4DE0"}},
		invalid: map[string]string{"00:1a:2b": "not a MAC"},
	},
	suite{
		name: "UUID", rule: equiv.UUID(),
		equal: [][]string{
			{"{0A1B2C3D-0000-4000-8000-00000000000F}", "0a1b2c3d00004000800000000000000f", "0a1b2c3d00004000800000000000000e"},
			{"urn:uuid:0a1b2c3d-0000-4000-8000-00000000000f", "0a1b2c3d-0000-4000-8000-00000000000f", "{0a1b2c3d-0000-4000-8000-00000000000f"},
		},
		invalid: map[string]string{"0a1b2c3d": "not a UUID"},
	},
)
