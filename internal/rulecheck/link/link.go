// Package link carries functions from equiv to package rulecheck. It lets this
// module ask a rule more than equiv exports. Only those two packages import it.
package link

// Funcs are what equiv provides. R is equiv.Rule, which this package cannot name,
// since equiv imports it.
type Funcs[R any] struct {
	Parse     func(rule R, text string) error
	AnswerKey func(rule R) func(text string) (string, error)
	// Compare asks Accepts if oneWay is set, and Equal otherwise.
	Compare func(rule R, first, second string, oneWay bool) Outcome
}

// Equiv is a Funcs[equiv.Rule], set once while equiv is initialized.
var Equiv any

// An Outcome is the result of comparing two texts.
type Outcome struct {
	Same bool
	// Err, if the texts differ, is the error of Rule.Key for the first one that
	// does not parse, or nil if both do. It never quotes the text.
	Err error
	// Side is the text that Err is about: 0 for the first and 1 for the second.
	Side int
}
