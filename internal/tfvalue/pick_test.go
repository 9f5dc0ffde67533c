package tfvalue

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/require"
)

// Picking a field from every element must agree with comparing the same
// collections built without the other field.
func TestPickSeesTheFieldAndNothingElse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func() tftypes.Value {
		return tftypes.NewValue(tftypes.String, []any{nil, "", "a"}[random.IntN(3)])
	}
	rule := tftypes.Object{AttributeTypes: map[string]tftypes.Type{"body": tftypes.String, "note": tftypes.String}}
	generate := func() (rules map[string]tftypes.Value, bodies map[string]string) {
		rules, bodies = map[string]tftypes.Value{}, map[string]string{}
		for range random.IntN(3) {
			key, body := []string{"a", "b"}[random.IntN(2)], text()
			rules[key] = tftypes.NewValue(rule, map[string]tftypes.Value{"body": body, "note": text()})
			bodies[key] = body.String()
		}
		return rules, bodies
	}
	same := func(expression path.Expression, typ tftypes.Type, a, b any) bool {
		steps := expression.AtName("body").Steps()
		return Equal(Pick(tftypes.NewValue(typ, a), steps), Pick(tftypes.NewValue(typ, b), steps))
	}
	for range 2000 {
		a, aBodies := generate()
		b, bBodies := generate()
		require.Equal(t, maps.Equal(aBodies, bBodies),
			same(path.MatchRelative().AtAnyMapKey(), tftypes.Map{ElementType: rule}, a, b))
		require.Equal(t, slices.Equal(byKey(aBodies), byKey(bBodies)),
			same(path.MatchRelative().AtAnyListIndex(), tftypes.List{ElementType: rule}, byKey(a), byKey(b)))
		require.Equal(t, slices.Equal(slices.Sorted(maps.Values(aBodies)), slices.Sorted(maps.Values(bBodies))),
			same(path.MatchRelative().AtAnySetValue(), tftypes.Set{ElementType: rule}, byKey(a), byKey(b)))
	}
}

func byKey[V any](entries map[string]V) []V {
	values := []V{}
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		values = append(values, entries[key])
	}
	return values
}
