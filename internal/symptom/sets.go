package symptom

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/explain"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/linear"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// The framework looks up an element of a set in the configuration by its whole value. A computed part or a
// Default changes that value, so it takes a configured attribute for an unset one. No API is involved, and no
// rule is the cure. fastset.Linear is, since it plans the set in the framework's place.

// defaultingSets returns the outermost sets that hold a Default, and that the framework itself plans.
func defaultingSets(n *schematree.Node) (sets []*schematree.Node) {
	_, isSet := n.Raw.(tftypes.Set)
	switch {
	case !n.Nested():
		return nil
	case isSet:
		if n.Element.Holds((*schematree.Node).HasDefault) && !n.Top().Holds(isFast) {
			return []*schematree.Node{n}
		}
		return nil
	case n.Element != nil:
		return defaultingSets(n.Element)
	}
	for _, attribute := range n.Attributes {
		sets = append(sets, defaultingSets(attribute)...)
	}
	return sets
}

func isFast(n *schematree.Node) bool {
	return slices.ContainsFunc(n.Validators, func(v validator.Describer) bool {
		declaration, declared := hook.DeclarationOf(v)
		return declared && linear.Declared([]hook.Site{{Node: n, Declaration: declaration}})
	})
}

func fastSet(set *schematree.Node, fault string) explain.Finding {
	first := fmt.Sprintf("The framework %s in `%s`, since the elements of that set have a Default.", fault, set)
	return explain.Proposing(set, first, explain.Proposal{Code: "fastset.Linear()", Condition: "no plan modifier of yours has done that"})
}

// overruledByDefaults returns the reports for the sets that state has as configured, and that are planned otherwise.
func (p plan) overruledByDefaults() (reports []report) {
	for _, set := range defaultingSets(p.Root) {
		n := set.Top()
		overruled := set.Element.Holds(func(part *schematree.Node) bool { return part.HasDefault() && p.changes(part) })
		if !overruled || !at(p.config, n).IsFullyKnown() {
			continue
		}
		asked := p.defaults.Planned(n, at(p.config, n))
		if explain.Accepted(n, asked, at(p.prior, n)) && !explain.Accepted(n, asked, at(p.planned, n)) {
			reports = append(reports, p.report(fastSet(set, "plans a Default in place of a configured value"), explain.LastingDiff))
		}
	}
	return reports
}

// orFastSet returns another finding in f's place if the framework has planned a null where it should have
// planned an unknown value, which it does in a new element that takes a Default.
func (w *Watcher) orFastSet(f explain.Finding, planned tftypes.Value) explain.Finding {
	n := f.Node
	if !n.Computed || n.HasDefault() || n.HasPlanModifiers() || !has(planned, n, tftypes.Value.IsNull) {
		return f
	}
	for _, set := range defaultingSets(w.Root) {
		if set != n && slices.Contains(n.Lineage(), set) {
			return fastSet(set, "plans null for computed attributes")
		}
	}
	return f
}
