package matching

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func oneKey(int) string { return "" }

// largest tries every matching of the lefts from left on.
func largest(fits [][]bool, left int, taken uint) (pairs int) {
	if left == len(fits) {
		return 0
	}
	pairs = largest(fits, left+1, taken)
	for right, ok := range fits[left] {
		if ok && taken&(1<<right) == 0 {
			pairs = max(pairs, 1+largest(fits, left+1, taken|1<<right))
		}
	}
	return pairs
}

func TestMatchingIsOneToOneAndAsLargeAsCanBe(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		table, rights := make([][]bool, r.IntN(7)), r.IntN(7)
		for left := range table {
			for range rights {
				table[left] = append(table[left], r.IntN(3) == 0)
			}
		}
		m, fits := New(len(table), rights), func(left, right int) bool { return table[left][right] }
		m.Greedy(m.FreeLefts(), oneKey, oneKey, fits)
		m.Augment(oneKey, oneKey, fits)
		require.Equal(t, largest(table, 0, 0), len(table)-len(m.FreeLefts()), table)
		for left, right := range m.RightOf {
			require.True(t, right == None || table[left][right] && m.LeftOf[right] == left, table)
		}
	}
}

func TestAligned(t *testing.T) {
	for _, c := range []struct{ lefts, rights, want string }{
		{"cab", "abc", "abc"},
		{"xcya", "abc", "axcy"},
		{"ca", "abc", "ac"},
	} {
		m := New(len(c.lefts), len(c.rights))
		m.Greedy(m.FreeLefts(), oneKey, oneKey, func(left, right int) bool { return c.lefts[left] == c.rights[right] })
		var got []byte
		for _, left := range m.Aligned() {
			got = append(got, c.lefts[left])
		}
		assert.Equal(t, c.want, string(got))
	}
}
