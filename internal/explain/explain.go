package explain

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A unit of a budget is one value visited, or a few bytes given to a rule.
const bytesPerUnit = 8

// An allowance bounds a search. reserve is what each attribute gets at least, so that one huge value does
// not take the explanations of the others with it.
type allowance struct{ budget, reserve int }

var (
	// thorough is for an apply that fails anyway, and for an author.
	thorough = allowance{budget: 2_000_000, reserve: 40_000}
	// brief is for a user's plan, where most differences are drift, and many resources may have one.
	brief = allowance{budget: 100_000, reserve: 5_000}
)

// search is the state of one call of [Explain].
type search struct {
	allowed allowance
	// budget is what is left. The search runs inside a user's apply, so it must end soon, whatever the values.
	budget int
	// depth counts the documents around the strings that are being compared.
	depth int
	// tried has the rule for each two strings, or nil. Pairing asks about the same ones many times.
	tried map[textPair]*textRule
	// answer is the one being walked.
	answer *answer
}

// newSearch returns a search with its whole budget.
func newSearch(allowed allowance) *search {
	return &search{allowed: allowed, budget: allowed.budget, tried: map[textPair]*textRule{}}
}

// spend charges some work to the budget, and reports whether there is room for it.
func (s *search) spend(units int) bool {
	s.budget -= units
	return s.budget > 0
}

// Accepted reports whether Terraform takes result for the plan. root's types must be resolved.
func Accepted(root *schematree.Node, planned, result tftypes.Value) bool {
	return newSearch(thorough).accepted(root, planned, result)
}

// accepted reports whether Terraform takes got as the result of planned. When the budget
// runs out it does, since a result that is fine must get no warning.
func (s *search) accepted(n *schematree.Node, planned, got tftypes.Value) (compatible bool) {
	compatible, s.budget = core.CompatibleWithin(s.budget, n, planned, got)
	return compatible
}

// Explain returns a finding for each attribute that Terraform rejects in any of the
// writes, in the schema's order. Its declarations cover all the writes together.
// root comes from [schematree.Compile], and its types must be resolved.
func Explain(root *schematree.Node, writes ...Write) (findings []Finding) {
	s := newSearch(thorough)
	if slices.ContainsFunc(writes, func(w Write) bool { return w.Brief }) {
		s = newSearch(brief)
	}
	var answers []*answer
	// A declaration holds for every element and every write, so the causes are gathered by the place where
	// it would stand.
	byOwner := map[*schematree.Node][]cause{}
	for _, write := range writes {
		a := newAnswer(write)
		answers = append(answers, a)
		for _, c := range s.causesOf(root, a) {
			byOwner[ownerOf(c.node)] = append(byOwner[ownerOf(c.node)], c)
		}
	}
	if len(byOwner) == 0 {
		return nil
	}
	// The schema's order is the same in every run, and a map's is not.
	for owner := range root.All() {
		if byOwner[owner] != nil {
			s.budget = max(s.budget, s.allowed.reserve)
			findings = append(findings, s.finding(owner, byOwner[owner]))
		}
	}
	return s.checked(root, findings, answers, byOwner)
}

// ownVerdicts returns [Write.Same] for a caller that has none, or nil if nothing is declared.
func (a *answer) ownVerdicts(root *schematree.Node) verdicts {
	if len(hook.Sites(root)) == 0 {
		return nil
	}
	hooks, _ := a.bind(root, nil)
	_, same := run(root, hooks, a.Write)
	return same
}

// ownerOf returns the nearest attribute or block at or above n. Only those have Validators,
// and so a place for a declaration.
func ownerOf(n *schematree.Node) *schematree.Node {
	for n.Kind == schematree.Inner || n.Kind == schematree.Object {
		n = n.Parent
	}
	return n
}

// rootOf returns the node of the whole resource. n must be below it.
func rootOf(n *schematree.Node) *schematree.Node { return n.Top().Parent }

// finding proposes one declaration for each reason at each node of an attribute. It is all or
// nothing: Terraform would still reject the result if one cause were left.
func (s *search) finding(owner *schematree.Node, causes []cause) Finding {
	found := Finding{Node: owner}
	if changesElements(causes) {
		return findingOf(owner, noFit(owner, cause{}))
	}
	for _, alike := range grouped(owner, causes) {
		r := s.remedy(alike)
		switch {
		// With the budget gone every rule refuses, and that must not read as "no rule fits".
		case r == nil && (alike[0].reason == tooLarge || s.budget <= 0):
			return findingOf(owner, givenUp(owner))
		case r == nil:
			return findingOf(owner, noFit(owner, alike[0]))
		// The provider's own fault comes first. What else differs may go with it.
		case r.verdict != "":
			return findingOf(owner, *r)
		}
		found.First = sentences(found.First, r.first)
		found.Proposals = append(found.Proposals, r.proposal(alike[0].node))
	}
	return found.worded()
}

// findingOf returns the finding for a remedy that is a verdict.
func findingOf(owner *schematree.Node, r remedy) Finding {
	return Finding{Node: owner, Verdict: r.verdict, First: r.first, Supplied: r.supplied}.worded()
}

// grouped returns the causes of an attribute by node and reason, parents first.
func grouped(owner *schematree.Node, causes []cause) (groups [][]cause) {
	// The other differences may be those of the old value, and need no cure once the new one shows.
	outdated := slices.DeleteFunc(slices.Clone(causes), func(c cause) bool { return c.reason != stale })
	if len(outdated) > 0 {
		return [][]cause{outdated}
	}
	// The array has a place for each reason, so the proposals come in the order of the reasons.
	byNode := map[*schematree.Node]*[stale][]cause{}
	for _, c := range causes {
		if byNode[c.node] == nil {
			byNode[c.node] = new([stale][]cause)
		}
		byNode[c.node][c.reason] = append(byNode[c.node][c.reason], c)
	}
	for n := range owner.All() {
		if byNode[n] == nil {
			continue
		}
		for r, alike := range byNode[n] {
			// NotReturned accepts any answer that has nothing, so the narrower rules for one add nothing.
			if byNode[n][unreturned] != nil && reason(r) != unreturned {
				alike = slices.DeleteFunc(alike, func(c cause) bool {
					return (tfvalue.Present(c.wrote) || tfvalue.Primitive(c.got)) && (c.got.IsNull() || empty(c.got))
				})
			}
			// Where elements have moved, a value that none had before belongs to a new one. Stable plans that as unknown.
			if byNode[n][moved] != nil && reason(r) == recomputed {
				continue
			}
			if len(alike) > 0 {
				groups = append(groups, alike)
			}
		}
	}
	return groups
}
