// Package rulecheck asks an equiv.Rule what validation and diagnostics need to
// know, and what a provider does not.
//
// A rule may run a provider's own function, so every call may panic.
package rulecheck

import "github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/friend"

// Internals are the unexported methods of R. R is equiv.Rule, which this package cannot
// name, since equiv imports it.
type Internals[R any] interface {
	Parse(rule R, text string) error
	AnswerKey(rule R) func(text string) (string, error)
	// Judge is [Accepts] if oneWay is set, and [Equal] otherwise.
	Judge(rule R, first, second string, oneWay bool) Outcome
}

func internals[R friend.Type]() Internals[R] { return friend.OfType[Internals[R], R]() }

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
func Parse[R friend.Type](rule R, text string) error { return internals[R]().Parse(rule, text) }

// AnswerKey returns a function under which two different texts have the same result,
// and no error, whenever rule accepts one for the other. It returns nil if rule has
// none. With it, many answers find their values in linear time even under some rules
// that are not Symmetric, such as URL. Its results must not be stored.
func AnswerKey[R friend.Type](rule R) func(text string) (string, error) {
	return internals[R]().AnswerKey(rule)
}

// Equal is Rule.Equal, and explains a difference without parsing again.
func Equal[R friend.Type](rule R, a, b string) Outcome {
	return internals[R]().Judge(rule, a, b, false)
}

// Accepts is Rule.Accepts, and explains a difference without parsing again.
func Accepts[R friend.Type](rule R, wrote, got string) Outcome {
	return internals[R]().Judge(rule, wrote, got, true)
}
