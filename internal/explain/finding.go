package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

const (
	// budget bounds a search. A unit is one value visited, or a few bytes given to a rule.
	budget, bytesPerUnit = 2_000_000, 8
	// reserve is what each attribute gets at least, so that one huge value does not take
	// the explanations of the others with it.
	reserve = budget / 50
)

// search is the state of one call of [Explain].
type search struct {
	// budget is what is left. The search runs inside a user's apply, so it must end soon, whatever the values.
	budget int
	// tried has the rule for each two strings, or nil. Pairing asks about the same ones many times.
	tried map[textPair]*textCandidate
	// templates has what [search.template] has found, since that depends on the write.
	templates map[textPair]string

	// write is the one being walked. chosen and stored remember what [search.chosenByProvider]
	// and [search.wasStored] have found in it, since each element of a collection asks again.
	write  Write
	chosen map[*schematree.Node]bool
	stored map[*schematree.Node]map[string]bool
}

func newSearch() *search {
	return &search{budget: budget, tried: map[textPair]*textCandidate{}, templates: map[textPair]string{}}
}

// spend charges some work to the budget, and reports whether there is room for it.
func (s *search) spend(units int) bool {
	s.budget -= units
	return s.budget > 0
}

// Accepted reports whether Terraform takes result for the plan. root's types must be resolved.
func Accepted(root *schematree.Node, planned, result tftypes.Value) bool {
	return newSearch().accepted(root, planned, result)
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
	s := newSearch()
	byOwner := map[*schematree.Node][]cause{}
	for _, write := range writes {
		for _, c := range s.causesOf(root, write) {
			byOwner[ownerOf(c.node)] = append(byOwner[ownerOf(c.node)], c)
		}
	}
	for owner := range root.All() {
		if causes := byOwner[owner]; causes != nil {
			s.budget = max(s.budget, reserve)
			findings = append(findings, s.finding(owner, causes))
		}
	}
	return findings
}

// ownerOf returns the nearest attribute or block at or above n. Only those have Validators,
// and so a place for a declaration.
func ownerOf(n *schematree.Node) *schematree.Node {
	for n.Kind == schematree.Inner || n.Kind == schematree.Object {
		n = n.Parent
	}
	return n
}

// finding proposes one declaration for each reason at each node of an attribute. It is all or
// nothing: Terraform would still reject the result if one cause were left.
func (s *search) finding(owner *schematree.Node, causes []cause) Finding {
	type group struct {
		node   *schematree.Node
		reason reason
	}
	groups := map[group][]cause{}
	for _, c := range causes {
		groups[group{c.node, c.reason}] = append(groups[group{c.node, c.reason}], c)
	}
	found := Finding{Node: owner}
	var advice []string
	for n := range owner.All() {
		for r := range stale + 1 {
			alike := groups[group{n, r}]
			if alike == nil {
				continue
			}
			p := s.propose(alike)
			if p == nil {
				verdict := noFit(owner, r == tooLarge || s.budget <= 0)
				return Finding{Node: owner, Verdict: "No Rule Fits", First: verdict, Advice: verdict}
			}
			code := placed(p.code, n, slices.Contains([]reason{respelled, rounded, typed, qualified}, r))
			found.Declarations = append(found.Declarations, code)
			made := Proposal{
				Code: code, Declaration: s.declaration(alike), Wide: wide(r, code), OnResource: r == stale,
				Condition: fmt.Sprintf("this API %s `%s`", p.condition, owner), Remarks: strings.TrimSpace(placeholders(code) + " " + p.remark),
			}
			found.Proposals = append(found.Proposals, made)
			sentences := []string{
				fmt.Sprintf("If this API %s `%s`, declare `%s`.", p.condition, owner, code),
				placeholders(code), p.remark, clash(owner, p),
			}
			advice = append(advice, strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " "))
		}
	}
	found.Advice = strings.Join(advice, "\n\n")
	return found
}

// noFit keeps a search that found nothing apart from one that was cut short, which proves nothing.
func noFit(owner *schematree.Node, cutShort bool) string {
	if cutShort {
		return fmt.Sprintf("The search for a rule that fits `%s` was given up, "+
			"since the values are too many or too large.", owner)
	}
	return fmt.Sprintf("No rule fits `%s`: the API seems to have stored something other than what was planned. "+
		"Check what the resource sends, and how it reads the answer.", owner)
}

// placed returns the declaration that puts code on n, for the Validators of n's owner.
// A rule for strings or numbers reaches through collections by itself.
func placed(code string, n *schematree.Node, reaches bool) string {
	for reaches && n.Name == "" {
		n = n.Parent
	}
	steps := ""
	for owner := ownerOf(n); n != owner; n = n.Parent {
		switch {
		case n.Name != "":
			steps = fmt.Sprintf(".AtName(%q)", n.Name) + steps
		case n.Parent.Raw.Is(tftypes.List{}):
			steps = ".AtAnyListIndex()" + steps
		case n.Parent.Raw.Is(tftypes.Map{}):
			steps = ".AtAnyMapKey()" + steps
		default:
			steps = ".AtAnySetValue()" + steps
		}
	}
	if steps == "" {
		return code
	}
	return fmt.Sprintf("semequal.At(path.MatchRelative()%s, %s)", steps, code)
}

// clash says what to do if owner has a declaration of the proposed kind already.
func clash(owner *schematree.Node, p *proposal) string {
	function, _, _ := strings.Cut(p.code, "(")
	switch {
	case !p.kind.On(owner):
		return ""
	case p.kind == hook.By, p.kind == hook.KeysBy:
		return fmt.Sprintf("It has a %s already: replace that, or join the two rules with equiv.Chain.", function)
	default:
		return fmt.Sprintf("It has a %s already, which does not cover this answer.", function)
	}
}
