package equiv

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text is doubtful if a rule can read it, while a parser in common use refuses it or
// reads something else. It equals only itself, so that the edit which repairs it plans.
// Accepts still reads it: an API that gives it back respelled has shown how it reads it.

// doubting returns r, but with Equal taken from the texts that are doubtful. The func
// is asked only about text that r parses.
func (r Rule) doubting(doubtful func(string) bool) Rule {
	if r.err != nil {
		return r
	}
	strict := Rule{name: r.name, key: func(s string) (string, error) {
		key, err := r.Key(s)
		if err == nil && (isLiteralKey(key) || doubtful(s)) {
			return literalKey(s), nil
		}
		return key, err
	}}
	return strict.acceptingAs(r.withoutDoubts())
}

// acceptingAs returns the rule with the keys of r, which accepts what forgiving does.
// That must be the same rule without its doubts.
func (r Rule) acceptingAs(forgiving Rule) Rule {
	rule := r
	rule.forgiving, rule.answerKey = &forgiving, forgiving.keyOfAnswers()
	rule.onlyForgives = forgiving.Symmetric() || forgiving.onlyForgives
	compare := func(wrote, got string, oneWay bool) outcome {
		if oneWay {
			if answer := forgiving.judge(wrote, got, true); answer.Err == nil {
				return answer
			}
		}
		return r.judge(wrote, got, false)
	}
	rule.compare = compare
	rule.oneWay = func(wrote, got string) bool { return compare(wrote, got, true).Same }
	return rule
}

func (r Rule) withoutDoubts() Rule {
	if r.forgiving != nil {
		return *r.forgiving
	}
	return r
}

// literalKey is the key of a text that equals only itself.
func literalKey(s string) string { return "?" + strconv.QuoteToASCII(s) }

func isLiteralKey(key string) bool {
	if !strings.HasPrefix(key, `?"`) {
		return false
	}
	_, err := strconv.Unquote(key[1:])
	return err == nil
}

// isPadded reports whether s has a byte-order mark, or white space at either end.
func isPadded(s string) bool { return len(trim(s)) != len(s) }

func hasBOM(s string) bool { return strings.HasPrefix(s, "\uFEFF") }

func isNotASCII(s string) bool { return !isASCII(s) }

// isOddSpace reports whether r is white space to Go and a letter to most parsers, as
// the no-break space is.
func isOddSpace(r rune) bool { return r >= utf8.RuneSelf && unicode.IsSpace(r) }

// dropsOddSpace reports whether s has an odd space outside the parts that kept returns.
func dropsOddSpace(s string, kept func() []string) bool {
	odd := countFunc(s, isOddSpace)
	return odd > 0 && odd > countFunc(strings.Join(kept(), ""), isOddSpace)
}

func countFunc(s string, counts func(rune) bool) (count int) {
	for _, r := range s {
		if counts(r) {
			count++
		}
	}
	return count
}
