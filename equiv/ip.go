package equiv

import (
	"errors"
	"net"
	"net/netip"
	"strings"
)

// An IPOption refines [IP] or [StrictIP].
type IPOption func(*ipConfig) error

type ipConfig struct{ unmap bool }

// IP returns the rule for IP addresses. In IPv6 it ignores letter case, the
// shortening of zeros and square brackets; a zone counts. An IPv4 address with
// leading zeros, which some systems read as octal, does not parse.
func IP(options ...IPOption) Rule { return ipRule("IP", options).doubting(isPadded) }

// StrictIP is [IP] for just the texts that [net.ParseIP] reads: there is no zone,
// and no brackets or white space around the address. With semequal.Parses it can
// replace a validator that is built on that function.
func StrictIP(options ...IPOption) Rule {
	return ipRule("StrictIP", options).only(func(s string) bool { return net.ParseIP(s) != nil },
		"not an IP address: expected no zone, brackets or white space")
}

func ipRule(name string, options []IPOption) Rule {
	config, err := configure(options)
	if err != nil {
		return badRule(name, err)
	}
	return trimmedScalar(name, "an IP address", func(s string) (string, error) {
		address, err := parseAddress(s)
		if config.unmap && address.Zone() == "" {
			address = address.Unmap()
		}
		return address.String(), err
	})
}

// only narrows r to the texts that are valid. Where r itself refuses one, it knows
// the cause better.
func (r Rule) only(valid func(string) bool, otherwise string) Rule {
	read := r.Key
	r.key = func(s string) (string, error) {
		key, err := read(s)
		if err == nil && !valid(s) {
			return "", errors.New(otherwise)
		}
		return key, err
	}
	return r
}

// UnmapIPv4 makes "::ffff:192.0.2.1" equal to "192.0.2.1".
func UnmapIPv4() IPOption { return setting(func(c *ipConfig) { c.unmap = true }) }

func parseAddress(s string) (netip.Addr, error) {
	if strings.HasPrefix(s, "[") && strings.HasSuffix(s, "]") && strings.Contains(s, ":") {
		s = s[1 : len(s)-1]
	}
	address, err := netip.ParseAddr(s)
	if err != nil {
		return address, errors.New("expected IPv6, or four numbers from 0 to 255 with no leading zeros")
	}
	return address, nil
}
