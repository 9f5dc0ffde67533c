package equiv

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"net"
	"net/netip"
	"strconv"
	"strings"
)

// A CIDROption refines [CIDR] or [StrictCIDR].
type CIDROption func(*cidrConfig) error

type cidrConfig struct{ clearHostBits, orSize bool }

// CIDR returns the rule for an address with a prefix length. The address is read as
// by [IP]. A bare address equals its /32 or /128, and a dotted netmask after a
// slash or a space equals its length. Host bits count: "192.0.2.1/24" is not
// "192.0.2.0/24".
//
// A space after the slash is doubtful, and so are brackets before it. Such text
// equals only itself.
func CIDR(options ...CIDROption) Rule {
	return cidrRule("CIDR", options, short(parsePrefix)).doubting(func(s string) bool {
		return isPadded(s) || strings.Contains(s, "/ ") || (strings.Contains(s, "[") && strings.Contains(s, "/"))
	})
}

// StrictCIDR is [CIDR] for just the texts that [net.ParseCIDR] reads: an address as
// for [StrictIP], a slash and a length. With semequal.Parses it can replace a
// validator that is built on that function.
func StrictCIDR(options ...CIDROption) Rule {
	return cidrRule("StrictCIDR", options, parseStrictPrefix)
}

// ClearHostBits is for an API that stores "192.0.2.1/24" as "192.0.2.0/24".
func ClearHostBits() CIDROption { return setting(func(c *cidrConfig) { c.clearHostBits = true }) }

// OrSize is for an API that picks a network when it is given only a size. "/24"
// then parses, and accepts any network of that size. It is one-way: a user who
// changes "/24" to "10.1.2.0/24" plans an update.
func OrSize() CIDROption { return setting(func(c *cidrConfig) { c.orSize = true }) }

func cidrRule(name string, options []CIDROption, parse func(string) (netip.Prefix, error)) Rule {
	config, err := configure(options)
	if err != nil {
		return badRule(name, err)
	}
	rule := Rule{name: name, key: explained("an address with a prefix length", func(s string) (string, error) {
		if size, ok := parseSize(s); ok && config.orSize {
			return "/" + strconv.Itoa(size), nil
		}
		prefix, err := parse(s)
		if config.clearHostBits {
			prefix = prefix.Masked()
		}
		return prefix.String(), err
	})}
	if config.orSize {
		rule.oneWay = func(wrote, got string) bool {
			size, isSize := parseSize(wrote)
			prefix, err := parse(got)
			return isSize && err == nil && prefix.Bits() == size
		}
		return rule.doubting(isPadded)
	}
	return rule
}

func parseSize(s string) (size int, ok bool) {
	if s = trim(s); !strings.HasPrefix(s, "/") {
		return 0, false
	}
	prefix, err := netip.ParsePrefix("::" + s)
	return prefix.Bits(), err == nil
}

func parseStrictPrefix(s string) (netip.Prefix, error) {
	_, network, err := net.ParseCIDR(s)
	if err != nil {
		return netip.Prefix{}, errors.New("expected an address with no leading zeros, a slash and a fitting length")
	}
	host, _, _ := strings.Cut(s, "/")
	address, err := parseAddress(host)
	length, _ := network.Mask.Size()
	return netip.PrefixFrom(address, length), err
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
