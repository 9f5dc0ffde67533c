package equiv

import (
	"errors"
	"strings"
	"unicode"
)

// pairSyntax cuts text into the keys and values of [Pairs].
type pairSyntax struct{ separator, assign string }

// closingQuotes has, at the same index, the end of each of openingQuotes.
const openingQuotes, closingQuotes = `"'{`, `"'}`

var (
	errPairQuote     = errors.New("a quote or a brace is not closed where its value ends")
	errPairBackslash = errors.New("a backslash before a quote or the separator is an escape for some drivers only")
)

func newPairSyntax(separator, assign string) (pairSyntax, error) {
	switch {
	case strings.Contains(separator, assign) || strings.Contains(assign, separator):
		return pairSyntax{}, errors.New("the separator and the sign must not be empty, and neither may hold the other")
	case strings.ContainsAny(separator+assign, openingQuotes+closingQuotes+`\`):
		return pairSyntax{}, errors.New("the separator and the sign must hold no quote, brace or backslash")
	}
	return pairSyntax{separator, assign}, nil
}

// itemEnd returns the index of the first separator in s, or the length of s.
func (p pairSyntax) itemEnd(s string) int {
	var end int
	if p.separator == " " {
		end = strings.IndexFunc(s, unicode.IsSpace)
	} else {
		end = strings.Index(s, p.separator)
	}
	if end < 0 {
		return len(s)
	}
	return end
}

func (p pairSyntax) skipEmpty(s string) string {
	for s != "" {
		end := p.itemEnd(s)
		if strings.TrimSpace(s[:end]) != "" {
			break
		}
		if p.separator == " " {
			return strings.TrimSpace(s)
		}
		s = strings.TrimPrefix(s[end:], p.separator)
	}
	return s
}

func (p pairSyntax) cutPair(s string) (key, value, rest string, err error) {
	item := s[:p.itemEnd(s)]
	key, value, found := strings.Cut(item, p.assign)
	if key = strings.TrimSpace(key); !found || key == "" || strings.ContainsAny(key, openingQuotes) {
		return "", "", "", errors.New("expected a key with no quotes, the sign and a value")
	}
	value = strings.TrimLeftFunc(value, unicode.IsSpace)
	start := len(item) - len(value)
	length, err := p.valueEnd(s[start:], len(value))
	return key, strings.TrimSpace(s[start : start+length]), s[start+length:], err
}

// valueEnd returns the length of the value that starts s. The first separator is at plain.
func (p pairSyntax) valueEnd(s string, plain int) (int, error) {
	if plain == 0 {
		if p.separator == " " && s != "" { // libpq would take the next pair for this value.
			return 0, errors.New("an empty value needs quotes")
		}
		return 0, nil
	}
	quote := strings.IndexByte(openingQuotes, s[0])
	if quote < 0 {
		return plain, checkUnquoted(s[:plain], s[plain:])
	}
	closed := quotedEnd(s, closingQuotes[quote])
	if closed < 0 {
		return 0, errPairQuote
	}
	if strings.Contains(s[:closed], `\`+closingQuotes[quote:quote+1]) {
		return 0, errPairBackslash
	}
	end := closed + p.itemEnd(s[closed:])
	after := strings.TrimSpace(s[closed:end])
	if after != "" && closed > plain {
		return 0, errPairQuote
	}
	return end, checkUnquoted(after, s[end:])
}

// checkUnquoted refuses a value that some driver would read on into rest.
func checkUnquoted(value, rest string) error {
	if strings.HasSuffix(value, `\`) && rest != "" {
		return errPairBackslash
	}
	for _, quote := range []string{`"`, `'`} {
		if strings.Count(value, quote)%2 == 1 && strings.Contains(rest, quote) {
			return errPairQuote
		}
	}
	return nil
}

func unquotePairValue(value string) string {
	if len(value) < 2 {
		return value
	}
	if quote := strings.IndexByte(openingQuotes, value[0]); quote >= 0 && value[len(value)-1] == closingQuotes[quote] {
		return value[1 : len(value)-1]
	}
	return value
}
