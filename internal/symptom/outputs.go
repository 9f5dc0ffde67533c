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
	for _, before := range p.unrefreshed {
		changed := func(n *schematree.Node) bool { return n.Holds(output) && !tfvalue.Equal(at(before, n), at(p.prior, n)) }
		for _, f := range p.explained(p.read(before, p.prior, changed), p.Verdicts) {
			if slices.ContainsFunc(f.Node.Lineage(), output) && !f.Node.HasDefault() && f.KeepsAnOutput() {
				reports = append(reports, p.report(f, spoiledOutput))
			}
		}
	}
	return reports
}
