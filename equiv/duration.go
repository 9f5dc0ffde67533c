package equiv

import (
	"fmt"
	"math/big"
	"strings"
	"time"
	"unicode"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/decimal"
)

// A DurationOption refines [Duration].
type DurationOption func(*durationConfig) error

type durationConfig struct {
	// units are the provider's own, by lower-case name. "" is that of a bare number.
	units           map[string]time.Duration
	calendarDays    bool
	hoursAndMinutes bool
}

// Duration returns the rule for lengths of time, compared exactly. It reads
//
//   - Go's form, with days and weeks: "1h30m", "1w2d";
//   - ISO 8601: "PT90M", "P1Y2M";
//   - words and clocks, as PostgreSQL and .NET print them: "90 minutes", "1 mon",
//     "1 day 02:00:00", "1.02:00:00".
//
// A day is 24 hours and a year is 12 months, but a month is no number of days.
// What could mean two things does not parse: a bare number other than 0, "1M",
// "01:30" and "-1h 30m".
//
// .NET reads "24:00:00" as 24 days. So a clock of 24 hours or more, with no other
// part, equals only itself, unless [CalendarDays] is given. The API may still answer
// it with that many hours.
func Duration(options ...DurationOption) Rule {
	config, err := configure(options)
	if err != nil {
		return badRule("Duration", err)
	}
	rule := scalar("Duration", "a duration", config.key)
	if config.calendarDays { // .NET has no such days, so no clock is in doubt.
		return rule
	}
	return rule.doubting(isLongClock)
}

func (c *durationConfig) key(s string) (string, error) {
	total := span{config: c}
	if err := total.parse(s); err != nil {
		return "", err
	}
	months, days := decimal.FormatRat(&total.months), decimal.FormatRat(&total.days)
	return "P" + months + "M" + days + "DT" + decimal.FormatRat(&total.seconds) + "S", nil
}

// DefaultUnit gives a bare number that unit: with time.Second, "43200" equals "12h".
func DefaultUnit(unit time.Duration) DurationOption {
	return func(c *durationConfig) error { return c.define("DefaultUnit", "", unit) }
}

// NamedUnit adds or redefines a unit, in any letter case, outside ISO 8601.
// Prometheus needs NamedUnit("y", 365*24*time.Hour). "M" and "m" are two names.
func NamedUnit(name string, unit time.Duration) DurationOption {
	return func(c *durationConfig) error {
		if name == "" || strings.TrimFunc(name, unicode.IsLetter) != "" {
			return fmt.Errorf("NamedUnit: the name %q is not made of letters", name)
		}
		return c.define("NamedUnit", unitName(name), unit)
	}
}

// CalendarDays keeps days apart from hours: "1 day" is not "24 hours". A fraction
// of a day is still counted in hours. For PostgreSQL, use [PostgresInterval].
func CalendarDays() DurationOption { return setting(func(c *durationConfig) { c.calendarDays = true }) }

// HoursAndMinutes reads a clock of two fields, such as "01:30", as hours and minutes.
func HoursAndMinutes() DurationOption {
	return setting(func(c *durationConfig) { c.hoursAndMinutes = true })
}

func (c *durationConfig) define(option, name string, unit time.Duration) error {
	if unit <= 0 {
		return fmt.Errorf("%s: the unit must be positive", option)
	}
	if c.units == nil {
		c.units = map[string]time.Duration{}
	}
	c.units[name] = unit
	return nil
}

// A timeUnit is so many months, or days, or nanoseconds.
type timeUnit struct {
	months, days int64
	fixed        time.Duration
}

// unitName keeps "M", which is a month to some APIs, apart from the "m" of minutes.
// Folding turns the micro sign into the Greek letter.
func unitName(name string) string {
	if name == "M" {
		return name
	}
	return fold(name)
}

func (c *durationConfig) unit(name string) (timeUnit, bool) {
	name = unitName(name)
	if unit, ok := c.units[name]; ok {
		return timeUnit{fixed: unit}, true
	}
	switch name {
	case "ns", "nsec", "nanosecond", "nanoseconds":
		return timeUnit{fixed: time.Nanosecond}, true
	case "us", "μs", "usec", "usecs", "microsecond", "microseconds":
		return timeUnit{fixed: time.Microsecond}, true
	case "ms", "msec", "msecs", "millisecond", "milliseconds":
		return timeUnit{fixed: time.Millisecond}, true
	case "s", "sec", "secs", "second", "seconds":
		return timeUnit{fixed: time.Second}, true
	case "m", "min", "mins", "minute", "minutes":
		return timeUnit{fixed: time.Minute}, true
	case "h", "hr", "hrs", "hour", "hours":
		return timeUnit{fixed: time.Hour}, true
	case "d", "day", "days":
		return timeUnit{days: 1}, true
	case "w", "wk", "week", "weeks":
		return timeUnit{days: 7}, true
	case "mo", "mon", "mons", "month", "months":
		return timeUnit{months: 1}, true
	case "y", "yr", "yrs", "year", "years":
		return timeUnit{months: 12}, true
	}
	return timeUnit{}, false
}

// A span is a duration being added up.
type span struct {
	config                *durationConfig
	months, days, seconds big.Rat
}

func (s *span) add(negative bool, number string, unit timeUnit) error {
	n, err := decimal.ParseRat(number)
	if err != nil {
		return err
	}
	if negative {
		n.Neg(n)
	}
	times := func(factor, divisor int64) *big.Rat { return new(big.Rat).Mul(n, big.NewRat(factor, divisor)) }
	switch {
	case unit.months != 0:
		s.months.Add(&s.months, times(unit.months, 1))
	case unit.days != 0:
		s.addDays(times(unit.days, 1))
	default:
		s.seconds.Add(&s.seconds, times(int64(unit.fixed), int64(time.Second)))
	}
	return nil
}

func (s *span) addDays(days *big.Rat) {
	if s.config.calendarDays {
		whole := new(big.Rat).SetInt(new(big.Int).Quo(days.Num(), days.Denom()))
		s.days.Add(&s.days, whole)
		days.Sub(days, whole)
	}
	s.seconds.Add(&s.seconds, days.Mul(days, big.NewRat(24*60*60, 1)))
}
