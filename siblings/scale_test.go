package siblings_test

import (
	"context"
	"fmt"
	"runtime/debug"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/siblings"
)

func nodeKey(i int) string { return fmt.Sprintf("node-%06d", i) }

func chainParent(i int) int { return i - 1 }
func treeParent(i int) int  { return (i - 1) / 4 }

func shaped(n int, parent func(int) int) items {
	all := items{nodeKey(0): {Name: nodeKey(0)}}
	for i := 1; i < n; i++ {
		all[nodeKey(i)] = item{Name: nodeKey(i), Refs: []string{nodeKey(parent(i))}}
	}
	return all
}

// instant has an API that costs nothing.
func instant() siblings.Graph[item] {
	g := newWorld().full()
	g.Create = func(_ context.Context, _ string, it item, _ items) (item, error) { return it, nil }
	g.Update = func(_ context.Context, _ string, _, it item, _ items) (item, error) { return it, nil }
	g.Delete = func(context.Context, string, item) error { return nil }
	return g
}

func TestLongChainNeedsNoDeepStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(256 << 10))
	const n = 100_000
	chain := edit(shaped(n, func(i int) int { return (i + 1) % n }), nodeKey(0), func(it *item) { it.Refs = nil })
	state, err := instant().Apply(t.Context(), nil, chain)
	require.NoError(t, err)
	require.Len(t, state, n)

	state, err = instant().Apply(t.Context(), state, nil)
	require.NoError(t, err)
	require.Empty(t, state)
}

func BenchmarkApply(b *testing.B) {
	for _, shape := range []struct {
		name   string
		parent func(int) int
	}{{"chain", chainParent}, {"tree", treeParent}} {
		for _, n := range []int{1_000, 10_000, 100_000} {
			all := shaped(n, shape.parent)
			for _, move := range []struct {
				name           string
				prior, planned items
			}{
				{"create", nil, all},
				{"replace-root", all, edit(shaped(n, shape.parent), nodeKey(0), func(it *item) { it.Kind++ })},
				{"destroy", all, nil},
			} {
				b.Run(fmt.Sprintf("%s/%s/%d", shape.name, move.name, n), func(b *testing.B) {
					b.ReportAllocs()
					for b.Loop() {
						_, err := instant().Apply(b.Context(), move.prior, move.planned)
						require.NoError(b, err)
					}
					b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/node")
				})
			}
		}
	}
}

func BenchmarkValidateEveryKeyMissing(b *testing.B) {
	all := shaped(100_000, func(i int) int { return i + 777_777 })
	for b.Loop() {
		require.Error(b, instant().Validate(all))
	}
}
