// Package rulecheck asks an [equiv.Rule] what validation and diagnostics need to
// know, and what a provider does not.
//
// A rule may run a provider's own function, so every call may panic.
package rulecheck

import (
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/rulecheck/link"
)

// Go initializes equiv before this package, which imports it.
var funcs = link.Equiv.(link.Funcs[equiv.Rule])

// An Outcome says whether two texts are the same and, if not, which did not parse.
type Outcome = link.Outcome

// Parse returns why rule cannot read text, or nil. Unlike Rule.Key, it also asks
// the rules inside AcceptOnly.
func Parse(rule equiv.Rule, text string) error { return funcs.Parse(rule, text) }

// AnswerKey returns a function under which two different texts have the same result,
// and no error, whenever rule accepts one for the other. It returns nil if rule has
// none. With it, many answers find their values in linear time even under some rules
// that are not Symmetric, such as URL. Its results must not be stored.
func AnswerKey(rule equiv.Rule) func(text string) (string, error) { return funcs.AnswerKey(rule) }

// Equal is Rule.Equal, and explains a difference without parsing again.
func Equal(rule equiv.Rule, a, b string) Outcome { return funcs.Compare(rule, a, b, false) }

// Accepts is Rule.Accepts, and explains a difference without parsing again.
func Accepts(rule equiv.Rule, wrote, got string) Outcome {
	return funcs.Compare(rule, wrote, got, true)
}
