package explain

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

type textPair struct{ wrote, got string }

// A textCandidate is a rule that may be proposed for strings.
type textCandidate struct {
	// code makes the rule, or a narrower one if it has a placeholder.
	code string
	rule equiv.Rule
	// condition says what the API does, and is followed by the attribute's name.
	condition string
	// guard says that two values look like what the rule is for. Many rules accept far
	// more than that: to YAML, any two lines that start with # are the same.
	guard func(textPair) bool
}

// textRule returns the narrowest candidate that accepts every pair, or nil.
func (s *search) textRule(pairs ...textPair) *textCandidate {
	if found, known := s.tried[pairs[0]]; known && len(pairs) == 1 {
		return found
	}
	var found *textCandidate
	for _, candidate := range textCandidates() {
		// One value that looks the part vouches for the others.
		looks := slices.ContainsFunc(pairs, func(p textPair) bool {
			return s.spend(1+min(len(p.wrote), shapeLength)/32+len(p.wrote)/512) && candidate.guard(p)
		})
		fits := looks && !slices.ContainsFunc(pairs, func(p textPair) bool { return !s.accepts(candidate.rule, p) })
		if fits {
			found = &candidate
			break
		}
	}
	if len(pairs) == 1 {
		s.tried[pairs[0]] = found
	}
	return found
}

// accepts asks a rule as the engine would after a write, which is in one direction.
func (s *search) accepts(rule equiv.Rule, p textPair) bool {
	return s.spend(2+(len(p.wrote)+len(p.got))/bytesPerUnit) && rule.Accepts(p.wrote, p.got)
}

// textCandidates is in the order in which they are tried. It is built on first use, so
// that a provider whose results are all accepted never pays for it.
var textCandidates = sync.OnceValue(func() []textCandidate {
	spaces, fold, formats := spaceCandidates(), foldCandidate(), formatCandidates()
	all := slices.Concat(spaces, []textCandidate{fold}, formats, documentCandidates(), hashCandidates(), looseCandidates())
	for _, space := range spaces {
		all = append(all, chained(space, fold, fold.guard))
	}
	trim := spaces[slices.IndexFunc(spaces, func(c textCandidate) bool { return c.code == "equiv.Trim()" })]
	for _, format := range formats {
		all = append(all, chained(trim, format, func(p textPair) bool {
			trimmed := textPair{strings.TrimSpace(p.wrote), strings.TrimSpace(p.got)}
			return trimmed != p && format.guard(trimmed)
		}))
	}
	return all
})

// chained is for an API that does two things to a text, of which neither alone explains the answer.
func chained(first, second textCandidate, guard func(textPair) bool) textCandidate {
	return textCandidate{
		code: fmt.Sprintf("equiv.Chain(%s, %s)", first.code, second.code), rule: equiv.Chain(first.rule, second.rule),
		condition: first.condition + " and " + second.condition, guard: guard,
	}
}
