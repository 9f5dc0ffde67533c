package equiv

import (
	"errors"
	"regexp"
	"time"
)

// PostgresInterval returns the rule for PostgreSQL's interval type, in any
// IntervalStyle but sql_standard and postgres_verbose. Months, days and hours stay
// apart: "1 day" is not "24 hours". "01:30" is 90 minutes, and a bare number
// counts seconds.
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
