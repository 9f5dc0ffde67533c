package rules

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/rulecheck"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// text compares strings by an equiv rule.
type text struct {
	selfContained
	declaration string
	by          equiv.Rule
	// answerKey is the coarse key of a rule that is not symmetric, if it has one.
	answerKey func(string) (string, error)
}

// By compares each string by rule.
func By(by equiv.Rule) Installer {
	return func(_ context.Context, n *node) error {
		leaf := n.leaf(tftypes.String)
		if leaf == nil && by.Err() == nil {
			return errNoString
		}
		return leaf.addText("By", by)
	}
}

var errNoString = errors.New("needs a string or a collection of strings. Reach an object's strings with semequal.At")

func (n *node) addText(declaration string, by equiv.Rule) error {
	if by.Err() != nil {
		return hook.Refusal(fmt.Errorf("has a rule that is not valid: %w", by.Err()))
	}
	r := text{declaration: declaration, by: by}
	if !by.Symmetric() {
		r.answerKey = rulecheck.AnswerKey(by)
	}
	if err := addToLeaf(n, r); err != nil {
		return fmt.Errorf("%w, or join them with equiv.Chain", err)
	}
	return nil
}

// addToLeaf puts a rule on a leaf and, since a dynamic value may be a collection, on its inside.
func addToLeaf[R rule](leaf *node, r R) error {
	if leaf.dynamic() && leaf.element != leaf && !has[R](leaf) {
		leaf.element.add(r)
	}
	return addOnce(leaf, r)
}

func (r text) String() string { return r.declaration + "(" + r.by.String() + ")" }
func (text) turn() turn       { return bothPresent }

func (r text) excuses() excuses {
	if r.by.Symmetric() {
		return spelling
	}
	return spelling | oneWay
}

func (r text) compare(s *spot, soFar verdict, allowed excuses) verdict {
	if !s.want.Type().Is(tfvalue.StringType) || !s.have.Type().Is(tfvalue.StringType) {
		return soFar
	}
	by, warnings := s.compareText(r.by, allowed)
	if by == 0 {
		return soFar.with(warnings...)
	}
	return s.keep(soFar, r.String(), by, s.want)
}

// compareText returns the excuse under which the two strings at s are the same, or none.
func (s *spot) compareText(rule equiv.Rule, allowed excuses) (by excuses, warnings []note) {
	want, have := tfvalue.String(s.want), tfvalue.String(s.have)
	var outcome rulecheck.Outcome
	warnings = s.guard(func() {
		by, outcome = spelling, rulecheck.Equal(rule, want, have)
		if !outcome.Same && allowed.covers(oneWay) && !rule.Symmetric() {
			by, outcome = oneWay, rulecheck.Accepts(rule, want, have)
		}
	})
	if outcome.Same {
		return by, nil
	}
	if outcome.Err != nil && want != "" && have != "" {
		unreadable := s.warning("Value Compared Exactly", "Two values of %s are treated as different, since the rule %s "+
			"cannot read %s: %v.\n\nIf they should be the same, correct that value or report this to the provider's "+
			"developers.", rule, s.names()[outcome.Side], outcome.Err)
		unreadable.ifDifferent = true
		warnings = append(warnings, unreadable)
	}
	return 0, warnings
}

func (r text) keying() keying {
	switch {
	case r.by.Symmetric():
		return exactKeys
	case r.answerKey != nil:
		return coarseKeys
	}
	return noKeys
}

func (r text) key(k keyer, v tftypes.Value) (string, bool) {
	if !tfvalue.Present(v) || !v.Type().Is(tfvalue.StringType) || has[qualified](k.node) {
		return "", false
	}
	if k.around != nil && r.answerKey != nil {
		return textKey(r.answerKey, v), true
	}
	return textKey(r.by.Key, v), true
}

// textKey falls back to the text itself, which then equals only itself. A comparison reports a panic.
func textKey(keyOf func(string) (string, error), v tftypes.Value) string {
	var key string
	var err error
	_, panicked := panics.Catch(func() { key, err = keyOf(tfvalue.String(v)) })
	if panicked || err != nil {
		return tfvalue.Key(v)
	}
	return "k" + key
}
