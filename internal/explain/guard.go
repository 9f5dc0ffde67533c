package explain

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// always is the guard of a rule that accepts too little to fit by chance.
func always(textPair) bool { return true }

// both is a guard that both values match a pattern.
func both(pattern string) guard {
	shape := shapeOf(pattern)
	return func(p textPair) bool { return shape(p.wrote) && shape(p.got) }
}

// either is a guard that one of the values matches a pattern.
func either(pattern string) guard {
	shape := shapeOf(pattern)
	return func(p textPair) bool { return shape(p.wrote) || shape(p.got) }
}

// answered is a guard that the API's answer matches a pattern.
func answered(pattern string) guard {
	shape := shapeOf(pattern)
	return func(p textPair) bool { return shape(p.got) }
}

// shapeLength is how much of a text a pattern sees, so that a guard is quick on any.
const shapeLength = 512

// shapeOf returns a test of the start of a text. A pattern that ends in $ matches a longer text if it
// matches that much, and the rule itself then decides.
func shapeOf(pattern string) func(string) bool {
	compiled := regexp.MustCompile(pattern)
	return func(text string) bool { return compiled.MatchString(text[:min(len(text), shapeLength)]) }
}

// and, or and not combine guards.
func and(a, b guard) guard { return func(p textPair) bool { return a(p) && b(p) } }
func or(a, b guard) guard  { return func(p textPair) bool { return a(p) || b(p) } }
func not(a guard) guard    { return func(p textPair) bool { return !a(p) } }

// unquoted is a guard for rules that would also change quoted text, which is data.
func unquoted(p textPair) bool {
	return strings.Count(p.wrote, `"`) < 2 && (strings.Count(p.wrote, "'") < 2 || !opensQuote.MatchString(p.wrote))
}

// opensQuote matches a single quote that is no apostrophe.
var opensQuote = regexp.MustCompile(`(^|[^\pL\d])'`)

// recased is a guard that more than double quotes tells two values apart.
func recased(p textPair) bool {
	return strings.ReplaceAll(p.wrote, `"`, "") != strings.ReplaceAll(p.got, `"`, "")
}

// namedVersion is a guard for what reads as a number, and is none: 14 may be 14.9, and 1.10 is not 1.1.
func namedVersion(p textPair) bool { return strings.Contains(p.name, "version") }

// namedAmount is the reverse: a price of 1.10 is 1.1.
func namedAmount(p textPair) bool { return amountName(p.name) }

// amountName matches the names of attributes that hold a decimal number in a string.
var amountName = shapeOf(`price|amount|cost|rate|ratio|limit|threshold|weight|percent`)

// keepsQuoted is a guard that the text between quotes, which is data, has come back as it was.
func keepsQuoted(p textPair) bool {
	// Every other part lies between two quotes. An escaped quote upsets the count on both sides alike.
	inside := func(text, quote string) (parts []string) {
		for i, part := range strings.Split(text, quote) {
			if i%2 == 1 {
				parts = append(parts, part)
			}
		}
		return parts
	}
	same := func(quote string) bool {
		return strings.Count(p.wrote, quote) < 2 || slices.Equal(inside(p.wrote, quote), inside(p.got, quote))
	}
	return same(`"`) && same("'")
}

// keepsLines is a guard that the same lines are indented. Indentation is structure in YAML and in
// many languages, and a line end closes a statement.
func keepsLines(p textPair) bool { return lineShape(p.wrote) == lineShape(p.got) }

// lineShape has a character for each line that is not blank, which says whether it is indented.
func lineShape(text string) string {
	var shape strings.Builder
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		switch {
		case trimmed == "":
		case strings.HasPrefix(line, trimmed):
			shape.WriteByte('|')
		default:
			shape.WriteByte('>')
		}
	}
	return shape.String()
}

// byLength returns the shorter of two values, and then the longer.
func (p textPair) byLength() (short, long string) {
	if len(p.got) < len(p.wrote) {
		return p.got, p.wrote
	}
	return p.wrote, p.got
}

// keepsWords is a guard that no two words have been run together, nor one split.
func keepsWords(p textPair) bool {
	between := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }
	return slices.Equal(strings.FieldsFunc(p.wrote, between), strings.FieldsFunc(p.got, between))
}

// dropsSegments is a guard that one name has more segments than the other.
func dropsSegments(p textPair) bool {
	inner := func(name string) int { return strings.Count(strings.Trim(name, "/"), "/") }
	return inner(p.wrote) != inner(p.got)
}
