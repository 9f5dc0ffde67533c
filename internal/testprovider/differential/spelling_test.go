package differential

import (
	"math/rand/v2"
	"slices"
	"strconv"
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
	// sure is set where a provider can know less than answer does. Words surely mean the same if it gives the same.
	sure func(string) string
	// stray is what a drift writes. It is no spelling of any word.
	stray string
}

var (
	exact = spelling{
		words:  []string{"d", "p", "P", "é"},
		answer: verbatim,
		vary:   func(_ *rand.Rand, word string) string { return word },
		stray:  "x",
	}
	folded = spelling{
		rule:   equiv.Fold(),
		words:  []string{"d", "p", "q", "é"},
		answer: strings.ToUpper,
		vary:   anyCase,
		stray:  "x",
	}
	// No plan can ask a Reconcile func.
	foldedAfterwards = spelling{words: folded.words, answer: strings.ToUpper, vary: anyCase, sure: verbatim, stray: "x"}
	// What these two mean depends on a sibling, so their traits say it.
	foldedAtTimes  = spelling{words: folded.words, answer: verbatim, vary: anyCase, stray: "x"}
	namesInProject = spelling{
		words:  []string{"n", "m", "projects/p/networks/n", "projects/d/networks/n"},
		answer: verbatim,
		vary: func(r *rand.Rand, word string) string {
			if strings.HasPrefix(word, "projects/") {
				return word
			}
			return pick(r, "", "networks/") + strings.TrimPrefix(word, "networks/")
		},
		stray: "x",
	}
	numbers  = spelling{words: []string{"1", "0", "0.1", "2.5"}, answer: verbatim, vary: exact.vary, stray: "9"}
	float32s = spelling{
		words:  numbers.words,
		answer: asFloat32,
		vary:   func(r *rand.Rand, word string) string { return pick(r, asFloat32(word), rounded(word, 0)) },
		stray:  "9",
	}
	roughNumbers = spelling{
		words:  numbers.words,
		answer: func(word string) string { return rounded(word, 0) },
		vary:   func(r *rand.Rand, word string) string { return rounded(word, pick(r, 0, 2, 4)) },
		sure:   verbatim,
		stray:  "9",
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
		vary:  func(r *rand.Rand, word string) string { return pick(r, "", "v") + strings.TrimPrefix(word, "v") },
		sure:  func(word string) string { return strings.TrimPrefix(word, "v") },
		stray: "9.9.9",
	}
	qualifiedNames = namesIn("p")
	namesUnderID   = namesIn("r")
	// No rule may read these two as a sibling, so each is a spelling of its own.
	foldedByType = folded
	hashedWords  = exact
	float64s     = spelling{
		words:  numbers.words,
		answer: func(word string) string { return formatNumber(must(strconv.ParseFloat(word, 64))) },
		vary: func(r *rand.Rand, word string) string {
			return pick(r, rounded(word, 0), strings.NewReplacer("0.1", "0.10000000000000000001", "2.5", "2.49999999999999999999").Replace(rounded(word, 0)))
		},
		stray: "9",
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
		vary:  func(r *rand.Rand, word string) string { return strings.TrimSuffix(word, "/") + pick(r, "", "/") },
		sure:  func(word string) string { return strings.TrimSuffix(word, "/") },
		stray: "x",
	}
)

func verbatim(word string) string { return word }

func anyCase(r *rand.Rand, word string) string {
	return pick(r, strings.ToUpper, strings.ToLower)(word)
}

func namesIn(project string) spelling {
	return spelling{
		words:  []string{"d", "networks/n", "m", "projects/other/networks/n"},
		answer: func(word string) string { return nameIn(project, word) },
		vary: func(r *rand.Rand, word string) string {
			whole := nameIn(project, word)
			short, fits := strings.CutPrefix(whole, "projects/"+project+"/networks/")
			if !fits {
				return word // It is compared exactly.
			}
			return pick(r, whole, "https://api.test/v1/"+whole, short)
		},
		stray: "x",
	}
}

func nameIn(project, word string) string {
	word = strings.TrimPrefix(strings.TrimPrefix(word, "https://api.test/v1/"), "networks/")
	if word != "" && !strings.Contains(word, "/") {
		return "projects/" + project + "/networks/" + word
	}
	return word
}

func formatNumber(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }

func asFloat32(word string) string { return formatNumber(must(strconv.ParseFloat(word, 32))) }

// rounded returns a number's tenths, and the given thousandths more.
func rounded(word string, thousandths int) string {
	return formatNumber(float64(int(must(strconv.ParseFloat(word, 64))*10+0.5)*100+thousandths) / 1000)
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
	for _, t := range slices.Backward(s.traits) {
		if t.spelling != nil {
			return t.spelling
		}
	}
	return &exact
}

func (s *spec) isNumber() bool { return s.has(numeric) || (s.name == "" && s.within(numeric)) }

func (s *spec) keySpelling() *spelling {
	if s.has(foldsKeys) {
		return &folded
	}
	return &exact
}
