package explain

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// many returns an attribute with n elements, each made by a format that takes its number.
func many(name, format string, n int, reversed bool) string {
	elements := make([]string, n)
	for i := range elements {
		elements[i] = fmt.Sprintf(format, i)
	}
	if reversed {
		slices.Reverse(elements)
	}
	return fmt.Sprintf("%q:[%s]", name, strings.Join(elements, ","))
}

func create(t testing.TB, planned, got string) Write {
	wrote := object(t, everything, planned)
	return Write{Config: wrote, Planned: wrote, Result: object(t, everything, got)}
}

func respelledSet(t testing.TB, n int) Write {
	return create(t, many("members", `{"id":"?","name":"Name-%d"}`, n, false),
		many("members", `{"id":"1","name":"name-%d","note":""}`, n, true))
}

// keylessSet has nothing by which to pair the elements, so each must be tried with each.
func keylessSet(t testing.TB, n int) Write {
	return create(t, many("set", `"1%d000m"`, n, false)+`,"text":"A"`, many("set", `"1%d"`, n, true)+`,"text":"a"`)
}

func unrelatedSet(t testing.TB, n int) Write {
	return create(t, many("members", `{"name":"a%d"}`, n, false), many("members", `{"name":"b%d"}`, n, false))
}

func TestLargeSetIsExplainedWithinTheBudget(t *testing.T) {
	assert.Equal(t, []string{"members[*].name: semequal.By(equiv.Fold())", "members[*].note: semequal.EmptyIsNull()"},
		summary(Explain(everything, respelledSet(t, 3000))))
	assert.Contains(t, Explain(everything, unrelatedSet(t, 3000))[0].Advice, "No rule fits")
}

func TestSearchGivesUpOnOneAttributeAndGoesOnToTheNext(t *testing.T) {
	findings := Explain(everything, keylessSet(t, 500))
	require.Equal(t, []string{"set: none", "text: semequal.By(equiv.Fold())"}, summary(findings))
	assert.Contains(t, findings[0].Advice, "was given up")

	assert.Equal(t, "set: semequal.By(equiv.Quantity())", summary(Explain(everything, keylessSet(t, 50)))[0])
}

func BenchmarkExplain(b *testing.B) {
	document := func(format string) string {
		return fmt.Sprintf(`"text":%q`, "{"+many("a", format, 50_000, false)+"}")
	}
	for name, write := range map[string]Write{
		"one-string":         create(b, `"text":"Ab"`, `"text":"ab"`),
		"respelled-set-1000": respelledSet(b, 1000), "respelled-set-10000": respelledSet(b, 10_000),
		"unrelated-set-10000": unrelatedSet(b, 10_000), "keyless-set-10000": keylessSet(b, 10_000),
		"unrelated-json-1MB": create(b, document(`{"name":"a%d"}`), document(`{"name":"b%d"}`)),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Explain(everything, write)
			}
		})
	}
}
