package equiv

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/document"
)

// PostgresJSONB returns the rule for PostgreSQL's jsonb type. It is [JSON], except
// that a number's decimal places count, since jsonb keeps them: 1e2 equals 100,
// but 100.0 does not, and cannot be cast from text to an integer.
func PostgresJSONB() Rule {
	parse := func(s string) ([]document.Node, error) {
		root, err := document.ParseJSONWithScale(s)
		return []document.Node{root}, err
	}
	return format{parse: parse, options: new(document.Options)}.rule("PostgresJSONB")
}

// PostgresInterval returns the rule for PostgreSQL's interval type, in a session
// whose IntervalStyle is postgres, the default. Months, days and hours stay apart:
// "1 day" is not "24 hours". "01:30" is 90 minutes, and a bare number counts seconds.
//
// Text that PostgreSQL rounds, or reads otherwise than [Duration] does, does not
// parse: "1.5 months", "0.0000001s", "-1h30m" and "1.02:00:00". Text that it refuses,
// such as "+P1D", "1w2d" or "1000ns", equals only itself.
func PostgresInterval() Rule {
	duration := Duration(CalendarDays(), HoursAndMinutes(), DefaultUnit(time.Second)).withoutDoubts()
	return Rule{name: "PostgresInterval", key: func(s string) (string, error) {
		key, err := duration.Key(s)
		if err != nil {
			return "", err
		}
		for _, trap := range intervalTraps {
			if trap.form.MatchString(s) {
				return "", errors.New("not an exact interval: " + trap.reason)
			}
		}
		return key, nil
	}}.doubting(postgresRefuses)
}

var (
	postgresISO = regexp.MustCompile(`^P[-.\dYMWDTHS]+$`)
	// intervalTerm matches a clock, or a number with its unit.
	intervalTerm = regexp.MustCompile(`[\d.]+:[\d:.]+|([\d.]+) *([a-z]+)`)
	// PostgreSQL takes these for the start of a date: "-.5", "1.h", and a digit that
	// touches a unit which is no keyword of dates as well.
	brokenTerm = regexp.MustCompile(`[-+]\.|(?:^|[^-+\d])\d+\.[a-z]|(?:w|[a-z]{2})\d|[a-z]\.`)
)

// postgresRefuses reports whether PostgreSQL refuses an interval that Duration reads.
func postgresRefuses(s string) bool {
	if !isASCII(s) {
		return true
	}
	if strings.ContainsAny(s, "Pp") {
		return !postgresISO.MatchString(s)
	}
	s = strings.ToLower(s)
	if brokenTerm.MatchString(strings.ReplaceAll(s, "mon", "m")) {
		return true
	}
	var fields []string
	for _, term := range intervalTerm.FindAllStringSubmatch(s, -1) {
		sets := intervalFields(term[1], term[2])
		if sets == nil || slices.ContainsFunc(sets, func(field string) bool { return slices.Contains(fields, field) }) {
			return true
		}
		fields = append(fields, sets...)
	}
	return false
}

// intervalFields returns the fields that a term sets, of which PostgreSQL wants each
// once, or nil for a unit that it lacks. A clock has no unit.
func intervalFields(number, unit string) []string {
	_, fraction, _ := strings.Cut(number, ".")
	switch {
	case unit == "":
		return []string{"h", "m", "s", "ms", "us"}
	case unit == "wk", unit == "mo", unit[0] == 'n':
		return nil
	case unit[0] == 's' && strings.Trim(fraction, "0") != "":
		return []string{"s", "ms", "us"}
	case unit[0] == 'u', strings.HasPrefix(unit, "mic"):
		return []string{"us"}
	case strings.HasPrefix(unit, "ms"), strings.HasPrefix(unit, "mil"):
		return []string{"ms"}
	case strings.HasPrefix(unit, "mon"):
		return []string{"mon"}
	}
	return []string{unit[:1]}
}

var intervalTraps = []struct {
	form   *regexp.Regexp
	reason string
}{
	{
		regexp.MustCompile(`^[^Pp]*-[\d.]+ *\pL+[\d.]`),
		"PostgreSQL gives a minus sign to one part only; put spaces between the parts, and give each its own sign",
	},
	{
		regexp.MustCompile(`\.\d*:`),
		`PostgreSQL does not take a point for the end of the days; write them as in "1 day 02:00:00"`,
	},
	{
		regexp.MustCompile(`(?i)\.\d+ *(y|mo)|P[^T]*\.\d+M`),
		"PostgreSQL rounds a part of a year or month; write whole months and days",
	},
	{
		regexp.MustCompile(`(?i)\.(\d{7}|\d{4,} *(ms|mil)|\d+ *(us|mic))`),
		"PostgreSQL rounds to microseconds; write fewer decimal places",
	},
}
