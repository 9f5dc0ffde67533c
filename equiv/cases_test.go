package equiv_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

// A suite is what one rule must say. Its texts also seed the tests of the laws.
type suite struct {
	name string
	rule equiv.Rule
	// equal holds a text, another spelling of it, and near misses, which the rule
	// must accept in neither direction.
	equal [][]string
	// oneWay holds what a user wrote, an answer that is accepted but not equal, so
	// that the same edit would plan, and answers that are not accepted.
	oneWay [][]string
	// differ holds texts of which no two are equal or accepted.
	differ [][]string
	// invalid holds texts that do not parse, with a part of the reason.
	invalid map[string]string
}

// suites gathers those of all files.
var suites []suite

func declare(more ...suite) []suite {
	suites = append(suites, more...)
	return more
}

func run(t *testing.T, suites []suite) {
	for _, s := range suites {
		t.Run(s.name, s.run)
	}
}

func (s suite) run(t *testing.T) {
	require.NoError(t, s.rule.Err())
	for _, texts := range s.equal {
		require.Greater(t, len(texts), 2, "%q has no near miss", texts)
		assert.True(t, s.rule.Equal(texts[0], texts[1]), "%q equals %q", texts[0], texts[1])
		for _, miss := range texts[2:] {
			s.differs(t, texts[0], miss)
		}
	}
	for _, texts := range s.oneWay {
		require.Greater(t, len(texts), 2, "%q has no near miss", texts)
		assert.True(t, s.rule.Accepts(texts[0], texts[1]), "%q accepts %q", texts[0], texts[1])
		assert.False(t, s.rule.Equal(texts[0], texts[1]), "%q does not equal %q", texts[0], texts[1])
		for _, miss := range texts[2:] {
			assert.False(t, s.rule.Accepts(texts[0], miss), "%q does not accept %q", texts[0], miss)
		}
	}
	for _, texts := range s.differ {
		for i, a := range texts {
			for _, b := range texts[:i] {
				s.differs(t, a, b)
			}
		}
	}
	for text, reason := range s.invalid {
		_, err := s.rule.Key(text)
		assert.ErrorContains(t, err, reason, "%q", text)
		assert.True(t, s.rule.Equal(text, text), "%q equals itself", text)
		assert.False(t, s.rule.Equal(text, text+" "), "%q equals only itself", text)
	}
}

func (s suite) differs(t *testing.T, a, b string) {
	t.Helper()
	assert.False(t, s.rule.Accepts(a, b) || s.rule.Accepts(b, a), "%q differs from %q", a, b)
}

func (s suite) texts() []string {
	texts := slices.Concat(slices.Concat(s.equal, s.oneWay, s.differ)...)
	for text := range s.invalid {
		texts = append(texts, text)
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}
