package rules_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func TestFloat64Precision(t *testing.T) {
	third, precision := "0."+strings.Repeat("3", 60), semequal.Float64Precision()
	d := driveWith(t, attributes{"v": number(precision), "set": setOf(types.NumberType, precision), "note": text()})
	d.expectAnswers(t,
		answerCase{"rounded", `{"v":` + third + `,"set":[1,` + third + `]}`, `{"v":0.3333333333333333,"set":[0.3333333333333333,1]}`, ""},
		answerCase{"the next float64", `{"v":` + third + `}`, `{"v":0.33333333333333337}`, `{"v":0.33333333333333337}`},
		answerCase{"tiny numbers", `{"v":1e-10}`, `{"v":1e-12}`, `{"v":1e-12}`},
	)
	d.same(d.v("0.3333333333333333"), d.imported(d.v("0.3333333333333333")), "an import")
	d.expectPlans(t,
		planCase{"after it, as in older state", `{"v":0.3333333333333333}`, `{"v":` + third + `}`, "", false},
		planCase{"beside an unknown", `{"v":0.3333333333333333}`, `{"v":` + third + `,"note":"?"}`, `{"v":0.3333333333333333,"note":"?"}`, false},
		planCase{"an edit", `{"v":0.3333333333333333}`, `{"v":0.333333333333333}`, `{"v":0.333333333333333}`, false},
	)
}
