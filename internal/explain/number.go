package explain

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

type numberCandidate struct {
	proposal
	fits func(wrote, got float64) bool
}

// numberCandidates has the narrowest first. Terraform holds 512 bits and compares them all, so
// it rejects a fraction that has only been through an API's floating point.
var numberCandidates = []numberCandidate{
	{proposal{0, "keeps only float64 precision in", "semequal.Float64Precision()", ""}, func(wrote, got float64) bool {
		return wrote == got
	}},
	{proposal{hook.Tolerance, "loses the last digits of", "semequal.Tolerance(1e-9)", ""}, func(wrote, got float64) bool {
		return math.Abs(wrote-got) <= min(1e-9, 1e-14*math.Abs(wrote))
	}},
	{proposal{hook.Float32Precision, "keeps only float32 precision in", "semequal.Float32Precision()", ""}, isFloat32Of},
	{proposal{hook.Tolerance, "rounds", "semequal.Tolerance(<the largest error>)", ""}, isRounded},
}

// numberRule returns the first rule that accepts every answer, or nil.
func numberRule(causes []cause) *proposal {
	for _, candidate := range numberCandidates {
		misfit := slices.ContainsFunc(causes, func(c cause) bool {
			wrote, _ := tfvalue.Number(c.wrote).Float64()
			got, _ := tfvalue.Number(c.got).Float64()
			// A whole number that changes is a count or an id, however small the change.
			return tfvalue.Number(c.wrote).IsInt() || !candidate.fits(wrote, got)
		})
		if !misfit {
			return &candidate.proposal
		}
	}
	return nil
}

// isFloat32Of reports whether got is wrote as a float32, widened again or printed short.
func isFloat32Of(wrote, got float64) bool {
	narrow := float64(float32(wrote))
	short, _ := strconv.ParseFloat(strconv.FormatFloat(narrow, 'g', -1, 32), 64)
	return got == narrow || got == short
}

// isRounded reports whether got is wrote with fewer decimals, and still has some.
func isRounded(wrote, got float64) bool {
	_, decimals, _ := strings.Cut(strconv.FormatFloat(got, 'f', -1, 64), ".")
	scale := math.Pow10(len(decimals))
	return decimals != "" && math.Round(wrote*scale)/scale == got
}
