package equiv

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"net/netip"
	"strconv"
	"strings"
)

// An IPOption refines [IP].
type IPOption func(*ipConfig) error

type ipConfig struct{ unmap bool }

// IP returns the rule for IP addresses. In IPv6 it ignores letter case, the
// shortening of zeros and square brackets; a zone counts. An IPv4 address with
// leading zeros, which some systems read as octal, does not parse.
func IP(options ...IPOption) Rule {
	config, err := configure(options)
	if err != nil {
		return badRule("IP", err)
	}
	return scalar("IP", "an IP address", func(s string) (string, error) {
		address, err := parseAddress(s)
		if config.unmap && address.Zone() == "" {
			address = address.Unmap()
		}
		return address.String(), err
	})
}

// UnmapIPv4 makes "::ffff:192.0.2.1" equal to "192.0.2.1".
func UnmapIPv4() IPOption { return setting(func(c *ipConfig) { c.unmap = true }) }

// A CIDROption refines [CIDR].
type CIDROption func(*cidrConfig) error

type cidrConfig struct{ clearHostBits bool }

// CIDR returns the rule for an address with a prefix length. The address is read
// as by [IP]. A bare address equals its /32 or /128, and a dotted netmask after a
// slash or a space equals its length. Host bits count: "192.0.2.1/24" is not
// "192.0.2.0/24".
func CIDR(options ...CIDROption) Rule {
	config, err := configure(options)
	if err != nil {
		return badRule("CIDR", err)
	}
	return scalar("CIDR", "an address with a prefix length", func(s string) (string, error) {
		prefix, err := parsePrefix(s)
		if config.clearHostBits {
			prefix = prefix.Masked()
		}
		return prefix.String(), err
	})
}

// ClearHostBits is for an API that stores "192.0.2.1/24" as "192.0.2.0/24".
func ClearHostBits() CIDROption { return setting(func(c *cidrConfig) { c.clearHostBits = true }) }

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

func parsePrefix(s string) (netip.Prefix, error) {
	host, length, found := strings.Cut(s, "/")
	if !found {
		host, length, found = strings.Cut(s, " ")
	}
	address, err := parseAddress(host)
	switch {
	case err != nil:
		return netip.Prefix{}, err
	case !found:
		length = strconv.Itoa(address.BitLen())
	case address.Is4():
		length = netmaskLength(strings.TrimLeft(length, " "))
	}
	prefix, err := netip.ParsePrefix(address.String() + "/" + length)
	if err != nil {
		return prefix, errors.New("expected no zone, and a length that fits the address or a contiguous netmask")
	}
	return prefix, nil
}

// netmaskLength returns s as it is unless it is a contiguous netmask.
func netmaskLength(s string) string {
	if address, err := netip.ParseAddr(s); err == nil && address.Is4() {
		mask := binary.BigEndian.Uint32(address.AsSlice())
		if ones := bits.OnesCount32(mask); ones == bits.LeadingZeros32(^mask) {
			return strconv.Itoa(ones)
		}
	}
	return s
}
