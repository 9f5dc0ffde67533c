package tfvalue

import (
	"math/big"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
)

func TestEqualAndKeyAgree(t *testing.T) {
	configured := func(text string) tftypes.Value {
		n, _, _ := big.ParseFloat(text, 10, 512, big.ToNearestEven)
		return tftypes.NewValue(tftypes.Number, n)
	}
	float := func(f float64) tftypes.Value { return tftypes.NewValue(tftypes.Number, big.NewFloat(f)) }
	of := func(typ tftypes.Type, texts ...string) tftypes.Value {
		elements := []tftypes.Value{}
		for _, text := range texts {
			elements = append(elements, tftypes.NewValue(tftypes.String, text))
		}
		return tftypes.NewValue(typ, elements)
	}
	set, list := tftypes.Set{ElementType: tftypes.String}, tftypes.List{ElementType: tftypes.String}
	for reason, c := range map[string]struct{ a, same, other tftypes.Value }{
		"fractions compare as decimals": {configured("0.1"), float(0.1), configured("0.10000000000000000001")},
		"integers compare exactly":      {configured("9007199254740992"), float(1 << 53), configured("9007199254740993")},
		"and beyond int64":              {configured("18446744073709551616"), float(1 << 64), configured("18446744073709551617")},
		"a set has no order":            {of(set, "a", "b"), of(set, "b", "a"), of(set, "a", "c")},
		"a list has one":                {of(list, "a", "b"), of(list, "a", "b"), of(list, "b", "a")},
		"elements do not run together":  {of(list, "a", "b"), of(list, "a", "b"), of(list, "a2:sb")},
		"empty is not null":             {Null(list), Null(list), of(list)},
	} {
		assert.True(t, Equal(c.a, c.same), reason)
		assert.Equal(t, Key(c.a), Key(c.same), reason)
		assert.False(t, Equal(c.a, c.other), reason)
		assert.NotEqual(t, Key(c.a), Key(c.other), reason)
	}
}

func TestUnknownEqualsNothingAndIsAlwaysDistinct(t *testing.T) {
	unknown, text := Unknown(tftypes.String), tftypes.NewValue(tftypes.String, "?")
	assert.False(t, Equal(unknown, unknown))
	assert.True(t, Distinct([]tftypes.Value{unknown, unknown, text}))
	assert.False(t, Distinct([]tftypes.Value{text, unknown, text}))
}
