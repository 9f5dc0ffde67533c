package explain

import (
	"slices"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
)

// An attribute can have one By. So where it has one already, and the API shows a second habit, the
// proposal is one rule that does both. A declared rule has a name but no source text, so a placeholder
// stands for whatever arguments the author has given it.

// joined returns a rule that does what declared does and also accepts the pairs, or nil.
func (s *search) joined(declared equiv.Rule, pairs []textPair) (found *textRule) {
	// The rule may run the author's own func.
	panics.Catch(func() { found = s.join(declared, pairs) })
	return found
}

// join tries the ways to combine two rules, from the one that reads best: one constructor with the options
// of both, the new rule if it has the old one in it, and a Chain in either order.
func (s *search) join(declared equiv.Rule, pairs []textPair) *textRule {
	extended := s.withMoreOptions(declared, pairs)
	if extended != nil {
		return extended
	}
	old := textRule{code: codeOf(declared), rule: declared}
	// fresh is what would be proposed if nothing were declared. It may be nil where both habits show in
	// one answer, and the old rule has to run first.
	fresh := s.textRule(pairs...)
	var tries []textRule
	if fresh != nil && fresh.rule.String() == declared.String() {
		// Any other two rules of one name would undo each other's arguments.
		if !isDocument(declared) {
			return nil
		}
		tries = append(tries, besideItsOptions(declared, *fresh))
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
	// A one-way rule such as Masked must come before one that could not parse its answer. A rule for a format
	// may not, as the old rule would never see the text that it cannot parse.
	if fresh != nil && readsAnyText(fresh.rule) {
		tries = appendChain(tries, fresh, &old)
	}
	for _, try := range tries {
		if s.acceptsAll(try.rule, pairs) {
			return &try
		}
	}
	return nil
}

// withMoreOptions returns the declared constructor with the fewest new options that accept the pairs, or nil.
func (s *search) withMoreOptions(declared equiv.Rule, pairs []textPair) *textRule {
	for _, c := range textCandidates() {
		takesOptions := c.code == "equiv."+declared.String()+"()" && c.variants != nil && !isDocument(declared)
		if !takesOptions || !s.looksThePart(c.guard, pairs) {
			continue
		}
		for variant := range c.rules(s, pairs) {
			if variant.code == c.code || overrides(variant.code, declared) {
				continue
			}
			both := besideItsOptions(declared, variant)
			if s.acceptsAll(both.rule, pairs) {
				return &both
			}
		}
	}
	return nil
}

// besideItsOptions returns a constructor with the declared rule's options, and then those of fresh.
//
// Options cannot be taken out of a rule. So in memory each rule is asked alone, and then on what the other
// makes of the texts, for an answer that shows both habits.
func besideItsOptions(declared equiv.Rule, fresh textRule) textRule {
	constructor, options, _ := strings.Cut(fresh.code, "(")
	ways := []equiv.Rule{declared, equiv.Chain(fresh.rule, declared), equiv.Chain(declared, fresh.rule)}
	accepts := func(wrote, got string) bool {
		return slices.ContainsFunc(ways, func(way equiv.Rule) bool { return way.Accepts(wrote, got) })
	}
	return textRule{constructor + "(<its options>, " + options, equiv.Chain(equiv.Accepting(accepts), fresh.rule), fresh.wording}
}

// overrides reports whether an option in code would take the place of one that the declared rule has. A rule
// has one precision and one default, and the last option for each wins.
func overrides(code string, declared equiv.Rule) bool {
	has := func(option string) bool { return strings.Contains(code, "equiv."+option+"(") }
	_, bareErr := declared.Key("2")
	switch {
	case (has("TruncateTo") || has("RoundTo")) && declared.Accepts("2030-01-01T00:00:00.000000001Z", "2030-01-01T00:00:00Z"):
		return true
	case has("DefaultUnit") || has("UnixTime"):
		return bareErr == nil
	case has("DefaultScheme"):
		return declared.Accepts("a.example", "https://a.example") || declared.Accepts("a.example", "http://a.example")
	}
	return (has("Float64") || has("Float32")) && declared.Accepts("0.1", "0.10000000000000001")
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

// codeOf returns the text of a declared rule, which is a placeholder unless its constructor takes no arguments.
func codeOf(declared equiv.Rule) string {
	// A rule's name is that of its constructor. A Chain, or the author's own func, has no candidate.
	code, plain := "equiv."+declared.String()+"()", false
	for _, c := range textCandidates() {
		if !strings.HasPrefix(c.code, strings.TrimSuffix(code, ")")) {
			continue
		}
		plain = c.code == code && c.variants == nil
		if !plain {
			break
		}
	}
	if !plain {
		return "<its rule>"
	}
	return code
}
