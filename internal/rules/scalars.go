package rules

import (
	"context"
	"errors"
	"math"
	"math/big"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

func (c comparer) mergeStrings(at *place, wrote, got tftypes.Value) outcome {
	a, b := tfvalue.String(wrote), tfvalue.String(got)
	if a == b || at.text == nil {
		return outcome{value: got, agrees: a == b}
	}
	var same bool
	c.report.guard(at, func() {
		if c.symmetric {
			same = at.text.Equal(a, b)
		} else {
			same = at.text.Accepts(a, b)
		}
		if !same && !c.trial && a != "" && b != "" {
			c.explain(at, a, b)
		}
	})
	if !same {
		return disagreed(got)
	}
	return c.keep(at, "By("+at.text.String()+")", wrote)
}

// explain warns if two strings differ only because the rule cannot read one.
func (c comparer) explain(at *place, wrote, got string) {
	sides := [2]string{"the value that was planned or stored", "the value that the API returned"}
	if c.planning {
		sides = [2]string{"the configured value", "the value in state"}
	}
	for i, text := range [2]string{wrote, got} {
		if _, err := at.text.Key(text); err != nil {
			c.report.warn(at, "Value Compared Exactly", "Two values of %s are treated as different, since the rule %s cannot read %s: %v.\n\n"+
				"If they should be the same, correct that value or report this to the provider's developers.", at.text, sides[i], err)
			return
		}
	}
}

type numberRule struct {
	name  string
	equal func(a, b *big.Float) bool
	// key is nil where equal is not transitive.
	key func(*big.Float) string
}

func (c comparer) mergeNumbers(at *place, wrote, got tftypes.Value) outcome {
	switch {
	case tfvalue.Equal(wrote, got):
		return agreed(got)
	case at.number != nil && at.number.equal(tfvalue.Number(wrote), tfvalue.Number(got)):
		return c.keep(at, at.number.name, wrote)
	}
	return disagreed(got)
}

var (
	float32Rule = rounding("Float32Precision", func(f float64) float64 { return float64(float32(f)) })
	float64Rule = rounding("Float64", func(f float64) float64 { return f })
)

// rounding compares numbers as they reach an API: as a float64, and then rounded.
func rounding(name string, round func(float64) float64) numberRule {
	key := func(n *big.Float) string {
		wide, _ := n.Float64()
		if math.IsInf(round(wide), 0) {
			return n.Text('p', 0)
		}
		return strconv.FormatFloat(round(wide)+0, 'g', -1, 64) // Adding zero drops the sign of zero.
	}
	return numberRule{name, func(a, b *big.Float) bool { return key(a) == key(b) }, key}
}

// Float32Precision compares numbers as float32.
func Float32Precision() Installer { return byNumber(float32Rule) }

// Tolerance compares numbers by their distance.
func Tolerance(tolerance float64) Installer {
	if !(tolerance >= 0) || math.IsInf(tolerance, 0) {
		return func(context.Context, *node) error { return errors.New("needs a finite tolerance that is not negative") }
	}
	limit := big.NewFloat(tolerance)
	return byNumber(numberRule{name: "Tolerance", equal: func(a, b *big.Float) bool {
		if a.IsInf() || b.IsInf() {
			return false
		}
		distance := new(big.Float).Sub(a, b)
		return distance.Abs(distance).Cmp(limit) <= 0
	}})
}
