// Package rulecheck asks an equiv.Rule what validation and diagnostics need to
// know, and what a provider does not.
//
// A rule may run a provider's own function, so every call may panic.
package rulecheck

// Rule is equiv.Rule, which this package cannot name, since equiv imports it.
type Rule[R any] interface{ Internals() Internals[R] }

// Internals are a rule's unexported methods. Only this package can call them.
type Internals[R any] struct {
	parse     func(rule R, text string) error
	answerKey func(rule R) func(text string) (string, error)
	compare   func(rule R, first, second string, oneWay bool) Outcome
}

// Of returns the methods behind [Parse], [AnswerKey], and [Equal] or, if oneWay is set, [Accepts].
func Of[R any](
	parse func(rule R, text string) error,
	answerKey func(rule R) func(text string) (string, error),
	compare func(rule R, first, second string, oneWay bool) Outcome,
) Internals[R] {
	return Internals[R]{parse, answerKey, compare}
}

// An Outcome says whether two texts are the same and, if not, which did not parse.
type Outcome struct {
	Same bool
	// Err, if the texts differ, is the error of Rule.Key for the first one that
	// does not parse, or nil if both do. It never quotes the text.
	Err error
	// Side is the text that Err is about: 0 for the first and 1 for the second.
	Side int
}

// Parse returns why rule cannot read text, or nil. Unlike Rule.Key, it also asks
// the rules inside AcceptOnly.
func Parse[R Rule[R]](rule R, text string) error { return rule.Internals().parse(rule, text) }

// AnswerKey returns a function under which two different texts have the same result,
// and no error, whenever rule accepts one for the other. It returns nil if rule has
// none. With it, many answers find their values in linear time even under some rules
// that are not Symmetric, such as URL. Its results must not be stored.
func AnswerKey[R Rule[R]](rule R) func(text string) (string, error) {
	return rule.Internals().answerKey(rule)
}

// Equal is Rule.Equal, and explains a difference without parsing again.
func Equal[R Rule[R]](rule R, a, b string) Outcome {
	return rule.Internals().compare(rule, a, b, false)
}

// Accepts is Rule.Accepts, and explains a difference without parsing again.
func Accepts[R Rule[R]](rule R, wrote, got string) Outcome {
	return rule.Internals().compare(rule, wrote, got, true)
}
