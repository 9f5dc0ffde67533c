package equiv

import (
	"errors"
	"regexp"
	"strings"
	"time"
	"unicode"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/decimal"
)

var (
	errDuration     = errors.New(`expected a form such as "1h30m", "PT90M", "90 minutes" or "01:30:00"`)
	errDurationUnit = errors.New("a number has no unit, or one that is unknown or could mean two things")
	errDurationSign = errors.New("it is unclear how far the minus sign reaches; give each part its own sign")
	errShortClock   = errors.New("a clock of two fields could be hours or minutes; write all three")
)

func (s *span) parse(text string) error {
	negative, unsigned := decimal.CutSign(text)
	if strings.HasPrefix(unsigned, "P") || strings.HasPrefix(unsigned, "p") {
		return s.parseISO(negative, strings.ToUpper(unsigned))
	}
	if number, rest := cutNumber(unsigned); number != "" && rest == "" {
		unit, ok := s.config.unit("")
		if !ok && strings.Trim(number, "0.") != "" {
			return errDurationUnit
		}
		return s.add(negative, number, unit)
	}
	return s.parseTerms(text)
}

const isoNumber = `([-+]?\d+(?:[.,]\d+)?)`

var (
	isoDuration = regexp.MustCompile(
		strings.ReplaceAll(`^P(?:#Y)?(?:#M)?(?:#W)?(?:#D)?(?:T(?:#H)?(?:#M)?(?:#S)?)?$`, "#", isoNumber))
	isoUnits = []timeUnit{
		{months: 12}, {months: 1}, {days: 7}, {days: 1}, {fixed: time.Hour}, {fixed: time.Minute}, {fixed: time.Second},
	}
)

func (s *span) parseISO(negative bool, text string) error {
	fields := isoDuration.FindStringSubmatch(text)
	if fields == nil || text == "P" || strings.HasSuffix(text, "T") {
		return errDuration
	}
	return s.addFields(negative, fields[1:], isoUnits)
}

func (s *span) addFields(negative bool, fields []string, units []timeUnit) error {
	for i, field := range fields {
		if field == "" {
			continue
		}
		if err := s.add(negative, strings.Replace(field, ",", ".", 1), units[i]); err != nil {
			return err
		}
	}
	return nil
}

// parseTerms reads groups of terms. A sign holds for the terms that follow it
// with no space between, which suits both "-1h30m" and "-1 days +02:00:00".
func (s *span) parseTerms(text string) (err error) {
	if text == "" {
		return errDuration
	}
	for negative := false; text != ""; {
		minus, rest := decimal.CutSign(text)
		if negative && rest == text {
			return errDurationSign
		}
		negative = minus
		for more := true; more; more = rest != "" && rest[0] != ' ' && rest[0] != ',' {
			if rest, err = s.parseTerm(negative, rest); err != nil {
				return err
			}
		}
		text = strings.TrimLeft(strings.TrimPrefix(rest, ","), " ")
	}
	return nil
}

var (
	clock      = regexp.MustCompile(`^(?:(\d+)\.)?(\d+):([0-5]?\d)(?::([0-5]?\d(?:\.\d+)?))?$`)
	clockUnits = isoUnits[3:]
)

var longClock = regexp.MustCompile(`^[-+]?(?:\d+\.)?0*(?:2[4-9]|[3-9]\d|[1-9]\d{2,}):`)

// isLongClock reports whether text is a clock whose hours .NET refuses or takes for days.
func isLongClock(text string) bool { return strings.Contains(text, ":") && longClock.MatchString(text) }

func (s *span) parseTerm(negative bool, text string) (rest string, err error) {
	number, rest := cutNumber(text)
	if number == "" {
		return "", errDuration
	}
	if strings.HasPrefix(rest, ":") {
		return "", s.parseClock(negative, text)
	}
	named := strings.TrimLeft(rest, " ")
	rest = strings.TrimLeftFunc(named, unicode.IsLetter)
	unit, ok := s.config.unit(named[:len(named)-len(rest)])
	if !ok || rest == named {
		return "", errDurationUnit
	}
	return rest, s.add(negative, number, unit)
}

func (s *span) parseClock(negative bool, text string) error {
	fields := clock.FindStringSubmatch(text)
	switch {
	case fields == nil:
		return errDuration
	case fields[4] == "" && !s.config.hoursAndMinutes:
		return errShortClock
	}
	return s.addFields(negative, fields[1:], clockUnits)
}

// cutNumber splits unsigned digits, with an optional point, from the start of s.
func cutNumber(s string) (number, rest string) {
	_, rest = decimal.CutDigits(s)
	if fraction, ok := strings.CutPrefix(rest, "."); ok {
		_, rest = decimal.CutDigits(fraction)
	}
	return s[:len(s)-len(rest)], rest
}
