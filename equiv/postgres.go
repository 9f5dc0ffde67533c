package equiv

import (
	"errors"
	"regexp"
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
// parse: "1.5 months", "0.0000001s", "-1h30m" and "1.02:00:00".
func PostgresInterval() Rule {
	duration := Duration(CalendarDays(), HoursAndMinutes(), DefaultUnit(time.Second))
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
	}}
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
