package explain

import (
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// Write is one Create or Update, as whole objects. To explain a read or an import, give
// what the user wrote as Config and Planned, and what was read as Result.
type Write struct {
	// Prior is null, or the zero Value, in a Create. Planned may hold unknown values.
	Config, Prior, Planned, Result tftypes.Value
	// Same, if set, says whether the schema's rules already call two values the same.
	Same func(n *schematree.Node, wrote, got tftypes.Value) bool
}

// Finding is about one attribute or block whose result Terraform rejects.
type Finding struct {
	// Node prints as the attribute's name, such as rules[*].port.
	Node *schematree.Node
	// Declarations is Go text, with placeholders in angle brackets. It is empty if no rule fits.
	Declarations []string
	// Advice is a sentence or two for each declaration, or says that there is none.
	Advice string
}

// budget bounds a search. A unit is one value visited, or 32 bytes given to a rule.
const budget = 500_000

// search is the state of one call of [Explain].
type search struct {
	budget int
	tried  map[textPair]*textCandidate

	write  Write
	chosen map[*schematree.Node]bool
	stored map[*schematree.Node]map[string]bool
}

// spend reports whether the budget has room for some more work.
func (s *search) spend(units int) bool {
	s.budget -= units
	return s.budget > 0
}

// Accepted reports whether Terraform takes result for the plan. root's types must be resolved.
func Accepted(root *schematree.Node, planned, result tftypes.Value) bool {
	return (&search{budget: budget}).accepted(root, planned, result)
}

// Explain returns a finding for each attribute that Terraform rejects in any of the
// writes, in the schema's order. Its declarations cover all the writes together.
// root comes from [schematree.Compile], and its types must be resolved.
func Explain(root *schematree.Node, writes ...Write) (findings []Finding) {
	s := &search{budget: budget, tried: map[textPair]*textCandidate{}}
	byOwner := map[*schematree.Node][]cause{}
	for _, write := range writes {
		for _, c := range s.causesOf(root, write) {
			byOwner[ownerOf(c.node)] = append(byOwner[ownerOf(c.node)], c)
		}
	}
	cutShort := s.budget <= 0
	for owner := range root.All() {
		if causes := byOwner[owner]; causes != nil {
			// One huge value must not take the explanations of the others with it.
			s.budget = max(s.budget, budget/50)
			findings = append(findings, s.finding(owner, causes, cutShort))
		}
	}
	return findings
}

// ownerOf returns the nearest attribute or block at or above n.
func ownerOf(n *schematree.Node) *schematree.Node {
	for n.Kind == schematree.Inner || n.Kind == schematree.Object {
		n = n.Parent
	}
	return n
}

func (s *search) finding(owner *schematree.Node, causes []cause, cutShort bool) Finding {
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
				return Finding{Node: owner, Advice: noFit(owner, cutShort || s.budget <= 0)}
			}
			code := placed(p.code, n, r == respelled || r == rounded)
			found.Declarations = append(found.Declarations, code)
			sentence := fmt.Sprintf("If this API %s `%s`, declare `%s`.", p.condition, owner, code)
			advice = append(advice, strings.TrimSpace(sentence+" "+p.remark+" "+clash(owner, p.code)))
		}
	}
	found.Advice = strings.Join(advice, "\n\n")
	return found
}

func noFit(owner *schematree.Node, cutShort bool) string {
	if cutShort {
		return fmt.Sprintf("The search for a rule that fits `%s` was given up, "+
			"since the values are too many or too large.", owner)
	}
	return fmt.Sprintf("No rule fits `%s`: the API seems to have stored something else than was planned. "+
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

// clash says what to do if owner has a declaration of the same kind as code already.
func clash(owner *schematree.Node, code string) string {
	kind, _, _ := strings.Cut(code, "(")
	for _, v := range owner.Validators {
		d, _ := hook.DeclarationOf(v)
		switch existing, _, hasRule := strings.Cut(d.Name, "("); {
		case existing == kind && hasRule:
			return fmt.Sprintf("It has a %s already: replace that, or join the two rules with equiv.Chain.", kind)
		case existing == kind:
			return fmt.Sprintf("It has a %s already, which does not cover this answer.", kind)
		}
	}
	return ""
}
