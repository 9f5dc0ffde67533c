package symptom

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/explain"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// The framework makes every computed attribute unknown in every update, and Terraform then updates or replaces
// all that refers to one. A provider never sees those others, so it can only find the values that need not be unknown.

var needlessUnknown = explain.Symptom{
	Name: "Needless Unknown", Seen: "\"(known after apply)\" in every update, which changes or replaces what refers to the attribute",
}

// renewed has the attributes that an update in this process has changed. Its keys are of type attributeKey.
var renewed sync.Map

type attributeKey struct{ typeName, path string }

// cameBackUnchanged returns the reports for an update whose result Terraform accepts.
func (w *Watcher) cameBackUnchanged(x Exchange) (reports []report) {
	prior, planned, result := x.Prior.Get(), x.Planned.Get(), x.Result.Get()
	for _, n := range w.unknownByDefault(x.Config.Get(), planned) {
		switch {
		case explain.SameAt(n, prior, result):
			reports = append(reports, w.steady(n, prior, planned, "This update has left it as it was.")...)
		// An element that comes or goes takes its values with it, which says nothing about them.
		case !inElements(n):
			renewed.Store(attributeKey{w.TypeName, n.String()}, true)
		}
	}
	return reports
}

// unknownIdentifiers returns the reports for an edit that makes an id unknown. Such a plan may never be applied,
// for all that it replaces. Any other attribute has to show first that it comes back unchanged.
func (p plan) unknownIdentifiers() (reports []report) {
	drifted := slices.ContainsFunc(p.unrefreshed, func(before tftypes.Value) bool { return !tfvalue.Equal(before, p.prior) })
	if len(p.unrefreshed) == 0 || drifted || core.Replaces(p.Root, p.prior, p.planned, p.Replace) {
		return nil
	}
	for _, n := range p.unknownByDefault(p.config, p.planned) {
		if explain.Identifies(n) {
			reports = append(reports, p.steady(n, p.prior, p.planned, "")...)
		}
	}
	return reports
}

// unknownByDefault returns the attributes that are unknown only because the framework makes them so.
// Where a plan modifier or a declaration has a say, the author has thought about it.
func (w *Watcher) unknownByDefault(config, planned tftypes.Value) []*schematree.Node {
	declares := func(n *schematree.Node) bool { return slices.ContainsFunc(n.Validators, isComputedDeclaration) }
	return slices.DeleteFunc(unknownIn(w.Root, planned), func(n *schematree.Node) bool {
		pending := has(config, n, func(v tftypes.Value) bool { return !v.IsKnown() })
		return !n.Computed || pending || n.Touches(declares) || n.Holds((*schematree.Node).HasPlanModifiers)
	})
}

// steady returns the report that n can stay known, unless something speaks against it. evidence is a sentence, or empty.
func (w *Watcher) steady(n *schematree.Node, prior, planned tftypes.Value, evidence string) []report {
	_, changes := renewed.Load(attributeKey{w.TypeName, n.String()})
	sources := explain.MadeOf(n, prior)
	follows := slices.ContainsFunc(sources, func(source *schematree.Node) bool {
		return !explain.SameAt(source, prior, planned)
	})
	if changes || follows || !explain.LooksSteady(n, prior) {
		return nil
	}
	// UseStateForUnknown takes the stored element at the same index, which after an edit may be another.
	first := ""
	if !inElements(n) {
		first = fmt.Sprintf("UseStateForUnknown on `%s` is the framework's own fix, and as good.", n)
	}
	// To name a source is to tell a part of one value by the other.
	sources = slices.DeleteFunc(sources, (*schematree.Node).Secret)
	if len(sources) > 0 && !n.Secret() {
		evidence += fmt.Sprintf(" It holds the value of %s: if an update can change that, use computed.ChangesWith instead.", named(sources))
	}
	return []report{w.report(explain.Proposing(n, first, stable(n, strings.TrimSpace(evidence))), needlessUnknown)}
}

// inElements reports whether n lies inside a list, a set or a map.
func inElements(n *schematree.Node) bool {
	return slices.ContainsFunc(n.Parent.Lineage(), func(above *schematree.Node) bool { return above.Element != nil })
}
