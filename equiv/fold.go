package equiv

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Fold returns the rule that ignores letter case, by Unicode's simple case
// folding: "É" equals "é", but "ß" is not "ss". Its key is in lower case.
func Fold() Rule { return Rule{name: "Fold", key: total(fold)} }

// fold keeps invalid bytes, all of which strings.ToLower would turn into U+FFFD.
func fold(s string) string {
	if isASCII(s) {
		return strings.ToLower(s)
	}
	folded := make([]byte, 0, len(s))
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if lower := unicode.ToLower(unicode.ToUpper(r)); lower != r && strings.EqualFold(string(lower), s[:size]) {
			folded = utf8.AppendRune(folded, lower)
		} else {
			folded = append(folded, s[:size]...)
		}
		s = s[size:]
	}
	return string(folded)
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
