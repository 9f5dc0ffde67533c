package randomschema

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryKindIsDrawnAndTheFrameworkAcceptsIt(t *testing.T) {
	odds := Odds{
		Depth: 2, Fewest: 2, Most: 3, Blocks: true,
		Flat: []Shape{Scalar, List, Set, Map}, Nested: []Shape{Object, List, Set, Map},
	}
	kinds := map[string]bool{}
	for seed := range uint64(100) {
		root := Draw(rand.New(rand.NewPCG(seed, 0)), odds)
		for p := range root.All() {
			p.Optional, p.Modifiers = true, []any{RequiresReplace}
		}
		s := root.Schema()
		require.Empty(t, s.ValidateImplementation(t.Context()), "seed %d", seed)
		require.Len(t, root.Parts, len(s.Attributes)+len(s.Blocks))
		for _, attribute := range s.Attributes {
			kinds[fmt.Sprintf("%T", attribute)] = true
		}
		for _, block := range s.Blocks {
			kinds[fmt.Sprintf("%T", block)] = true
		}
	}
	assert.Len(t, kinds, 4+4+3, "flat attributes, nested ones and blocks")
}
