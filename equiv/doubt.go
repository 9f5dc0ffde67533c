package equiv

import "strconv"

// A reading is the key of a text as a forgiving parser reads it. It is doubtful if
// another parser in common use refuses the text, or reads something else.
type reading struct {
	key      string
	doubtful bool
}

// forgiving returns the rule under which doubtful text equals only itself, so that
// the edit which repairs it plans. Accepts goes by the readings: an API that gives
// the text back respelled has shown how it reads it.
func forgiving(name string, read func(string) (reading, error)) Rule {
	rule := Rule{name: name, onlyForgives: true}
	rule.key = func(s string) (string, error) {
		r, err := read(s)
		if err == nil && r.doubtful {
			return literalKey(s), nil
		}
		return r.key, err
	}
	rule.answerKey = func(s string) (string, error) {
		r, err := read(s)
		return r.key, err
	}
	rule.compare = func(wrote, got string, oneWay bool) outcome {
		sides, failure := parseSides(read, wrote, got)
		if failure.Err != nil {
			return failure
		}
		doubtful := sides[0].doubtful || sides[1].doubtful
		return outcome{Same: sides[0].key == sides[1].key && (oneWay || !doubtful)}
	}
	rule.oneWay = func(wrote, got string) bool { return rule.compare(wrote, got, true).Same }
	return rule
}

// literalKey is the key of a text that equals only itself. The quotes keep it apart
// from canonical forms, and keep its white space from the later steps of a Chain.
func literalKey(s string) string { return "?" + strconv.QuoteToASCII(s) }
