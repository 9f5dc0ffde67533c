package document

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// Property tests are seeded unless the command line says otherwise.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "2000")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// checkAgainstSlow holds both the tape and the tree to the reference.
func checkAgainstSlow(t require.TestingT, a, b string) (equal bool) {
	slowA, okA := slowCanonical(a)
	slowB, okB := slowCanonical(b)
	equal = okA && okB && slowA == slowB
	require.Equal(t, equal, new(Options).EqualJSON(a, b), "%q and %q", a, b)

	treeA, errA := ParseJSON(a)
	treeB, errB := ParseJSON(b)
	require.Equal(t, [2]bool{okA, okB}, [2]bool{errA == nil, errB == nil}, "%q and %q", a, b)
	if okA && okB {
		require.Equal(t, equal, Same(treeA, treeB), "%q and %q", a, b)
		require.Equal(t, equal, treeA.String() == treeB.String(), "%q and %q", a, b)
		require.True(t, new(Options).EqualJSON(a, treeA.String()), "the canonical form of %q is JSON with the same meaning", a)
	}
	return equal
}

// Each row holds spellings of one value.
var (
	scalarSpellings = [][]string{
		{"null"}, {"true"}, {"false"}, {"0", "-0.0", "0e9"}, {"10", "1e1", "10.00", "100E-1"}, {"-10", "-1e+1"},
		{"9007199254740992"}, {"9007199254740993", "9.007199254740993e15"}, {`""`}, {`"10"`}, {`"\\"`, `"\u005c"`}, {`"é\""`, `"\u00e9\u0022"`},
	}
	nameSpellings = [][]string{{`"a"`, `"\u0061"`}, {`"b"`}, {`"c/"`, `"c\/"`}, {`""`}, {`"a,"`}, {`"}"`}}
)

// drawPair draws two spellings of one value or, now and then, of a near miss.
func drawPair(t *rapid.T, depth int) (a, b string) {
	pick := func(table [][]string) (string, string) {
		row := rapid.SampledFrom(table).Draw(t, "row")
		first := rapid.SampledFrom(row).Draw(t, "a")
		if rapid.IntRange(0, 20).Draw(t, "miss") == 7 {
			row = rapid.SampledFrom(table).Draw(t, "other")
		}
		return first, rapid.SampledFrom([]string{"", " ", "\r\n\t"}).Draw(t, "space") + rapid.SampledFrom(row).Draw(t, "b")
	}
	kind := rapid.SampledFrom([]Kind{Object, Array, String}).Draw(t, "kind")
	if kind == String || depth == 0 {
		return pick(scalarSpellings)
	}
	var as, bs []string
	for range rapid.IntRange(0, 3).Draw(t, "length") {
		a, b := drawPair(t, depth-1)
		if kind == Object {
			nameA, nameB := pick(nameSpellings)
			a, b = nameA+":"+a, nameB+" :"+b
		}
		as, bs = append(as, a), append(bs, b)
	}
	if kind == Array {
		return "[" + strings.Join(as, ",") + "]", "[" + strings.Join(bs, " ,") + " ]"
	}
	return "{" + strings.Join(as, ",") + "}", "{" + strings.Join(rapid.Permutation(bs).Draw(t, "order"), ",") + "}"
}

func TestJSONAgreesWithTheReference(t *testing.T) {
	outcomes := map[bool]int{}
	rapid.Check(t, func(t *rapid.T) {
		a, b := drawPair(t, 3)
		outcomes[checkAgainstSlow(t, a, b)]++
	})
	assert.Len(t, outcomes, 2, "both equal and different pairs were drawn")
}

// The walk over tapes is held to the trees, under options of every kind.
func TestTapesAgreeWithTrees(t *testing.T) {
	paths := rapid.SampledFrom([]string{"/**", "/a", "/*/b", "/0/*", "/*", "/a/**"})
	flags := rapid.SampledFrom([]Flags{NullIsAbsent, NullIsAbsent, EmptyIsAbsent, Unordered, ListOfOne, Stringify, Ignore})
	defaults := rapid.SampledFrom([]string{"10", "true", "null", `""`, "{}", `{"b":0}`})
	members := rapid.SampledFrom([]string{
		"", "", `"a":null,`, `"b":null,`, `"a":1e1,`, `"b":true,`, `"b":"10",`, `"a":{"b":null},`, `"b":{"a":1,"a":1},`,
	})
	outcomes := map[[2]bool]int{}
	rapid.Check(t, func(t *rapid.T) {
		var options Options
		for range rapid.IntRange(1, 3).Draw(t, "options") {
			option := Option{Flags: flags.Draw(t, "flags")}
			if rapid.Bool().Draw(t, "default") {
				value, err := ParseJSON(defaults.Draw(t, "value"))
				require.NoError(t, err)
				option = Option{Default: &value}
			}
			require.NoError(t, options.Add(paths.Draw(t, "path"), option))
		}
		a, b := drawPair(t, 2)
		texts, keys := []string{a, b}, [2]string{"first is invalid", "second is invalid"}
		for i := range texts {
			texts[i] = fmt.Sprintf(`{%s"d":{%s"e":%s}}`, members.Draw(t, "outer"), members.Draw(t, "inner"), texts[i])
			if root, err := ParseJSON(texts[i]); err == nil {
				documents, err := options.Normalize([]Node{root})
				require.NoError(t, err)
				keys[i] = documents[0].String()
			}
		}
		want, got := keys[0] == keys[1], options.EqualJSON(texts[0], texts[1])
		if got || !options.NeedsTrees() {
			require.Equal(t, want, got, "%q", texts)
		}
		outcomes[[2]bool{want, got}]++
	})
	assert.Len(t, outcomes, 3, "pairs were drawn that differ, that tapes find equal, and that only trees do")
}

// Among this many names, some share the 32 bits of hash that order them.
func TestNamesThatShareAHash(t *testing.T) {
	members := make([]string, 300_000)
	for i := range members {
		members[i] = fmt.Sprintf(`"%x":%[1]d`, i)
	}
	forward := "{" + strings.Join(members, ",") + "}"
	slices.Reverse(members)
	assert.True(t, new(Options).EqualJSON(forward, "{"+strings.Join(members, ",")+"}"))
}

func FuzzJSON(f *testing.F) {
	f.Add(`{"a":[1,2.50,"x\n"],"b":{"c":null}}`, ` {"b":{"\u0063":null},"a":[1e0,2.5,"x\u000a"]}`)
	f.Add(`{"a":1,"a":1}`, `{"a":1,"b":1}`)
	f.Add(`["\\","]"]`, "\uFEFF[true,false]")
	f.Fuzz(func(t *testing.T, a, b string) {
		if !beyondSlow.MatchString(a) && !beyondSlow.MatchString(b) {
			checkAgainstSlow(t, a, b)
			checkAgainstSlow(t, a, a)
		}
	})
}
