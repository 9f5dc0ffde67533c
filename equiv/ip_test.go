package equiv_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestAddresses(t *testing.T) { run(t, ipSuites) }

var ipSuites = declare(
	suite{
		name: "IP", rule: equiv.IP(),
		equal:   [][]string{{"[2001:DB8:0::5]", "2001:db8::5", "2001:db8::50", "2001:db8::5%eth0"}, {"192.0.2.1\n", "192.0.2.1", "::ffff:192.0.2.1", "[192.0.2.1]"}},
		invalid: map[string]string{"192.0.2.010": "leading zeros", "192.0.2.1/32": "not an IP"},
	},
	suite{name: "IP unmapped", rule: equiv.IP(equiv.UnmapIPv4()), equal: [][]string{{"::ffff:c000:201", "192.0.2.1", "::192.0.2.1"}}},
	suite{
		name: "CIDR", rule: equiv.CIDR(),
		equal:   [][]string{{"192.0.2.1/24", "192.0.2.1/255.255.255.0", "192.0.2.0/24", "192.0.2.1"}, {"2001:DB8::1", "2001:db8:0::1/128", "2001:db8::1/32"}, {"0.0.0.0 0.0.0.0", "0.0.0.0/0", "::/0", "0.0.0.0"}},
		invalid: map[string]string{"192.0.2.0/33": "length", "192.0.2.0 0.0.0.255": "contiguous", "fe80::1%a/64": "zone", "192.0.2.0/": "length"},
	},
	suite{name: "CIDR without host bits", rule: equiv.CIDR(equiv.ClearHostBits()), equal: [][]string{{"2001:db8::1/64", "2001:db8::/64", "2001:db8::/63"}}},
)
