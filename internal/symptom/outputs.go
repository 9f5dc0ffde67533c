package symptom

import (
	"slices"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/explain"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A computed value that a refresh spoils plans nothing in its own resource. The diff shows in those that refer to it.

var spoiledOutput = explain.Symptom{Name: "Change on Refresh", Seen: "a computed value that a refresh changes, and with it all that refers to it"}

// spoiledByRefresh returns the reports for a secret that only Create gives, and for a list that each read orders anew.
// Any other computed value may change as it likes.
func (p plan) spoiledByRefresh() (reports []report) {
	output := func(n *schematree.Node) bool { return n.Computed && !has(p.config, n, tfvalue.Present) }
	holdsOutput := func(n *schematree.Node) bool { return n.Holds(output) }
	for _, before := range p.unrefreshed {
		for _, f := range p.explained(explain.Read(p.Root, before, p.prior), p.Verdicts, holdsOutput) {
			if slices.ContainsFunc(f.Node.Lineage(), output) && !f.Node.HasDefault() && f.KeepsAnOutput() {
				reports = append(reports, p.report(f, spoiledOutput))
			}
		}
	}
	return reports
}
