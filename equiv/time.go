package equiv

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/decimal"
)

// A TimeOption refines [Time].
type TimeOption func(*timeConfig) error

type timeConfig struct {
	layouts  []string
	location *time.Location
	unixUnit time.Duration
	// precision is what the API keeps, if not all. It rounds or else truncates.
	precision time.Duration
	rounds    bool
}

// Time returns the rule for instants, equal across time zones and exact to the last
// digit of the fraction. It reads RFC 3339, also with a space for the T, with no
// seconds, and with offsets such as +00 and +0530. A time with no zone needs
// [Layouts].
//
// An hour of one digit after the T is doubtful, and so is a t or z in lower case.
// Such text equals only itself.
func Time(options ...TimeOption) Rule {
	config, err := configure(options)
	if err == nil && config.location != nil && len(config.layouts) == 0 {
		err = errors.New("Location: it needs Layouts, as no other text is read without a zone")
	}
	if err != nil {
		return badRule("Time", err)
	}
	if config.location == nil {
		config.location = time.UTC
	}
	rule := trimmedScalar("Time", "a time", config.key)
	if config.rounds {
		rule.oneWay = func(wrote, got string) bool {
			a, b, ok := parseBoth(rule.key, wrote, got)
			return ok && config.roundsEitherWay(a, b)
		}
	}
	return rule.doubting(func(s string) bool { return isPadded(s) || sloppyTime.MatchString(s) })
}

// sloppyTime matches RFC 3339 with an hour of one digit, which most parsers refuse, or
// with a letter in lower case, which Go's does.
var sloppyTime = regexp.MustCompile(`^\d{4}-\d\d-\d\d(?:t|T\d:|[T ][\d:.,]+z$)`)

// Layouts also reads those layouts of package time, such as time.DateOnly, "15:04"
// or "2006-01-02T15:04:05". Where a layout has no zone, it is UTC or that of
// [Location].
//
// Text that could mean two instants does not parse. That is text which two layouts
// read differently, a zone's abbreviation that the location does not define, and a
// time that is skipped or repeated when the clocks change.
//
// A layout may have a weekday only if it has a full date.
func Layouts(layouts ...string) TimeOption {
	return func(c *timeConfig) error {
		probe := time.Date(2031, time.November, 23, 8, 47, 39, 0, time.UTC)
		for _, layout := range layouts {
			text := probe.Format(layout)
			read, err := time.Parse(layout, text)
			if err != nil || text == layout {
				return fmt.Errorf(`Layouts: %q is not a layout of package time, such as "2006-01-02"`, layout)
			}
			if read.Format(layout) != text {
				return fmt.Errorf(
					"Layouts: package time would drop a part of %q, as it does a day of the week with no full date",
					layout)
			}
		}
		c.layouts = append(c.layouts, layouts...)
		return nil
	}
}

// Location is the zone of text that [Layouts] reads without one.
func Location(location *time.Location) TimeOption {
	return func(c *timeConfig) error {
		if location == nil || location == time.Local {
			return errors.New("Location: it must be a zone that is the same on every machine")
		}
		c.location = location
		return nil
	}
}

// UnixTime also reads a number as so many units since 1970.
func UnixTime(unit time.Duration) TimeOption {
	return func(c *timeConfig) error {
		c.unixUnit = unit
		return checkPrecision("UnixTime", unit)
	}
}

// TruncateTo is for an API that cuts times down to a multiple of precision, in UTC.
func TruncateTo(precision time.Duration) TimeOption {
	return func(c *timeConfig) error {
		c.precision, c.rounds = precision, false
		return checkPrecision("TruncateTo", precision)
	}
}

// RoundTo is for an API that rounds times to the nearest multiple of precision.
// APIs differ on which way they round a time that is exactly halfway. Such a time
// equals neither multiple, and the API may answer it with either.
func RoundTo(precision time.Duration) TimeOption {
	return func(c *timeConfig) error {
		c.precision, c.rounds = precision, true
		return checkPrecision("RoundTo", precision)
	}
}

func checkPrecision(option string, d time.Duration) error {
	if d <= 0 || 24*time.Hour%d != 0 {
		return fmt.Errorf("%s: %v does not divide a day", option, d)
	}
	return nil
}

var (
	standardLayouts = []string{
		"2006-01-02T15:04:05Z07:00", "2006-01-02T15:04:05Z07", "2006-01-02T15:04:05Z0700",
		"2006-01-02T15:04:05Z07:00:00", "2006-01-02T15:04Z07:00", "2006-01-02T15:04Z07", "2006-01-02T15:04Z0700",
	}
	// belowNanoseconds matches the digits of a fraction that package time drops.
	belowNanoseconds = regexp.MustCompile(`[.,]\d{9}(\d+)`)
)

func (c *timeConfig) key(s string) (string, error) {
	readings := c.readings(s)
	if len(readings) == 0 {
		return "", errors.New(
			`expected a form such as "2006-01-02T15:04:05Z", with a zone and with each field in range`)
	}
	if len(slices.CompactFunc(readings, time.Time.Equal)) > 1 {
		return "", errors.New("two layouts read it as different instants")
	}
	t := readings[0].UTC()
	switch {
	case c.precision != 0 && !c.rounds:
		return t.Truncate(c.precision).Format(time.RFC3339Nano), nil
	case c.rounds && !c.halfway(t):
		return t.Round(c.precision).Format(time.RFC3339Nano), nil
	}
	_, exact := c.unix(s)
	if finer := belowNanoseconds.FindStringSubmatch(s); !exact && finer != nil && strings.Trim(finer[1], "0") != "" {
		return t.Format("2006-01-02T15:04:05.000000000") + strings.TrimRight(finer[1], "0") + "Z", nil
	}
	return t.Format(time.RFC3339Nano), nil
}

func (c *timeConfig) halfway(t time.Time) bool {
	return 2*t.Sub(t.Truncate(c.precision)) == c.precision
}

// roundsEitherWay reports whether the key wrote is halfway, and got is next to it.
func (c *timeConfig) roundsEitherWay(wrote, got string) bool {
	a, b, ok := parseBoth(func(key string) (time.Time, error) { return time.Parse(time.RFC3339, key) }, wrote, got)
	return ok && c.halfway(a) && a.Sub(b).Abs() == c.precision/2
}

func (c *timeConfig) readings(s string) (readings []time.Time) {
	standard := strings.Replace(strings.ToUpper(s), " ", "T", 1)
	for _, layout := range standardLayouts {
		if t, err := time.ParseInLocation(layout, standard, time.UTC); err == nil {
			readings = append(readings, t)
			break
		}
	}
	for _, layout := range c.layouts {
		t, err := time.ParseInLocation(layout, s, c.location)
		if err == nil && c.zoneIsKnown(t, layout) && !skipped(t, layout, s) && !repeated(t, layout) {
			readings = append(readings, t)
		}
	}
	if t, ok := c.unix(s); ok {
		readings = append(readings, t)
	}
	return readings
}

// zoneIsKnown is false where package time has taken an abbreviation for UTC
// because it does not know it.
func (c *timeConfig) zoneIsKnown(t time.Time, layout string) bool {
	name, _ := t.Zone()
	hasOffset := strings.Contains(layout, "-07") || strings.Contains(layout, "Z07")
	return hasOffset || t.Location() == c.location || name == "UTC" || name == "GMT"
}

// skipped reports whether package time has moved t because summer time skips the hour of s.
func skipped(t time.Time, layout, s string) bool {
	written, err := time.ParseInLocation(layout, s, time.UTC)
	return err == nil && written.Format(time.DateTime) != t.Format(time.DateTime)
}

// repeated reports whether the clocks show t twice, and layout does not say which time is meant.
func repeated(t time.Time, layout string) bool {
	_, offset := t.Zone()
	for _, day := range []time.Duration{-24 * time.Hour, 24 * time.Hour} {
		_, nearby := t.Add(day).Zone()
		twin := t.Add(time.Duration(offset-nearby) * time.Second)
		if nearby != offset && twin.Format(time.DateTime+layout) == t.Format(time.DateTime+layout) {
			return true
		}
	}
	return false
}

func (c *timeConfig) unix(s string) (time.Time, bool) {
	if c.unixUnit == 0 {
		return time.Time{}, false
	}
	n, err := decimal.ParseRat(s)
	if err != nil || !n.Mul(n, big.NewRat(int64(c.unixUnit), 1)).IsInt() {
		return time.Time{}, false
	}
	const maxBits = 40 // Over 30,000 years, and far from overflow.
	seconds, nanoseconds := new(big.Int).QuoRem(n.Num(), big.NewInt(int64(time.Second)), new(big.Int))
	return time.Unix(seconds.Int64(), nanoseconds.Int64()), seconds.BitLen() <= maxBits
}
