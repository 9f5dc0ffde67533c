package explain

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// A numberPair is a number as the user wrote it, and as the API gave it back.
type numberPair struct{ wrote, got float64 }

// distance is the error that the API has made.
func (p numberPair) distance() float64 { return math.Abs(p.wrote - p.got) }

// numberRule returns the narrowest declaration that accepts every answer, or nil. Terraform holds 512
// bits and compares them all, so it rejects a fraction that has only been through an API's floating point.
func numberRule(causes []cause) *remedy {
	var pairs []numberPair
	whole := false
	for _, c := range causes {
		wrote, _ := tfvalue.Number(c.wrote).Float64()
		got, _ := tfvalue.Number(c.got).Float64()
		pairs, whole = append(pairs, numberPair{wrote, got}), whole || tfvalue.Number(c.wrote).IsInt()
	}
	all := func(fits func(numberPair) bool) bool {
		return !slices.ContainsFunc(pairs, func(p numberPair) bool { return !fits(p) })
	}
	var found remedy
	// One rule must fit all the numbers, and an attribute can have only one.
	switch {
	// This accepts least: only digits that no float64 has.
	case all(isFloat64Of):
		found = ruled("semequal.Float64Precision()", semequal.Float64Precision(), "keeps only float64 precision in")
		if whole {
			found.first = "Check first that the provider does not decode the number into a float64 or an interface: " +
				"that rounds whole numbers above 2^53, and the rule would hide an edit of their last digits."
		}
	case whole: // One that changes is a count or an id, however small the change.
		return nil
	// Fixed tolerances, since one made from the error would tell the size of the value.
	case all(isNoiseBelow(1e-12)):
		found = ruled("semequal.Tolerance(1e-12)", semequal.Tolerance(1e-12), "loses the last digits of")
	case all(isNoiseBelow(1e-9)):
		found = ruled("semequal.Tolerance(1e-9)", semequal.Tolerance(1e-9), "loses the last digits of")
	case all(isFloat32Of):
		found = ruled("semequal.Float32Precision()", semequal.Float32Precision(), "keeps only float32 precision in")
	case all(isRounded):
		found = tolerating(pairs)
	default:
		return nil
	}
	// Each of these loses digits, and a small edit by someone else looks the same.
	found.wide, found.reaches = true, true
	return &found
}

// tolerating is for an API that keeps fewer decimals. The tolerance stays below one step of the last
// decimal that it keeps, so that an edit by one step still plans.
func tolerating(pairs []numberPair) remedy {
	places, largest := 0, 0.0
	for _, p := range pairs {
		places, largest = max(places, decimals(p.got)), max(largest, p.distance())
	}
	step := math.Pow10(-places)
	limit := step / 2
	if largest > limit { // It cuts, and does not round.
		limit = max(largest, step*0.999)
	}
	found := ruled("semequal.Tolerance(<the largest error>)", semequal.Tolerance(limit), "rounds")
	if places == 0 {
		found.first = "If this API takes only whole numbers, make the attribute an Int64Attribute, which refuses a fraction."
	}
	return found
}

// isFloat64Of reports whether the two numbers differ only in digits that were lost on the way here.
func isFloat64Of(p numberPair) bool { return p.wrote == p.got }

// isNoiseBelow is for arithmetic in float64, which can be off in the last two digits. A tolerance
// is absolute, so it is no rule for a number of about its own size.
func isNoiseBelow(tolerance float64) func(numberPair) bool {
	return func(p numberPair) bool {
		size := math.Abs(p.wrote)
		return p.distance() <= min(tolerance/10, 1e-14*size) && size >= 1e6*tolerance
	}
}

// isFloat32Of reports whether got is wrote as a float32, widened again or printed short. A whole answer
// shows nothing: above 2^23 each float32 is whole, and the rule would hide an edit by one.
func isFloat32Of(p numberPair) bool {
	narrow := float64(float32(p.wrote))
	short, _ := strconv.ParseFloat(strconv.FormatFloat(narrow, 'g', -1, 32), 64)
	return (p.got == narrow || p.got == short) && decimals(p.got) > 0
}

// isRounded reports whether got is wrote with fewer decimals, rounded or cut. Zero is rather a value that was lost.
func isRounded(p numberPair) bool {
	scale := math.Pow10(decimals(p.got))
	return p.got != 0 && (math.Round(p.wrote*scale)/scale == p.got || math.Trunc(p.wrote*scale)/scale == p.got)
}

// decimals counts the digits after the point in the shortest text for f.
func decimals(f float64) int {
	_, fraction, _ := strings.Cut(strconv.FormatFloat(f, 'f', -1, 64), ".")
	return len(fraction)
}
