package equiv_test

import (
	"net"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestAddresses(t *testing.T) { run(t, ipSuites) }

var ipSuites = declare(
	suite{
		name: "IP", rule: equiv.IP(),
		equal:   [][]string{{"[2001:DB8:0::5]", "2001:db8::5", "2001:db8::50", "2001:db8::5%eth0"}},
		differ:  [][]string{{"192.0.2.1", "::ffff:192.0.2.1", "[192.0.2.1]"}},
		invalid: map[string]string{"192.0.2.010": "leading zeros", "192.0.2.1/32": "not an IP"},
	},
	suite{name: "IP unmapped", rule: equiv.IP(equiv.UnmapIPv4()), equal: [][]string{{"::ffff:c000:201", "192.0.2.1", "::192.0.2.1"}}},
	suite{
		name: "CIDR", rule: equiv.CIDR(),
		equal:   [][]string{{"192.0.2.1/24", "192.0.2.1/255.255.255.0", "192.0.2.0/24", "192.0.2.1"}, {"2001:DB8::1", "2001:db8:0::1/128", "2001:db8::1/32"}, {"0.0.0.0 0.0.0.0", "0.0.0.0/0", "::/0", "0.0.0.0"}},
		invalid: map[string]string{"192.0.2.0/33": "length", "192.0.2.0 0.0.0.255": "contiguous", "fe80::1%a/64": "zone", "192.0.2.0/": "length"},
	},
	suite{name: "CIDR without host bits", rule: equiv.CIDR(equiv.ClearHostBits()), equal: [][]string{{"2001:db8::1/64", "2001:db8::/64", "2001:db8::/63"}}},
	suite{
		name: "CIDR or a size", rule: equiv.CIDR(equiv.OrSize()),
		oneWay: [][]string{
			{"/24\n", "/24", "/25", ""},
			{"/24", "192.0.2.0/24", "192.0.2.0/25", "192.0.2.0", "x/24"}, {"/64", "2001:db8::/64", "2001:db8::/48"},
		},
		differ:  [][]string{{"192.0.2.0/24", "198.51.100.0/24"}},
		invalid: map[string]string{"/129": "not an address", "/": "not an address"},
	},
	suite{
		name: "StrictIP", rule: equiv.StrictIP(),
		equal:   [][]string{{"2001:DB8:0::5", "2001:db8::5", "2001:db8::50"}},
		invalid: map[string]string{"[::1]": "brackets", "fe80::1%a": "zone", "::1\n": "white space", "1.2.3.04": "zeros"},
	},
	suite{
		name: "StrictCIDR", rule: equiv.StrictCIDR(),
		equal: [][]string{
			{"2001:DB8::1/64", "2001:db8:0::1/064", "2001:db8::/64"},
			{"::ffff:192.0.2.0/120", "::ffff:c000:200/120", "192.0.2.0/24"},
		},
		invalid: map[string]string{"192.0.2.1": "slash", "192.0.2.0/255.255.255.0": "length", "[::]/0": "expected"},
	},
)

func FuzzStrictFormsAgreeWithPackageNet(f *testing.F) {
	for _, s := range ipSuites {
		for _, text := range s.texts() {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, err := equiv.StrictIP().Key(text)
		assert.Equal(t, net.ParseIP(text) != nil, err == nil)
		_, _, want := net.ParseCIDR(text)
		_, err = equiv.StrictCIDR().Key(text)
		assert.Equal(t, want == nil, err == nil)
	})
}
