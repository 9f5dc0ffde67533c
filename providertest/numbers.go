package providertest

import (
	"math/big"

	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// aboveFloat64 is the first integer that a float64 cannot hold. Many APIs read each JSON number as one.
const aboveFloat64 int64 = 1<<53 + 1

// holdsFractions reports whether the type of a number at n is no integer's.
func holdsFractions(n *schematree.Node) bool {
	switch n.Type.(type) {
	case basetypes.Int32Typable, basetypes.Int64Typable:
		return false
	}
	return true
}

// holdsLargeIntegers reports whether the type of a number at n can hold [aboveFloat64].
func holdsLargeIntegers(n *schematree.Node) bool {
	switch n.Type.(type) {
	case basetypes.Int32Typable, basetypes.Float32Typable, basetypes.Float64Typable:
		return false
	}
	return true
}

// withNumbers returns v with each number as convert makes it.
func withNumbers(v tftypes.Value, convert func(*big.Float) *big.Float) tftypes.Value {
	if tfvalue.Present(v) && v.Type().Is(tfvalue.NumberType) {
		return tftypes.NewValue(tfvalue.NumberType, convert(tfvalue.Number(v)))
	}
	v, _ = tfvalue.Rewrite(v, func(_ tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		return withNumbers(part, convert), true
	})
	return v
}

// parsed returns a number as Terraform reads it from a configuration or a state file.
func parsed(text string) *big.Float {
	number, _, _ := big.ParseFloat(text, 10, 512, big.ToNearestEven)
	return number
}

// saved returns a number as it comes back from a state file, which holds its shortest decimal.
func saved(n *big.Float) *big.Float { return parsed(n.Text('f', -1)) }
