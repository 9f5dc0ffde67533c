package rules

import (
	"math"
	"math/big"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/rulecheck"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

func (c comparer) mergeStrings(at *place, wrote, got tftypes.Value) outcome {
	a, b := tfvalue.String(wrote), tfvalue.String(got)
	switch {
	case a == b:
		return agreed(got)
	case at.template != nil && !c.alone && c.sameName(at, a, b):
		return c.keep(at, "Qualified", wrote)
	case at.text != nil && c.sameText(at, *at.text, a, b):
		return c.keep(at, "By("+at.text.String()+")", wrote)
	case at.pick != nil && !c.alone:
		if rule, same := c.samePicked(at, a, b); same {
			return c.keep(at, "ByFunc("+rule.String()+")", wrote)
		}
	}
	return disagreed(got)
}

func (c comparer) sameText(at *place, rule equiv.Rule, wrote, got string) bool {
	var compared rulecheck.Outcome
	c.report.guard(at, func() {
		if !c.oneWay(at.node) {
			compared = rulecheck.Equal(rule, wrote, got)
			return
		}
		compared = rulecheck.Accepts(rule, wrote, got)
		if compared.Same && c.mode == aligning && !rule.Equal(wrote, got) {
			c.doubt(at, maybeTheAPIs)
		}
	})
	if compared.Err != nil && !c.trial && wrote != "" && got != "" {
		c.explain(at, rule, compared)
	}
	return compared.Same
}

// explain warns that two strings differ only because the rule cannot read one.
func (c comparer) explain(at *place, rule equiv.Rule, compared rulecheck.Outcome) {
	sides := [2]string{"the value that was planned or stored", "the value that the API returned"}
	if c.mode.readsConfig() {
		sides = [2]string{"the configured value", "the value in state"}
	}
	c.report.warn(at, "Value Compared Exactly", "Two values of %s are treated as different, since the rule %s "+
		"cannot read %s: %v.\n\n"+
		"If they should be the same, correct that value or report this to the provider's developers.",
		rule, sides[compared.Side], compared.Err)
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
	case at.number == nil || !at.number.equal(tfvalue.Number(wrote), tfvalue.Number(got)):
		return disagreed(got)
	case at.number.key == nil && c.mode == aligning:
		if !c.excuses() {
			return disagreed(got)
		}
		c.doubt(at, slight)
	}
	return c.keep(at, at.number.name, wrote)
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
		return Refuse("needs a finite tolerance that is not negative")
	}
	return byNumber(numberRule{name: "Tolerance", equal: func(a, b *big.Float) bool { return within(a, b, tolerance) }})
}

// within reports whether a and b are at most limit apart. All three count as the
// decimals that people write: in binary, 1.3 less 1 is more than 0.3.
func within(a, b *big.Float, limit float64) bool {
	x, _ := a.Float64()
	y, _ := b.Float64()
	// Decimals are slow, and decide only near the limit.
	if excess := math.Abs(x-y) - limit; math.Abs(excess) > 1e-9*(math.Abs(x)+math.Abs(y)+limit) {
		return excess < 0
	}
	var decimals [3]big.Rat
	for i, n := range []*big.Float{a, b, big.NewFloat(limit)} {
		if _, finite := decimals[i].SetString(n.Text('g', -1)); !finite {
			return false
		}
	}
	distance := new(big.Rat).Sub(&decimals[0], &decimals[1])
	return distance.Abs(distance).Cmp(&decimals[2]) <= 0
}
