package document

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/source"
)

// sequences calls visit with every text that is made of at most n parts.
func sequences(parts []string, n int, prefix string, visit func(string)) {
	visit(prefix)
	if n > 0 {
		for _, part := range parts {
			sequences(parts, n-1, prefix+part, visit)
		}
	}
}

func TestScanTakesWhatEncodingJSONTakes(t *testing.T) {
	for name, parts := range map[string][]string{
		"structure": {"[", "]", "{", "}", ",", ":", `"a"`, `"a":`, "1", " "},
		"numbers":   {"-", "+", "0", "1", "9", ".", "e", "E", "/", ":"},
		"words":     {"null", "true", "false", "nul", "t", "\t\r\n", "\v", "\x00", "\u00a0"},
	} {
		outcomes := map[bool]int{}
		scanned := new(tape)
		sequences(parts, 5, "", func(text string) {
			valid := json.Valid([]byte(text))
			outcomes[valid]++
			if err := scanned.load(text); valid != (err == nil) {
				t.Fatalf("%q is valid: %t, but the scan gives %v", text, valid, err)
			}
		})
		assert.Len(t, outcomes, 2, "both valid and invalid %s were tried", name)
	}
}

func TestUnquoteJSONReadsWhatEncodingJSONReadsExactly(t *testing.T) {
	// encoding/json replaces a surrogate that is no part of a pair, and bad UTF-8.
	whole := regexp.MustCompile(`\\ud83d\\uDE00|\\[^u]`)
	lone := regexp.MustCompile(`\\u(d83d|DE00)`)
	parts := []string{
		`"`, `\`, `\"`, `\/\b\f\n\r\t`, "a", "é", "\ufffd", "\x7f", "\x1f", "\xc3", "\xed\xa0\x80",
		`\u0000`, `\ufffd`, `\u00`, `\u+0e9`, `\u0_e9`, `\U00e9`, `\ud83d`, `\uDE00`,
	}
	outcomes := map[bool]int{}
	sequences(parts, 3, `"`, func(open string) {
		for _, text := range []string{open, open + `"`} {
			var want string
			exact := utf8.ValidString(text) && !lone.MatchString(whole.ReplaceAllString(text, ""))
			valid := exact && json.Unmarshal([]byte(text), &want) == nil
			outcomes[valid]++
			got, err := UnquoteJSON(text)
			require.Equal(t, valid, err == nil, "%q", text)
			require.Equal(t, want, got, "%q", text)
		}
	})
	assert.Len(t, outcomes, 2, "both valid and invalid strings were tried")
}

func TestScanStopsAtTheLimitOnDepth(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	assert.NoError(t, new(tape).load(nested(source.MaxDepth)))
	assert.ErrorIs(t, new(tape).load(nested(source.MaxDepth+1)), source.ErrTooDeep)
}
