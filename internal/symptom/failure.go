package symptom

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/explain"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// The framework's errors have no codes, so they are known by their text.
const (
	cannotHoldUnknown = "target type cannot handle unknown values"
	missingStateAfter = "Missing Resource State After "
)

var leftUnknown = explain.Symptom{Name: "Unknown Value", Seen: `the error "Provider returned invalid result object after apply"`}

// failed returns the reports for those of the framework's errors that a declaration would have prevented.
func (w *Watcher) failed(x Exchange, reported diag.Diagnostics, unknownAsNull bool) (reports []report) {
	for _, d := range reported.Errors() {
		seen := fmt.Sprintf("the error %q", d.Summary())
		method, missing := strings.CutPrefix(d.Summary(), missingStateAfter)
		switch {
		case missing && (method == "Create" || method == "Update"):
			first := method + " has stored no state. If it ends with a read, remove that: store the plan, with what " +
				"Read needs to find the object."
			reports = append(reports, w.onResource("No State After "+method, seen, first, explain.ReadAfterWrite(explain.IfFoundLate, 0)))
		case strings.Contains(d.Detail(), cannotHoldUnknown) && !unknownAsNull && holdsUnknown(encoded(x.Planned)):
			// The resource may have put this text into an error of its own, whose summary may hold a value.
			reports = append(reports, w.onResource("Model Cannot Hold an Unknown Value", `the error "Value Conversion Error"`, "",
				explain.UnknownAsNull()))
		}
	}
	return reports
}

// leftUnknown returns the reports for a result that still has unknown values, as when a write stores its plan.
func (w *Watcher) leftUnknown(x Exchange) (reports []report) {
	if !holdsUnknown(encoded(x.Result)) {
		return nil
	}
	wait := explain.ReadAfterWrite(explain.IfOnlyRead, 0)
	method, left := "Create", unknownIn(w.Root, x.Result.Get())
	if !x.Prior.IsNull() {
		method = "Update"
	}
	// Read may need what state has, such as the id, so that is better kept than read again.
	stored := func(n *schematree.Node) bool { return n.Computed && has(x.Prior.Get(), n, tfvalue.Present) }
	for _, n := range left {
		if stored(n) {
			otherwise := "If one does, put `" + wait.Code + "` into the resource's ConfigValidators instead."
			f := explain.Proposing(n, fmt.Sprintf("Update has left `%s` unknown.", n), stable(n, otherwise))
			reports = append(reports, w.report(f, leftUnknown))
		}
	}
	left = slices.DeleteFunc(left, stored)
	if len(left) == 0 {
		return reports
	}
	first := fmt.Sprintf("%s has left %s unknown. It must set what Read needs to find the object.", method, named(left))
	return append(reports, w.onResource("Value Left Unknown", leftUnknown.Seen, first, wait))
}

// onResource returns the report for a declaration that is about no one attribute.
func (w *Watcher) onResource(name, seen, first string, p explain.Proposal) report {
	f := explain.Proposing(w.Root, first, p)
	r := w.report(f, explain.Symptom{Name: name, Seen: seen})
	r.warning = diag.NewWarningDiagnostic(fmt.Sprintf("%s in %s: %s", name, w.TypeName, p.Code), f.Advice+
		" The declaration goes into the resource's ConfigValidators.\n\nThis explains "+seen+", and is meant for the provider's developers.")
	return r
}
