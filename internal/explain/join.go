package explain

import (
	"slices"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
)

// An attribute can have one By. So where it has one already, and the API shows a second habit, the
// proposal is one rule that does both. A declared rule has a name but no source text, so its text
// is worked out from what it accepts.

// joined returns a rule that does what declared does and also accepts the pairs, or nil.
func (s *search) joined(declared equiv.Rule, pairs []textPair) (found *textRule) {
	// The rule may run the author's own func.
	panics.Catch(func() { found = s.join(declared, pairs) })
	return found
}

// join tries the ways to combine two rules, from the one that reads best: one constructor with the options
// of both, the new rule if it has the old one in it, and a Chain in either order.
func (s *search) join(declared equiv.Rule, pairs []textPair) *textRule {
	old, family, shown := s.identify(declared)
	if family != nil {
		// The examples stand in for the first habit, so that the options for it stay.
		both := s.firstFit([]candidate{*family}, slices.Concat(pairs, shown))
		if both != nil {
			both.remark = sentences(both.remark, old.remark)
			return both
		}
	}
	// fresh is what would be proposed if nothing were declared. It may be nil where both habits show in
	// one answer, and the old rule has to run first.
	fresh := s.textRule(pairs...)
	var tries []textRule
	if fresh != nil && isDocument(declared) && fresh.rule.String() == declared.String() {
		// Paths cannot be told from outside. In memory, the old rule is asked first.
		constructor, options, _ := strings.Cut(fresh.code, "(")
		code := constructor + "(<its options>, " + options
		tries = append(tries, textRule{code, equiv.Chain(equiv.Accepting(declared.Accepts), fresh.rule), fresh.wording})
	}
	if fresh != nil && strings.Contains(fresh.code, old.code) {
		tries = append(tries, *fresh) // Both habits show in this answer.
	}
	// A Chain is a pipeline, so a rule that reads any text goes before one that parses.
	if readsAnyText(declared) {
		rest := s.after(step{textRule: old, guard: always}, pairs)
		if rest != nil {
			tries = appendChain(tries, &old, s.textRule(rest...))
		}
		tries = appendChain(tries, &old, fresh)
	}
	// A step may also make the text fit for the old rule, which then does the rest.
	for _, first := range firstSteps() {
		if s.looksThePart(first.guard, pairs) {
			tries = appendChain(tries, &first.textRule, &old)
		}
	}
	// A one-way rule such as Masked must come before one that could not parse its answer.
	tries = appendChain(tries, fresh, &old)
	// Whatever shows of the first habit must still be accepted.
	for _, try := range tries {
		if s.acceptsAll(try.rule, pairs) && s.acceptsAll(try.rule, shown) {
			return &try
		}
	}
	return nil
}

// appendChain adds the Chain of two rules, if both were found.
func appendChain(tries []textRule, first, second *textRule) []textRule {
	if first == nil || second == nil {
		return tries
	}
	return append(tries, chained(*first, *second))
}

// readsAnyText tells a rule such as Fold, which has a key for every text, from one for a format.
func readsAnyText(rule equiv.Rule) bool {
	_, err := rule.Key("]not a 'format")
	return err == nil
}

// isDocument reports whether a rule takes options with paths.
func isDocument(rule equiv.Rule) bool {
	return slices.Contains([]string{"JSON", "YAML", "Policy"}, rule.String())
}

// identify returns a declared rule with its text, which is a placeholder if that cannot be known.
// For a constructor with options it also returns its candidate, and the examples that the rule accepts.
func (s *search) identify(declared equiv.Rule) (old textRule, family *candidate, shown []textPair) {
	old = textRule{code: "<its rule>", rule: declared}
	// A rule's name is that of its constructor. A Chain, or the author's own func, has no candidate.
	var namesakes []candidate
	for _, c := range textCandidates() {
		if strings.HasPrefix(c.code, "equiv."+declared.String()+"(") {
			namesakes = append(namesakes, c)
		}
	}
	if len(namesakes) == 0 || isDocument(declared) {
		return old, nil, nil
	}
	// Some constructors take arguments of the author's, which no example would show.
	withArguments := func(c candidate) bool { return !strings.HasSuffix(c.code, "()") || c.variants != nil }
	if !slices.ContainsFunc(namesakes, withArguments) {
		old.code = namesakes[0].code
	}
	i := slices.IndexFunc(namesakes, func(c candidate) bool { return c.examples != nil })
	if i < 0 {
		return old, nil, nil
	}
	shown = slices.DeleteFunc(slices.Clone(namesakes[i].examples), func(p textPair) bool { return !declared.Accepts(p.wrote, p.got) })
	// With no example to satisfy, the first variant is the constructor without options.
	family = &namesakes[i]
	for variant := range family.rules(s, shown) {
		if s.acceptsAll(variant.rule, shown) {
			old.code, old.remark = variant.code, "Keep any option of yours that this lacks."
			break
		}
	}
	return old, family, shown
}
