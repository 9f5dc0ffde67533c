package tfvalue

import (
	"math/big"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// terraformPrecision is the number of bits in which Terraform holds a number that it has parsed.
const terraformPrecision = 512

// Widened returns v with each fraction as Terraform would parse its shortest decimal, and
// reports whether that changed any. The result is [Equal] to v.
func Widened(v tftypes.Value) (tftypes.Value, bool) {
	if !Present(v) || !v.Type().Is(NumberType) {
		return Rewrite(v, func(_ Slot, part tftypes.Value) (tftypes.Value, bool) { return Widened(part) })
	}
	n := Number(v)
	if n.IsInt() || n.IsInf() || n.Prec() >= terraformPrecision {
		return v, false
	}
	wide, _, err := big.ParseFloat(numberText(n), 10, terraformPrecision, big.ToNearestEven)
	if err != nil || wide.Cmp(n) == 0 {
		return v, false
	}
	return tftypes.NewValue(NumberType, wide), true
}
