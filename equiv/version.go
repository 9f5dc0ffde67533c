package equiv

import (
	"regexp"
	"strings"
)

// A VersionOption refines [VersionPrefix].
type VersionOption func(*versionConfig) error

type versionConfig struct{ shortened bool }

// VersionPrefix returns the rule for an API that completes a version. It accepts
// an answer that adds whole parts, a vendor's suffix or build metadata: "1.27" and
// "1.27.x" are answered by "1.27.3-gke.100", but not by "1.270". A pre-release
// such as "1.27.3-rc.1" does not answer "1.27.3". Parts may also be added before a
// suffix that stays: "1.3.10-debian9" answers "1.3-debian9".
//
// That is one-way, so a change from "1.27" to "1.27.5" plans. Equal ignores only a
// leading "v".
func VersionPrefix(options ...VersionOption) Rule {
	config, err := configure(options)
	if err != nil {
		return badRule("VersionPrefix", err)
	}
	return Rule{name: "VersionPrefix", key: total(versionKey), oneWay: func(wrote, got string) bool {
		wrote, got = versionKey(wrote), versionKey(got)
		shortened := config.shortened && completes(got, wrote)
		return shortened || completes(wrote, got)
	}}.doubting(isPadded)
}

// OrShortened also accepts an answer that drops parts: "6.0" for "6.0.5".
func OrShortened() VersionOption { return setting(func(c *versionConfig) { c.shortened = true }) }

func versionKey(s string) string {
	s = trim(s)
	if len(s) > 1 && (s[0] == 'v' || s[0] == 'V') && '0' <= s[1] && s[1] <= '9' {
		return s[1:]
	}
	return s
}

var preRelease = regexp.MustCompile(`(?i)^[-.](?:alpha|beta|rc|pre|preview|dev|snapshot|nightly|canary)(?:[^a-z]|$)`)

func completes(short, long string) bool {
	for strings.HasSuffix(short, ".x") || strings.HasSuffix(short, ".*") {
		short = short[:len(short)-len(".x")]
	}
	added, ok := strings.CutPrefix(long, short)
	if !ok || short == "" {
		return completesBeforeSuffix(short, long)
	}
	addsParts := len(added) > 1 && strings.ContainsAny(added[:1], ".-+")
	return added == "" || (addsParts && !preRelease.MatchString(added))
}

// completesBeforeSuffix allows "1.3.10-debian9" for "1.3-debian9".
func completesBeforeSuffix(short, long string) bool {
	numbers, suffix := cutBefore(short, "-")
	longer, otherSuffix := cutBefore(long, "-")
	if suffix == "" || suffix != otherSuffix || preRelease.MatchString(suffix) {
		return false
	}
	onlyNumbers := strings.Trim(longer, ".0123456789") == ""
	return onlyNumbers && completes(numbers, longer)
}
