package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// Finding is about one attribute or block whose result Terraform rejects.
type Finding struct {
	// Node prints as the attribute's name, such as rules[*].port.
	Node *schematree.Node
	// Proposals mend the answer together. There are none if no declaration is the cure.
	Proposals []Proposal
	// Verdict takes the place of proposals in a summary. It is a few words, such as [NoRuleFits].
	Verdict string
	// First is what to check or do before any proposal, in whole sentences. It may be empty.
	First string
	// Supplied says that a setting of the provider accounts for the answer. First then names the
	// declaration, which is no proposal because the schema must change for it.
	Supplied bool

	// Declarations has the Code of each proposal.
	Declarations []string
	// Advice is all of the above in words, with a paragraph for each proposal.
	Advice string
}

// A Proposal is a declaration, and the condition under which it is right.
type Proposal struct {
	// Code is Go text. It has a placeholder in angle brackets wherever a value or a key would stand.
	Code string
	// Declaration is Code with the placeholders filled in from the values that were seen. It can be
	// given to providerserver.Declare. Never print it, nor its description: it may hold those values.
	Declaration validator.Describer
	// Condition continues "If", as in "this API ignores letter case in `name`".
	Condition string
	// Remarks are whole sentences, or empty.
	Remarks string
	// Replaces names the declaration that the attribute has, and that Code includes. It is mostly empty.
	// The author must remove that one, whereas Declaration takes its place by itself.
	Replaces string
	// OnResource says that it goes into the resource's ConfigValidators. It is then its finding's only one.
	OnResource bool
	// Wide says that it accepts an answer which has lost or gained meaning: added keys, a default, a
	// dropped value, rounding, an empty block, a mask. A change that someone has made often looks the same.
	Wide bool
}

// worded fills in the fields that follow from the others.
func (f Finding) worded() Finding {
	var paragraphs []string
	if f.First != "" {
		// A reader who stops at the first paragraph must not have pasted a line that hides a bug of their
		// own.
		paragraphs = append(paragraphs, f.First)
	}
	for _, p := range f.Proposals {
		f.Declarations = append(f.Declarations, p.Code)
		paragraphs = append(paragraphs, sentences(fmt.Sprintf("If %s, declare `%s`.", p.Condition, p.Code), p.Remarks))
	}
	f.Advice = strings.Join(paragraphs, "\n\n")
	return f
}

// Wide reports whether any proposal is.
func (f Finding) Wide() bool {
	return slices.ContainsFunc(f.Proposals, func(p Proposal) bool { return p.Wide })
}

// Path returns the path that providerserver.Declare takes for the proposals.
func (f Finding) Path() string {
	if len(f.Proposals) > 0 && f.Proposals[0].OnResource {
		return ""
	}
	return f.Node.String()
}

// Line returns the finding on one line, for a provider's ConfigValidators: a call of
// providerserver.Declare with its condition in a comment, or only a comment if there is nothing to paste.
//
// The call ends in a comma, as an element of a slice does, so that the lines of a file can be pasted
// together.
func (f Finding) Line(typeName string) string {
	if len(f.Proposals) == 0 {
		return fmt.Sprintf("// %s, %s: %s", typeName, f.Node, f.First)
	}
	var codes, conditions, remarks []string
	for _, p := range f.Proposals {
		codes, conditions, remarks = append(codes, p.Code), append(conditions, p.Condition), append(remarks, p.Remarks)
	}
	comment := sentences(f.First, "If "+strings.Join(conditions, ", and ")+".", sentences(remarks...))
	return fmt.Sprintf("providerserver.Declare(%q, %q, %s), // %s", typeName, f.Path(), strings.Join(codes, ", "), comment)
}

// sentences joins the texts that are not empty.
func sentences(texts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" }), " ")
}
