package document

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func drawNode(t *rapid.T, depth int) Node {
	text := rapid.SampledFrom([]string{"", "a", "a\x00", "a\x00\x00", "a\x01", "a\xff", "\x00"})
	n := Node{Kind: rapid.SampledFrom([]Kind{String, Array, Object}).Draw(t, "kind")}
	switch rapid.IntRange(0, 9).Draw(t, "oddity") {
	case 5:
		n.Tag = text.Draw(t, "tag")
	case 6:
		return Node{Kind: String, Text: "no", notes: &notes{spelling: "no"}}
	case 7:
		return Node{Kind: String, Text: text.Draw(t, "text"), unparsed: true}
	}
	if n.Kind == String {
		n.Text = text.Draw(t, "text")
		return n
	}
	for range rapid.IntRange(0, depth).Draw(t, "length") {
		child := drawNode(t, depth-1)
		child.Name = text.Draw(t, "name")
		n.Children = append(n.Children, child)
	}
	return n
}

// Keys would otherwise depend on which way an array was sorted.
func TestOrdersAgree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := drawNode(t, 2), drawNode(t, 2)
		require.Equal(t, compare(&a, &b), bytes.Compare(appendFlat(nil, &a), appendFlat(nil, &b)))
		require.Equal(t, Same(a, b), a.String() == b.String())
	})
}

func TestSortValues(t *testing.T) {
	for _, length := range []int{0, 1, 17, flattenFrom - 1, flattenFrom, 300} {
		values := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Node { return drawNode(t, 2) }), length, length).Example(1)
		want := slices.SortedFunc(slices.Values(values), func(a, b Node) int { return compare(&a, &b) })
		sortValues(values)
		require.True(t, slices.EqualFunc(want, values, Same), "%d values", length)
	}
}
