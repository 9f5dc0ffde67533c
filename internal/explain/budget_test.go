package explain

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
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

// shortTexts has the forms of everyday values. $1 and $2 are words, and $n is a number.
var shortTexts = []string{
	"$1.example.com:$n/$2/{id}", "avg:trace.$1{env:$2} > $n", "$1:$n{", "$1:1.$n\n", "10.0.0.$n:80\n10.0.1.$n:80\n", "$1",
	"https://$1.example/$2?a=$n&b=1#top", "arn:aws:iam::$n:role/$1", "projects/$1/topics/$2", "$n 5 * * *", "$nm", "$nGi", "1.$n.3",
	"2030-01-01T00:$n:00Z", "10.$n.0.0/16", "$1@$2.example", "Host=$1;Port=$n;Password=$2", "$1, $2; $n | x", "select $1 from $2",
	`{"$1":"$2:$n{a}"}`, `["$1:$n{","$2"]`, "$1:\n  $2: $n\n", "- $1:$n{\n", "<$1>$n</$1>", `"$1: {$2}"`, "$1%20$2&amp;$n\r\n",
}

// Drift is mostly in short strings that no rule fits, so every candidate is tried on them.
func TestShortStringsUseLittleOfABriefBudget(t *testing.T) {
	r, most := rand.New(rand.NewPCG(*seed, 0)), 0
	fill := func(form string) string {
		return strings.NewReplacer("$1", word(r), "$2", "Z"+word(r), "$n", strconv.Itoa(10+r.IntN(50))).Replace(form)
	}
	for _, form := range shortTexts {
		for round := range *rounds {
			p := textPair{wrote: fill(form), got: fill(form)}
			switch round % 3 {
			case 1:
				p.got = fill(shortTexts[r.IntN(len(shortTexts))])
			case 2:
				at := r.IntN(len(p.wrote))
				p.got = p.wrote[:at] + "7" + p.wrote[at:]
			}
			s := newSearch(brief)
			s.textRule(p)
			most = max(most, brief.budget-s.budget)
			require.Less(t, brief.budget-s.budget, brief.reserve, "%q", p)
		}
	}
	t.Log("the most units for one pair:", most)
}

func TestDocumentsInDocumentsEndAtADepth(t *testing.T) {
	wrap := func(text string, depth int) string {
		for range depth {
			text = fmt.Sprintf(`{"a":%q}`, text)
		}
		return text
	}
	fits := func(depth int) bool {
		return newSearch(thorough).textRule(textPair{wrote: wrap("60s", depth), got: wrap("1m", depth)}) != nil
	}
	assert.True(t, fits(maxDepth))
	assert.False(t, fits(maxDepth+1))
}

func TestBriefSearchGivesUpSooner(t *testing.T) {
	write := respelledSet(t, 3000)
	write.Brief = true
	assert.Equal(t, "Search Given Up", Explain(everything, write)[0].Verdict)
}

func TestWorkOnADocumentsPathsIsCharged(t *testing.T) {
	var seen []sighting
	for i := range 2000 {
		seen = append(seen, sighting{quirk: stringRespelled, path: fmt.Sprint("/", i%1000), pair: textPair{wrote: "A", got: "a"}})
		seen = append(seen, sighting{quirk: nullAbsent, path: fmt.Sprint("/", i%1000)})
	}
	groups := byPlace(seen)
	require.Len(t, groups, 2000)
	assert.Equal(t, []sighting{groups[1999][0], groups[1999][0]}, groups[1999])

	_, options := newSearch(allowance{budget: 800}).documentOptions("equiv.JSON()", seen)
	assert.Less(t, len(options), 100)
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
