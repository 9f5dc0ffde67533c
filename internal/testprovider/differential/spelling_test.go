package differential

import (
	"math/rand/v2"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

// A spelling is the test's own model of a rule for text.
type spelling struct {
	rule equiv.Rule
	// words all mean different things. The first is the default, wherever there is one.
	words []string
	// answer is how the API spells a word. Words mean the same if their answers do.
	answer func(string) string
	// vary returns a spelling that the rule calls equal, perhaps the same one.
	vary func(*rand.Rand, string) string
}

var (
	exact = spelling{
		words:  []string{"d", "p", "P", "é"},
		answer: func(word string) string { return word },
		vary:   func(_ *rand.Rand, word string) string { return word },
	}
	folded = spelling{
		rule:   equiv.Fold(),
		words:  []string{"d", "p", "q", "é"},
		answer: strings.ToUpper,
		vary:   func(r *rand.Rand, word string) string { return pick(r, strings.ToUpper, strings.ToLower)(word) },
	}
	versions = spelling{
		rule:  equiv.VersionPrefix(),
		words: []string{"1.26.1", "1.27", "1.28", "1.27.5"},
		answer: func(word string) string {
			if strings.Count(word, ".") == 1 {
				word += ".3"
			}
			return strings.TrimPrefix(word, "v")
		},
		vary: func(r *rand.Rand, word string) string { return pick(r, "", "v") + strings.TrimPrefix(word, "v") },
	}
	qualifiedNames = spelling{
		words:  []string{"d", "networks/n", "m", "projects/other/networks/n"},
		answer: wholeName,
		vary: func(r *rand.Rand, word string) string {
			whole := wholeName(word)
			if !strings.HasPrefix(whole, "projects/p/") {
				return word // It does not fit the template, and is compared exactly.
			}
			return pick(r, whole, "https://api.test/v1/"+whole, strings.TrimPrefix(whole, "projects/p/networks/"))
		},
	}
	resourceNames = spelling{
		rule:  equiv.ResourceName(),
		words: []string{"projects/p/networks/d", "n", "m", "projects/other/networks/n"},
		answer: func(word string) string {
			if word = strings.TrimSuffix(word, "/"); word != "" && !strings.Contains(word, "/") {
				return "projects/p/networks/" + word
			}
			return word
		},
		vary: func(r *rand.Rand, word string) string { return strings.TrimSuffix(word, "/") + pick(r, "", "/") },
	}
)

func wholeName(word string) string {
	word = strings.TrimPrefix(strings.TrimPrefix(word, "https://api.test/v1/"), "networks/")
	if word != "" && !strings.Contains(word, "/") {
		return "projects/p/networks/" + word
	}
	return word
}

var (
	decompose = strings.NewReplacer("é", "e\u0301", "É", "E\u0301").Replace
	compose   = strings.NewReplacer("e\u0301", "é", "E\u0301", "É").Replace
)

func (s *spelling) meaning(word string) string { return s.answer(compose(word)) }

// spelling returns the model for a string, which a collection declares for its elements.
func (s *spec) spelling() *spelling {
	if s.name == "" {
		s = s.parent
	}
	for _, t := range s.traits {
		if t.spelling != nil {
			return t.spelling
		}
	}
	return &exact
}

func (s *spec) keySpelling() *spelling {
	if s.has(foldsKeys) {
		return &folded
	}
	return &exact
}
