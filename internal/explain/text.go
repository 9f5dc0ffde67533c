package explain

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

// A textPair is a string as the user wrote it, and as the API gave it back.
type textPair struct {
	wrote, got string
	// name is the attribute's. It tells a version from a number, which the text cannot.
	name string
}

// A textRule is a rule of package equiv that may be proposed.
type textRule struct {
	// code makes the rule, once its placeholders are filled in.
	code string
	rule equiv.Rule
	wording
}

// A guard says that two values look like what a rule is for. Many rules accept far
// more than that: to YAML, any two lines that start with # are the same.
type guard = func(textPair) bool

// A candidate is one constructor of package equiv, with what is known about when to propose it.
type candidate struct {
	// textRule is the constructor without options.
	textRule
	guard guard
	// variants, if set, yields the rules to try in place of textRule, narrowest first.
	variants func(*search, []textPair) iter.Seq[textRule]
	// derive, if set, makes the rule from the values.
	derive func([]textPair) equiv.Rule
	// doubt, if set, passes the values for which the rule is wide, since a real change looks the same.
	doubt guard
	// examples has, for each option, two values that need it. Tests hold the options to them.
	examples []textPair
	// afterFold says that the rule still makes sense once letter case is gone.
	afterFold bool
}

// rules yields what a candidate has to try on the pairs, narrowest first.
func (c candidate) rules(s *search, pairs []textPair) iter.Seq[textRule] {
	if c.variants != nil {
		return c.variants(s, pairs)
	}
	if c.derive != nil {
		c.rule = c.derive(pairs)
	}
	return slices.Values([]textRule{c.textRule})
}

// textRule returns the narrowest rule that accepts every pair, or nil.
func (s *search) textRule(pairs ...textPair) *textRule {
	// The walk asks about one pair at a time, and often. A remedy asks once, about all of them.
	found, known := s.tried[pairs[0]]
	if known && len(pairs) == 1 {
		return found
	}
	// A candidate that fits by chance must not win over two that fit for a reason.
	found = s.oneOrTwo(textCandidates(), pairs)
	if found == nil {
		found = s.oneOrTwo(lastResorts(), pairs)
	}
	// A search that was cut short proves nothing for the next attribute, which has a budget again.
	if len(pairs) == 1 && s.budget > 0 {
		s.tried[pairs[0]] = found
	}
	return found
}

// oneOrTwo returns the first candidate that accepts the pairs: by itself, or else after one step.
//
// Trying each two rules as a Chain would cost the square of their number. Instead a step is applied to the
// values, and the candidates are tried on what it leaves, with their guards.
func (s *search) oneOrTwo(candidates []candidate, pairs []textPair) *textRule {
	found := s.firstFit(candidates, pairs)
	if found != nil {
		return found
	}
	seen := [][]textPair{pairs}
	for _, first := range firstSteps() {
		// Most steps change nothing, or the same as another, and then there is nothing new to try.
		rest := s.after(first, pairs)
		if rest == nil || slices.ContainsFunc(seen, func(other []textPair) bool { return slices.Equal(other, rest) }) {
			continue
		}
		seen = append(seen, rest)
		allowed := candidates
		// In JSON, a URL or a path, case counts although the text parses without it.
		if first.folds {
			allowed = slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return !c.afterFold })
		}
		second := s.firstFit(allowed, rest)
		if second == nil || second.code == first.code { // To decode twice would mend the provider's own mistake.
			continue
		}
		// A Chain does not hand on all that a step's key shows, such as doubtful text. So it is asked
		// itself.
		both := chained(first.textRule, *second)
		if s.acceptsAll(both.rule, pairs) {
			return &both
		}
	}
	return nil
}

// firstFit returns the first rule among the candidates that accepts every pair, or nil.
func (s *search) firstFit(candidates []candidate, pairs []textPair) *textRule {
	for _, c := range candidates {
		if s.budget <= 0 {
			break
		}
		if !s.looksThePart(c.guard, pairs) {
			continue
		}
		for variant := range c.rules(s, pairs) {
			if s.acceptsAll(variant.rule, pairs) {
				variant.wide = variant.wide || (c.doubt != nil && slices.ContainsFunc(pairs, c.doubt))
				return &variant
			}
		}
	}
	return nil
}

// looksThePart reports whether any pair passes a guard. That one vouches for the others.
func (s *search) looksThePart(passes guard, pairs []textPair) bool {
	return slices.ContainsFunc(pairs, func(p textPair) bool {
		return s.spend(1+min(len(p.wrote), shapeLength)/32+len(p.wrote)/512) && passes(p)
	})
}

// acceptsAll asks a rule as the engine would after a write, which is in one direction.
func (s *search) acceptsAll(rule equiv.Rule, pairs []textPair) bool {
	return !slices.ContainsFunc(pairs, func(p textPair) bool { return !s.afford(p) || !rule.Accepts(p.wrote, p.got) })
}

// afford charges one reading of both texts to the budget.
func (s *search) afford(p textPair) bool { return s.spend(4 + (len(p.wrote)+len(p.got))/bytesPerUnit) }

// A step is a rule that can come first in a Chain, since what it leaves of a text is still such a text.
type step struct {
	textRule
	guard guard
	// decode, if set, undoes an encoding of the answer alone. Otherwise each side gives its key.
	decode func(string) (string, error)
	folds  bool
}

// after returns the pairs that still differ as a step hands them on, or nil if it cannot read one.
func (s *search) after(first step, pairs []textPair) (rest []textPair) {
	if !s.looksThePart(first.guard, pairs) {
		return nil
	}
	for _, p := range pairs {
		if !s.afford(p) {
			return nil
		}
		var wroteErr, gotErr error
		if first.decode != nil {
			p.got, gotErr = first.decode(p.got)
		} else {
			p.wrote, wroteErr = first.rule.Key(p.wrote)
			p.got, gotErr = first.rule.Key(p.got)
		}
		// Bytes that are no text have nothing more for a rule to find.
		if wroteErr != nil || gotErr != nil || !utf8.ValidString(p.got) {
			return nil
		}
		// The step alone mends some pairs. They would be no evidence for a second rule.
		if p.wrote != p.got {
			rest = append(rest, p)
		}
	}
	return rest
}

// chained is for an API that does two things to a text, of which neither alone explains the answer.
func chained(first, second textRule) textRule {
	// A Chain in a Chain is the same as its steps.
	steps := func(r textRule) string {
		inside, isChain := strings.CutPrefix(r.code, "equiv.Chain(")
		if isChain {
			return strings.TrimSuffix(inside, ")")
		}
		return r.code
	}
	code := fmt.Sprintf("equiv.Chain(%s, %s)", steps(first), steps(second))
	return textRule{code, equiv.Chain(first.rule, second.rule), first.and(second.wording)}
}

// These are in the order in which they are tried. They are built on first use, so that a
// provider whose results are all accepted never pays for them.
var (
	textCandidates, lastResorts func() []candidate
	firstSteps                  = sync.OnceValue(stepCandidates)
)

// A document's candidate searches for the strings inside it, which Go would call an initialization cycle.
func init() {
	textCandidates = sync.OnceValue(func() []candidate {
		return slices.Concat(spaceCandidates(), caseCandidates(), networkCandidates(), amountCandidates(),
			nameCandidates(), byteCandidates(), documentCandidates(), listCandidates(), looseCandidates())
	})
	lastResorts = sync.OnceValue(guessCandidates)
}
