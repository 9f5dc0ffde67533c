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
	require.Equal(t, equal, EqualJSON(a, b), "%q and %q", a, b)

	treeA, errA := ParseJSON(a)
	treeB, errB := ParseJSON(b)
	require.Equal(t, [2]bool{okA, okB}, [2]bool{errA == nil, errB == nil}, "%q and %q", a, b)
	if okA && okB {
		require.Equal(t, equal, Same(treeA, treeB), "%q and %q", a, b)
		require.Equal(t, equal, treeA.String() == treeB.String(), "%q and %q", a, b)
		require.True(t, EqualJSON(a, treeA.String()), "the canonical form of %q is JSON with the same meaning", a)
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

// Among this many names, some share the 32 bits of hash that order them.
func TestNamesThatShareAHash(t *testing.T) {
	members := make([]string, 300_000)
	for i := range members {
		members[i] = fmt.Sprintf(`"%x":%[1]d`, i)
	}
	forward := "{" + strings.Join(members, ",") + "}"
	slices.Reverse(members)
	assert.True(t, EqualJSON(forward, "{"+strings.Join(members, ",")+"}"))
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
