package symptom

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/explain"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

var (
	afterImport  = explain.Symptom{Name: "Diff After Import", Seen: "a change that is planned after an import"}
	afterUpgrade = explain.Symptom{Name: "Diff After Upgrade", Seen: "a change that is planned after an upgrade of the provider"}
	afterEither  = explain.Symptom{
		Name: "Doubtful Diff", Seen: "a change that follows an import or an upgrade, unless the configuration was edited",
	}
)

// diffs returns the reports for the attributes that the plan changes, where no edit seems to ask for that.
func (p plan) diffs() (reports []report) {
	wanted, lasting := p.wanted(), map[*schematree.Node]bool{}
	read := p.read(wanted, p.prior, func(n *schematree.Node) bool {
		if p.undone(n) || !at(p.config, n).IsFullyKnown() || explain.Accepted(n, at(p.planned, n), at(p.prior, n)) {
			return false
		}
		lasting[n] = p.past == unedited || p.hadBeforeRefresh(n, at(wanted, n))
		return lasting[n] || (p.forAuthor() && p.past != edited)
	})
	findings := p.explained(read, p.Verdicts)
	for _, f := range findings {
		symptom, shown := p.symptomOf(f, lasting[f.Node.Top()])
		switch {
		case !shown:
		case p.from.settled && !onlyRespells(f):
			reports = append(reports, p.report(likelyDrift(f), symptom))
		default:
			reports = append(reports, p.report(f, symptom))
		}
	}
	// A read that has the value from before an update is explained as if the update had answered so.
	undone := p.read(wanted, p.prior, p.undone)
	update := explain.Write{Config: p.config, Prior: p.prior, Planned: undone.Planned, Result: p.prior, Suspects: undone.Suspects}
	for _, f := range p.explained(update, p.Verdicts) {
		if p.changes(f.Node) && f.Verdict != explain.NoRuleFits {
			reports = append(reports, p.report(f, explain.LastingDiff))
		}
	}
	return reports
}

// hadBeforeRefresh reports whether the refresh has changed a top-level attribute that was as it is wanted.
// The apply will then put that there again, and so on for ever.
func (p plan) hadBeforeRefresh(n *schematree.Node, wanted tftypes.Value) bool {
	return slices.ContainsFunc(p.unrefreshed, func(before tftypes.Value) bool {
		refreshed := !tfvalue.Equal(at(before, n), at(p.prior, n))
		return refreshed && explain.Accepted(n, p.defaults.Planned(n, wanted), at(before, n))
	})
}

// undone reports whether the first reads after an update have given a top-level attribute its old value.
func (p plan) undone(n *schematree.Node) bool {
	old, replaced := p.from.replaced[n.Name]
	return replaced && !p.from.settled && old == valueHash(at(p.prior, n))
}

// likelyDrift leaves nothing to paste in a finding about a state that has had an empty plan. A test
// that changes its object behind Terraform's back is far more common than an API which does so late.
func likelyDrift(f explain.Finding) explain.Finding {
	advice := []string{fmt.Sprintf("An earlier read had `%s` as it is configured, so this is most likely drift.", f.Node)}
	for _, p := range f.Proposals {
		advice = append(advice, fmt.Sprintf("It needs %s only if %s, some time after a write.", p.Code, p.Condition))
	}
	return advising(f.Node, "Most Likely Drift", strings.Join(advice, " "))
}

// symptomOf names the symptom behind a finding, and reports whether it is sure enough to be shown.
func (p plan) symptomOf(f explain.Finding, lasting bool) (_ explain.Symptom, shown bool) {
	switch {
	case !p.changes(f.Node), namesNoDeclaration(f) && (!lasting || f.Verdict == explain.NoRuleFits):
		return explain.Symptom{}, false
	case lasting && p.replacedBy(f.Node):
		return explain.LastingReplacement, p.forAuthor() || onlyRespells(f)
	case lasting:
		return explain.LastingDiff, p.forAuthor() || onlyRespells(f)
	case p.past == imported:
		return afterImport, true
	case p.past == upgraded:
		return afterUpgrade, true
	}
	// Most such changes are edits, so only those count that an edit seldom makes. No apply leaves a
	// Required attribute null, nor one with a Default, and few edits add a secret or force a replacement.
	required := !f.Node.Optional && !f.Node.Computed && f.Node.Kind != schematree.Block
	lacking := has(p.prior, f.Node, tftypes.Value.IsNull) && (required || f.Node.HasDefault() || f.Node.Secret() || p.replacedBy(f.Node))
	// A value that only state has may be one that the user has removed. Beside another edit, it most likely is.
	surplus := countFilled(p.prior, f.Node) > countFilled(p.config, f.Node) && (p.replacedBy(f.Node) || p.onlyRemoves())
	return afterEither, onlyRespells(f) || lacking || surplus
}

// countFilled counts the values at n that are neither null nor an empty collection.
func countFilled(object tftypes.Value, n *schematree.Node) (count int) {
	for v := range n.Values(object) {
		if tfvalue.Present(v) && (tfvalue.Primitive(v) || tfvalue.Size(v) > 0) {
			count++
		}
	}
	return count
}

// onlyRemoves reports whether state has each string, number and bool that is configured.
func (p plan) onlyRemoves() bool {
	type leaf struct {
		node *schematree.Node
		key  string
	}
	stored, all := map[leaf]bool{}, true
	p.Root.Visit(p.prior, func(n *schematree.Node, v tftypes.Value) {
		if tfvalue.Primitive(v) {
			stored[leaf{n, tfvalue.Key(v)}] = true
		}
	})
	p.Root.Visit(p.config, func(n *schematree.Node, v tftypes.Value) {
		all = all && (v.IsNull() || n.WriteOnly || !tfvalue.Primitive(v) || stored[leaf{n, tfvalue.Key(v)}])
	})
	return all
}

// onlyRespells reports whether state has lost nothing and gained nothing, so that drift is an unlikely cause.
// Where the author has declared which spellings mean the same, any other is taken for a change.
func onlyRespells(f explain.Finding) bool {
	widens := slices.ContainsFunc(f.Proposals, func(p explain.Proposal) bool { return p.Replaces != "" })
	return !proposesNothing(f) && !f.Wide() && !widens
}

// wanted returns the configuration with the top-level defaults that plan modifiers have put in.
func (p plan) wanted() tftypes.Value {
	wanted := p.config
	for _, n := range p.Root.Attributes {
		planned := at(p.planned, n)
		chosen := n.Optional && n.Computed && at(p.config, n).IsNull() && !planned.IsNull() && planned.IsFullyKnown()
		if chosen && !tfvalue.Equal(planned, at(p.prior, n)) {
			wanted = tfvalue.With(wanted, n.Name, planned)
		}
	}
	return wanted
}

// changes reports whether the plan has other values at n than state. A plan modifier may have kept those.
func (p plan) changes(n *schematree.Node) bool {
	return !explain.SameAt(n, p.planned, p.prior)
}
