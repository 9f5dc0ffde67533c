package document

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// slowPairing tries every order.
func slowPairing(wrote, got []Node, at place) bool {
	for g := range got {
		if accepts(&wrote[0], &got[g], at) && slowPairing(wrote[1:], slices.Concat(got[:g], got[g+1:]), at) {
			return true
		}
	}
	return len(wrote) == 0
}

func normalized(t require.TestingT, options *Options, elements []string) []Node {
	root, err := ParseJSON("[" + strings.Join(elements, ",") + "]")
	require.NoError(t, err)
	documents, err := options.Normalize([]Node{root})
	require.NoError(t, err)
	return documents[0].Children
}

func looseOptions(t *testing.T) *Options {
	prefix := &TextRule{
		Key:     func(s string) (string, error) { return s, nil },
		Accepts: func(wrote, got string) bool { return strings.HasPrefix(got, wrote) },
	}
	options := new(Options)
	require.NoError(t, options.Add("/**", Option{Flags: Unordered | ServerAdded}))
	require.NoError(t, options.Add("/*/id", Option{Flags: Ignore}))
	require.NoError(t, options.Add("/*/v", Option{Values: prefix}))
	return options
}

func TestPairingFindsAnyMatchingThatExists(t *testing.T) {
	options, outcomes := looseOptions(t), map[bool]int{}
	// The second of each row answers the first.
	members := [][2]string{
		{`"a":1`, `"a":1`}, {`"b":1`, `"b":1`}, {`"id":1`, `"id":2`}, {`"v":"1"`, `"v":"1.2"`}, {`"l":[{"x":1},{}]`, `"l":[{"x":2},{"x":1}]`},
	}
	rapid.Check(t, func(t *rapid.T) {
		var wrote, got []string
		for range rapid.IntRange(2, 5).Draw(t, "length") {
			var w, g []string
			for _, member := range members {
				switch rapid.SampledFrom([]string{"neither", "both", "added", "neither", "both", "added", "lost"}).Draw(t, "in") {
				case "both":
					w, g = append(w, member[0]), append(g, member[1])
				case "added":
					g = append(g, member[1])
				case "lost":
					w = append(w, member[0])
				}
			}
			wrote, got = append(wrote, "{"+strings.Join(w, ",")+"}"), append(got, "{"+strings.Join(g, ",")+"}")
		}
		w, g, at := normalized(t, options, wrote), normalized(t, options, got), options.top().element(0)
		want := slowPairing(w, g, at)
		outcomes[want]++
		require.Equal(t, want, acceptsUnordered(w, g, at), "%s and %s", wrote, got)
	})
	assert.Len(t, outcomes, 2, "both outcomes were drawn")
}

// No one value tells these elements apart, and the added ids reverse their order.
func TestPairingManyElementsMadeOfFlags(t *testing.T) {
	options := looseOptions(t)
	var wrote, got []string
	for i := range 1 << 12 {
		var flags []string
		for bit := range 12 {
			flags = append(flags, fmt.Sprintf(`"x%d":%d`, bit, i>>bit&1))
		}
		wrote = append(wrote, "{"+strings.Join(flags, ",")+"}")
		got = append(got, fmt.Sprintf(`{"added":%d,%s}`, 9999-i, strings.Join(flags, ",")))
	}
	assert.True(t, acceptsUnordered(normalized(t, options, wrote), normalized(t, options, got), options.top().element(0)))
}
