package planmodifier

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestIdenticalIsEqual(t *testing.T) {
	element := tftypes.Object{AttributeTypes: map[string]tftypes.Type{"s": tftypes.String, "n": tftypes.Number}}
	objects := rapid.Custom(func(r *rapid.T) tftypes.Value {
		return tftypes.NewValue(element, map[string]tftypes.Value{
			"s": tftypes.NewValue(tftypes.String, rapid.SampledFrom([]any{"", nil, tftypes.UnknownValue}).Draw(r, "s")),
			"n": tftypes.NewValue(tftypes.Number, rapid.IntRange(0, 1).Draw(r, "n")),
		})
	})
	slices := rapid.SliceOfNDistinct(objects, 0, 3, tftypes.Value.String)
	rapid.Check(t, func(r *rapid.T) {
		a := slices.Draw(r, "a")
		b := rapid.OneOf(slices, rapid.Permutation(a)).Draw(r, "b")
		for _, typ := range []tftypes.Type{tftypes.List{ElementType: element}, tftypes.Set{ElementType: element}} {
			x, y := tftypes.NewValue(typ, a), tftypes.NewValue(typ, b)
			require.Equal(r, x.Equal(y), identical(x, y))
		}
	})
}
