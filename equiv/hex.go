package equiv

import (
	"encoding/hex"
	"errors"
	"net"
	"regexp"
	"slices"
	"strings"
)

// Hex returns the rule for bytes in hexadecimal, such as a fingerprint. It ignores
// letter case, a leading 0x, and colons, hyphens or spaces between bytes.
//
// A leading zero byte counts. Text with a stray separator, as in "-0a", is doubtful
// and equals only itself.
func Hex() Rule {
	return Rule{name: "Hex", key: explained("hexadecimal", func(s string) (string, error) {
		var key strings.Builder
		key.Grow(len(s))
		for group := range strings.FieldsFuncSeq(strings.TrimPrefix(fold(trim(s)), "0x"), isHexSeparator) {
			if !isHex(group) {
				return "", errors.New("expected pairs of the digits 0 to 9 and a to f")
			}
			key.WriteString(group)
		}
		if key.Len() == 0 && trim(s) != "" {
			return "", errors.New("there are no digits")
		}
		return key.String(), nil
	})}.doubting(func(s string) bool { return isPadded(s) || straySeparator.MatchString(s) })
}

// straySeparator matches one that stands between no two bytes, as a minus sign does.
var straySeparator = regexp.MustCompile(`^(?:0[xX])?[-: ]|[-:] *(?:[-:]|$)`)

func isHexSeparator(r rune) bool { return r == ':' || r == '-' || r == ' ' }

func isHex(s string) bool { return len(s)%2 == 0 && strings.Trim(s, "0123456789abcdef") == "" }

// MAC returns the rule for hardware addresses. It ignores letter case and the
// notation: colons, hyphens, Cisco's dots, no separator, or no leading zeros.
func MAC() Rule {
	return scalar("MAC", "a MAC address", func(s string) (string, error) {
		if octets := strings.Split(s, ":"); len(octets) == 6 {
			for i, octet := range octets {
				if len(octet) == 1 {
					octets[i] = "0" + octet
				}
			}
			s = strings.Join(octets, ":")
		}
		// Before Go 1.26, ParseMAC needs separators.
		if bare, err := hex.DecodeString(s); err == nil && slices.Contains([]int{6, 8, 20}, len(bare)) {
			s = net.HardwareAddr(bare).String()
		}
		address, err := net.ParseMAC(s)
		if err != nil {
			return "", errors.New("expected 6, 8 or 20 bytes in hexadecimal")
		}
		return address.String(), nil
	})
}

var uuidGroups = regexp.MustCompile(`^([0-9a-f]{8})-?([0-9a-f]{4})-?([0-9a-f]{4})-?([0-9a-f]{4})-?([0-9a-f]{12})$`)

// UUID returns the rule for UUIDs of any version. It ignores letter case, hyphens,
// braces and "urn:uuid:".
//
// Text with a stray separator, or with only some of the hyphens, is doubtful and
// equals only itself.
func UUID() Rule {
	return scalar("UUID", "a UUID", func(s string) (string, error) {
		s = strings.TrimPrefix(fold(s), "urn:uuid:")
		if strings.HasPrefix(s, "{") && strings.HasSuffix(s, "}") {
			s = s[1 : len(s)-1]
		}
		groups := uuidGroups.FindStringSubmatch(s)
		if groups == nil {
			return "", errors.New("expected 32 hexadecimal digits in groups of 8, 4, 4, 4 and 12")
		}
		return strings.Join(groups[1:], "-"), nil
	}).doubting(mixesUUIDForms)
}

// mixesUUIDForms reports whether s has only some of its hyphens, or is a URN of another form than the usual one.
func mixesUUIDForms(s string) bool {
	hyphens, isURN := strings.Count(s, "-"), strings.Contains(s, ":")
	if isURN {
		return hyphens != 4 || strings.Contains(s, "{")
	}
	return hyphens != 0 && hyphens != 4
}
