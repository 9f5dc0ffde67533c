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

// rounded compares numbers as they reach an API: as a float64, and then rounded.
type rounded struct {
	selfContained
	name  string
	round func(float64) float64
}

var (
	asFloat32 = rounded{name: "Float32Precision", round: func(f float64) float64 { return float64(float32(f)) }}
	asFloat64 = rounded{name: "Float64Precision", round: func(f float64) float64 { return f }}
)

// Float32Precision compares numbers as float32.
func Float32Precision() Installer { return byNumber(asFloat32) }

// Float64Precision compares numbers as float64.
func Float64Precision() Installer { return byNumber(asFloat64) }

func (r rounded) String() string { return r.name }
func (rounded) turn() turn       { return bothPresent }
func (rounded) excuses() excuses { return spelling }
func (rounded) keying() keying   { return exactKeys }

func (r rounded) compare(s *spot, soFar verdict, _ excuses) verdict {
	want, isNumber := r.key(keyer{}, s.want)
	if have, _ := r.key(keyer{}, s.have); !isNumber || want != have {
		return soFar
	}
	return s.keep(soFar, r.name, spelling, s.want)
}

func (r rounded) key(_ keyer, v tftypes.Value) (string, bool) {
	if !tfvalue.Present(v) || !v.Type().Is(tfvalue.NumberType) {
		return "", false
	}
	wide, _ := tfvalue.Number(v).Float64()
	if math.IsInf(r.round(wide), 0) {
		return "k" + tfvalue.Number(v).Text('p', 0), true
	}
	return "k" + strconv.FormatFloat(r.round(wide)+0, 'g', -1, 64), true // Adding zero drops the sign of zero.
}

// tolerance compares numbers by their distance. That is not transitive, so it has no key.
type tolerance struct {
	selfContained
	keyless
	limit float64
}

// Tolerance compares numbers by their distance.
func Tolerance(limit float64) Installer {
	if !(limit >= 0) || math.IsInf(limit, 0) {
		return Refuse("needs a finite tolerance that is not negative")
	}
	return byNumber(tolerance{limit: limit})
}

func (tolerance) String() string   { return "Tolerance" }
func (tolerance) turn() turn       { return bothPresent }
func (tolerance) excuses() excuses { return slight }

func (r tolerance) compare(s *spot, soFar verdict, allowed excuses) verdict {
	want, have := tfvalue.Number(s.want), tfvalue.Number(s.have)
	if !allowed.covers(slight) || want == nil || have == nil || !within(want, have, r.limit) {
		return soFar
	}
	return s.keep(soFar, r.String(), slight, s.want)
}

// byNumber puts a rule on the numbers at a node, also those inside collections.
func byNumber[R rule](r R) Installer {
	return func(_ context.Context, n *node) error {
		switch leaf := n.leaf(tftypes.Number); {
		case leaf == nil:
			return errors.New("needs a number or a collection of numbers. Reach an object's numbers with semequal.At")
		case leaf.comparesNumbers():
			return errTwice
		default:
			return addToLeaf(leaf, r)
		}
	}
}

func (n *node) comparesNumbers() bool { return has[rounded](n) || has[tolerance](n) }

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
