package equiv_test

import (
	"flag"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/rulecheck"
)

// Property tests are seeded unless -rapid.seed says otherwise.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// checkLaws holds Equal to the keys, which makes it an equivalence.
func checkLaws(t require.TestingT, rule equiv.Rule, a, b string) {
	keyA, errA := rule.Key(a)
	keyB, errB := rule.Key(b)
	want := a == b || errA == nil && errB == nil && keyA == keyB
	if rule.Equal(a, b) != want || rule.Equal(b, a) != want {
		require.Fail(t, "Equal disagrees with Key", "%q and %q", a, b)
	}
	forth, back := rule.Accepts(a, b), rule.Accepts(b, a)
	equal, accepted := rulecheck.Equal(rule, a, b), rulecheck.Accepts(rule, a, b)
	unreadable := errA != nil || errB != nil
	if equal.Same != want || accepted.Same != forth || (equal.Err != nil) != (!want && unreadable) {
		require.Fail(t, "package rulecheck disagrees with the rule", "%q and %q", a, b)
	}
	if key := rulecheck.AnswerKey(rule); key != nil && forth && a != b {
		x, errX := key(a)
		y, errY := key(b)
		if x != y || errX != nil || errY != nil {
			require.Fail(t, "an accepted answer has another AnswerKey", "%q and %q", a, b)
		}
	}
	if want && (!forth || !back) {
		require.Fail(t, "Equal does not imply Accepts", "%q and %q", a, b)
	}
	if !want && (forth || back) && rule.Symmetric() {
		require.Fail(t, "a Symmetric rule accepts more than is equal", "%q and %q", a, b)
	}
}

func TestLawsOnEveryPairOfCases(t *testing.T) {
	for _, s := range suites {
		t.Run(s.name, func(t *testing.T) {
			texts := s.texts()
			for i, a := range texts {
				for _, b := range texts[:i+1] {
					checkLaws(t, s.rule, a, b)
				}
			}
		})
	}
}

// respelled draws small edits of text, many of which keep its meaning.
func respelled(text string) *rapid.Generator[string] {
	pieces := []string{"", " ", "\n", "\r\n", "0", ".0", ".", "/", ",", "-", "*", `"`, "\uFEFF", "é", "\xff", "%", ":", "\\"}
	return rapid.Custom(func(t *rapid.T) string {
		s := text
		for range rapid.IntRange(0, 2).Draw(t, "edits") {
			start := rapid.IntRange(0, len(s)).Draw(t, "start")
			end := rapid.IntRange(start, min(start+2, len(s))).Draw(t, "end")
			cut := s[start:end]
			s = s[:start] + rapid.SampledFrom(append([]string{strings.ToUpper(cut), cut + cut}, pieces...)).Draw(t, "piece") + s[end:]
		}
		return s
	})
}

func TestLawsOnRespellings(t *testing.T) {
	for _, s := range suites {
		groups := slices.Concat(s.equal, s.oneWay, s.differ, [][]string{s.texts()})
		t.Run(s.name, rapid.MakeCheck(func(t *rapid.T) {
			group := rapid.SampledFrom(groups).Draw(t, "group")
			draw := func(label string) string {
				return respelled(rapid.SampledFrom(group).Draw(t, "case")).Draw(t, label)
			}
			a, b, c := draw("a"), draw("b"), draw("c")
			checkLaws(t, s.rule, a, b)
			checkLaws(t, s.rule, b, c)
			if s.rule.Equal(a, b) && s.rule.Equal(b, c) {
				require.True(t, s.rule.Equal(a, c), "Equal is transitive")
			}
		}))
	}
}

func TestErrorsNeverQuoteTheText(t *testing.T) {
	const secret = "zq7secret"
	for _, s := range suites {
		for _, text := range s.texts() {
			for i := 0; i <= len(text); i += 1 + len(text)/24 {
				for _, lead := range []string{"", "*", "&", "<", "%", "\\"} {
					if _, err := s.rule.Key(text[:i] + lead + secret + text[i:]); err != nil {
						require.NotContains(t, err.Error(), secret[:3], s.name)
					}
				}
			}
		}
	}
}

func TestConcurrentUse(t *testing.T) {
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for _, s := range suites {
				for _, texts := range slices.Concat(s.equal, s.oneWay) {
					assert.True(t, s.rule.Accepts(texts[0], texts[1]), s.name)
				}
			}
		})
	}
	group.Wait()
}

// fuzzKeyIsASpelling is for rules whose key is a text of their own format. It must
// mean what the original does, so it must have the same key.
func fuzzKeyIsASpelling(f *testing.F, suites []suite) {
	for _, s := range suites {
		for _, text := range s.texts() {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, s := range suites {
			key, err := s.rule.Key(text)
			// Reading drops one final semicolon and one byte-order mark.
			if err != nil || strings.HasSuffix(key, ";") || strings.HasPrefix(key, "\uFEFF") {
				continue
			}
			if again, err := s.rule.Key(key); err == nil {
				assert.Equal(t, key, again, s.name)
			}
		}
	})
}

func FuzzLaws(f *testing.F) {
	for i, s := range suites {
		for _, texts := range slices.Concat(s.equal, s.oneWay) {
			f.Add(uint8(i), texts[0], texts[1])
		}
	}
	f.Fuzz(func(t *testing.T, i uint8, a, b string) {
		checkLaws(t, suites[int(i)%len(suites)].rule, a, b)
	})
}
