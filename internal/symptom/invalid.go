package symptom

import (
	"fmt"
	"slices"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/explain"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

var invalidPlan = explain.Symptom{Name: "Invalid Plan", Seen: `the error "Provider produced invalid plan"`}

// invalid returns the reports for a plan that Terraform refuses. Most often a plan modifier has put in the
// value that the API is going to answer with, so the plan is explained as if it were that answer.
func (p plan) invalid() (reports []report) {
	refusedAt := func(n *schematree.Node) *schematree.Node {
		return core.Invalid(n, at(p.prior, n), at(p.config, n), at(p.planned, n))
	}
	findings := p.explained(p.read(p.config, p.planned, func(n *schematree.Node) bool { return refusedAt(n) != nil }), nil)
	findings = slices.DeleteFunc(findings, namesNoDeclaration)
	for _, n := range p.Root.Attributes {
		refused := refusedAt(n)
		if refused == nil {
			continue
		}
		cause := fmt.Sprintf("A plan modifier or ModifyPlan plans a value for `%s` that is not the configured one. "+
			"Terraform allows that only where a Computed attribute is not configured, so remove that code.", refused)
		own := slices.DeleteFunc(slices.Clone(findings), func(f explain.Finding) bool { return f.Node.Top() != n })
		if len(own) == 0 {
			reports = append(reports, p.report(advising(refused, "Check the Plan Modifiers", cause), invalidPlan))
		}
		for _, f := range own {
			reports = append(reports, p.report(startingWith(cause, f), invalidPlan))
		}
	}
	return reports
}
