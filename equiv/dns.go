package equiv

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/placeholder"
)

// A DNSOption refines [DNSName].
type DNSOption func(*dnsConfig) error

type dnsConfig struct{ zone string }

// DNSName returns the rule for domain names. It ignores letter case and the final
// dot, and an internationalized name equals its punycode. Labels such as "_dmarc"
// and "*" are fine, and the latter equals Route 53's "\052". Text with other
// punctuation, such as a URL or the data of a TXT record, does not parse.
//
// "faß.example" is not "fass.example". A name in which IDNA drops or replaces a
// character, such as a zero-width space, is doubtful and equals only itself.
func DNSName(options ...DNSOption) Rule {
	config, err := configure(options)
	if err != nil {
		return badRule("DNSName", err)
	}
	return scalar("DNSName", "a DNS name", func(s string) (string, error) {
		name, absolute, err := parseDNSName(s)
		switch zone := config.zone; {
		case zone == "" || absolute || name == zone || strings.HasSuffix(name, "."+zone):
			return name + ".", err
		case name == "@":
			return zone + ".", err
		default:
			return name + "." + zone + ".", err
		}
	}).doubting(idnaRewrites)
}

// InZone completes relative names: "www" equals "www.example.com.", and "@" is the
// zone. A name that ends with a dot or with the zone is complete.
func InZone(zone string) DNSOption {
	return func(c *dnsConfig) (err error) {
		if err := placeholder.Zone.Unfilled(zone); err != nil {
			return fmt.Errorf("InZone: %w", err)
		}
		if c.zone, _, err = parseDNSName(zone); err != nil {
			return fmt.Errorf("InZone: %q: %w", zone, err)
		}
		return nil
	}
}

// Unlike idna.Lookup, this profile allows the underscores and stars of record names.
var idnaProfile = idna.New(
	idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false), idna.Transitional(false),
)

// toASCII returns a name in lower case and punycode.
func toASCII(name string) (string, error) {
	if isASCII(name) {
		return strings.ToLower(name), nil
	}
	if len(name) > maxScalar || !utf8.ValidString(name) {
		return "", errors.New("the name is too long or is not UTF-8")
	}
	// UTS 46 has mapped the capital sharp s to the small one since Unicode 15.1. Older
	// tables map it to "ss", which is another name.
	name = strings.ReplaceAll(name, "ẞ", "ß")
	// Label by label, since the library would also re-encode a malformed "xn--" label.
	labels := strings.Split(name, ".")
	for i, label := range labels {
		var err error
		if isASCII(label) {
			labels[i] = strings.ToLower(label)
		} else if labels[i], err = idnaProfile.ToASCII(label); err != nil {
			return "", errors.New("a label holds a character that IDNA forbids")
		}
	}
	return strings.Join(labels, "."), nil
}

// idnaRewrites reports whether IDNA does more to name than lower its case, as it drops
// a zero-width space and narrows a full-width letter. Many programs do neither.
func idnaRewrites(name string) bool {
	for label := range strings.SplitSeq(name, ".") {
		if isASCII(label) {
			continue
		}
		ascii, _ := toASCII(label)
		if mapped, err := idna.Punycode.ToUnicode(ascii); err != nil || !strings.EqualFold(mapped, label) {
			return true
		}
	}
	return false
}

// dnsLabel allows for numeric escapes, and for the "0/25" of a reverse zone.
var dnsLabel = regexp.MustCompile(`^(?:[-*\w]|\\\d{3}|\d/\d)+$`)

func parseDNSName(s string) (name string, absolute bool, err error) {
	const maxName, maxLabel = 253, 63
	if name, err = toASCII(s); err != nil {
		return "", false, err
	}
	if rest, ok := strings.CutPrefix(name, `\052`); ok {
		name = "*" + rest
	}
	name, absolute = strings.CutSuffix(name, ".")
	isRoot, isApex := name == "" && absolute, name == "@" && !absolute
	if isRoot || isApex {
		return name, absolute, nil
	}
	for i, label := range strings.Split(name, ".") {
		if len(label) > maxLabel || !dnsLabel.MatchString(label) {
			return "", false, fmt.Errorf(
				"label %d is not 1 to %d letters, digits, hyphens, underscores or stars", i+1, maxLabel)
		}
	}
	if len(name) > maxName {
		return "", false, fmt.Errorf("longer than %d bytes", maxName)
	}
	return name, absolute, nil
}
