package symptom

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/explain"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// The framework makes every computed attribute unknown once Terraform's proposal differs from state. It
// does so before plan modifiers run, so the plan need not show the difference that has caused it.

var (
	onlyUnknowns   = explain.Symptom{Name: "Plan of Only Unknowns", Seen: "a plan that shows nothing but \"(known after apply)\""}
	forcingUnknown = explain.Symptom{Name: "Needless Replacement", Seen: "a replacement that \"(known after apply)\" forces"}
)

// onlyUnknowns returns the reports for a plan that changes no known value. It tries the causes from the narrowest on.
func (p plan) onlyUnknowns() (reports []report) {
	for _, cause := range []func() []explain.Finding{p.hiddenByModifiers, p.filledWhileUnset, p.unknownOtherwise} {
		for _, f := range cause() {
			reports = append(reports, p.report(f, onlyUnknowns))
		}
		if reports != nil {
			break
		}
	}
	return reports
}

// hiddenByModifiers finds the differences that the provider's own code takes back.
func (p plan) hiddenByModifiers() (findings []explain.Finding) {
	read := p.read(p.config, p.prior, func(*schematree.Node) bool { return true })
	for _, f := range slices.DeleteFunc(p.explained(read, p.Verdicts), namesNoDeclaration) {
		findings = append(findings, startingWith(fmt.Sprintf("A plan modifier keeps the stored `%s`, but too late to keep "+
			"the computed attributes known. A declaration takes its place.", f.Node), f))
	}
	return findings
}

// filledWhileUnset finds the nested attributes that are not configured, and that differ from state for that very
// reason. Terraform takes a part that is not Computed for one that was removed, and the framework resets a Default.
func (p plan) filledWhileUnset() (findings []explain.Finding) {
	if p.past == edited {
		return nil
	}
	for _, n := range unknownIn(p.Root, p.planned) {
		filled := has(p.prior, n, func(v tftypes.Value) bool {
			return core.WasConfigured(n, v) || (!v.IsNull() && n.Holds((*schematree.Node).HasDefault))
		})
		if n.Optional && n.Nested() && filled {
			findings = append(findings, explain.Proposing(n, "", explain.Proposal{
				Code: "computed.KeepWhenUnset()", Condition: fmt.Sprintf("this API fills in `%s` while it is not configured", n),
			}))
		}
	}
	return findings
}

// unknownOtherwise is for the plans whose cause no declaration removes. They are empty once nothing is unknown.
func (p plan) unknownOtherwise() (findings []explain.Finding) {
	if p.past == edited {
		return nil
	}
	differing := slices.DeleteFunc(slices.Clone(p.Root.Attributes), func(n *schematree.Node) bool {
		return core.Same(at(p.Request.Planned.Get(), n), at(p.prior, n))
	})
	for _, n := range unknownIn(p.Root, p.planned) {
		switch {
		case len(differing) > 0:
			first := fmt.Sprintf("Terraform finds a change in %s that the plan does not show.", named(differing))
			findings = append(findings, explain.Proposing(n, first, stable(n, "")))
		case !p.HooksPlans:
			findings = append(findings, advising(n, "Check the Plan Modifiers", fmt.Sprintf("Nothing has changed, and yet "+
				"a plan modifier or ModifyPlan makes `%s` unknown. Unless an update is due, have it keep the stored value.", n)))
		}
	}
	return findings
}

// replacedForUnknowns finds a RequiresReplace on a computed attribute, which then fires at every edit of another one.
func (p plan) replacedForUnknowns() (reports []report) {
	for _, n := range unknownIn(p.Root, p.planned) {
		forces := slices.ContainsFunc(p.Replace, func(path *tftypes.AttributePath) bool {
			return slices.Contains(n.Lineage(), schematree.At(p.Root, path.Steps()))
		})
		// An attribute with a declaration, such as computed.ResetOnRemoval, is unknown on purpose.
		unset := n.Computed && !has(p.config, n, func(v tftypes.Value) bool { return !v.IsNull() })
		if forces && unset && p.onlyUnknownsReplace() && !slices.ContainsFunc(n.Validators, isComputedDeclaration) {
			first := fmt.Sprintf("Every update makes `%s` unknown, which its RequiresReplace takes for a change.", n)
			reports = append(reports, p.report(explain.Proposing(n, first, stable(n, "")), forcingUnknown))
		}
	}
	return reports
}

// onlyUnknownsReplace reports whether no known value asks for the replacement. Declarations make computed values
// unknown in one that is needed anyway.
func (p plan) onlyUnknownsReplace() bool {
	return !slices.ContainsFunc(p.Replace, func(path *tftypes.AttributePath) bool {
		n := schematree.At(p.Root, path.Steps()[:1])
		return n == nil || !at(p.config, n).IsFullyKnown() || !explain.Accepted(n, at(p.planned, n), at(p.prior, n))
	})
}

func isComputedDeclaration(v validator.Describer) bool {
	_, declared := v.(computed.Declaration)
	return declared
}

func stable(n *schematree.Node, remarks string) explain.Proposal {
	return explain.Proposal{Code: "computed.Stable()", Condition: fmt.Sprintf("an update never changes `%s`", n), Remarks: remarks}
}

// unknownIn returns the outermost attributes that an object has an unknown value for, in the schema's order.
func unknownIn(root *schematree.Node, object tftypes.Value) (nodes []*schematree.Node) {
	found := map[*schematree.Node]bool{}
	root.Visit(object, func(n *schematree.Node, v tftypes.Value) {
		for n.Parent != nil && (n.Kind == schematree.Inner || n.Kind == schematree.Object) {
			n = n.Parent
		}
		found[n] = found[n] || !v.IsKnown()
	})
	for n := range root.All() {
		if found[n] && n.Parent != nil {
			nodes = append(nodes, n)
		}
	}
	return nodes
}
