package symptom

import (
	"slices"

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

// noRuleFits is the verdict on a difference that is most likely real.
const noRuleFits = "No Rule Fits"

// diffs returns the reports for the attributes that the plan changes, where no edit seems to ask for that.
func (p plan) diffs() (reports []report) {
	read := explain.Read(p.Root, p.wanted(), p.prior)
	lasting := map[*schematree.Node]bool{}
	findings := p.explained(read, p.Verdicts, func(n *schematree.Node) bool {
		if !at(p.config, n).IsFullyKnown() || explain.Accepted(n, at(p.planned, n), at(p.prior, n)) {
			return false
		}
		// If state had what is wanted before the refresh, the apply will put it there again, and so on for ever.
		lasting[n] = p.past == unedited || slices.ContainsFunc(p.unrefreshed, func(before tftypes.Value) bool {
			return explain.Accepted(n, at(read.Planned, n), at(before, n))
		})
		return lasting[n] || (p.forAuthor() && p.past != edited)
	})
	for _, f := range findings {
		symptom, shown := p.symptomOf(f, lasting[top(f.Node)])
		if shown {
			reports = append(reports, p.report(f, symptom))
		}
	}
	return reports
}

// symptomOf names the symptom behind a finding, and reports whether it is sure enough to be shown.
func (p plan) symptomOf(f explain.Finding, lasting bool) (_ explain.Symptom, shown bool) {
	switch {
	case !p.changes(f.Node), proposesNothing(f) && (!lasting || f.Verdict == noRuleFits):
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
	// Most such changes are edits, so only those count that an edit seldom makes. No
	// apply leaves a Required attribute null, and few add one that forces a replacement.
	required := !f.Node.Optional && !f.Node.Computed && f.Node.Kind != schematree.Block
	lacking := has(p.prior, f.Node, tftypes.Value.IsNull)
	return afterEither, onlyRespells(f) || (lacking && (required || p.replacedBy(f.Node)))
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
	keys := func(object tftypes.Value) (keys []string) {
		for v := range n.Values(object) {
			keys = append(keys, tfvalue.Key(v))
		}
		return slices.Sorted(slices.Values(keys))
	}
	return !slices.Equal(keys(p.planned), keys(p.prior))
}
