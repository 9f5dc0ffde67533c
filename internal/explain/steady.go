package explain

import (
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A computed value that one update has left alone may still change in the next: a time stays the
// same within a second, and a hash while its source does. To declare it Stable would then fail that apply.

var (
	identifierName = shapeOf(`^(id|uuid|guid|uid|arn|urn|self_link)$`)
	creationName   = shapeOf(`(^|_)(created?|creation)(_|$)`)
	// Besides the stamps, these names are for what is measured, summed up or renewed.
	measureName = shapeOf(`(^|_)(last|next|latest|current|expir\w*|count|total|size|usage|used|health|phase|ready|progress|` +
		`hash|checksum|digest|fingerprint|md5|sha\d*|time|timestamp|date|at)(_|$)`)
)

// Identifies reports whether n's name says that it identifies the object, which no update changes.
func Identifies(n *schematree.Node) bool { return n.Parent.Parent == nil && identifierName(n.Name) }

// LooksSteady reports whether an object has values at n of which no part looks like one that a write renews.
// A null or empty value shows nothing, as it may be yet to come.
func LooksSteady(n *schematree.Node, object tftypes.Value) bool {
	seen, steady := false, true
	for v := range n.Values(object) {
		seen, steady = true, steady && tfvalue.Present(v) && !empty(v)
		n.Visit(v, func(at *schematree.Node, part tftypes.Value) {
			name := reachedFrom(at).Name
			renewed := stampName(name) || measureName(name) || (stampText(tfvalue.String(part)) && !Identifies(at))
			steady = steady && (!renewed || creationName(name))
		})
	}
	return seen && steady
}

// KeepsAnOutput reports whether the proposals are worth having on a value that nobody configures:
// they keep a secret that Read lacks or masks, or the order of a list.
func (f Finding) KeepsAnOutput() bool {
	secret := f.Node.Secret() || isSecretName(f.Node.Name)
	return len(f.Proposals) > 0 && !slices.ContainsFunc(f.Declarations, func(code string) bool {
		hidden := code == notReturnedCode || strings.HasPrefix(code, "semequal.By(equiv.Masked(")
		pairs := strings.HasPrefix(code, "semequal.Unordered(") || strings.HasPrefix(code, "semequal.IdentifiedBy(")
		return !pairs && (!secret || !hidden)
	})
}

// MadeOf returns the arguments beside n whose text is a part of n's, as a name is of a link.
func MadeOf(n *schematree.Node, object tftypes.Value) (sources []*schematree.Node) {
	for _, sibling := range n.Parent.Attributes {
		holdsIt := func(around tftypes.Value) bool {
			return holdsText(tfvalue.Child(around, n.Name), tfvalue.Child(around, sibling.Name))
		}
		argument := sibling != n && (sibling.Optional || !sibling.Computed)
		if argument && slices.ContainsFunc(slices.Collect(n.Parent.Values(object)), holdsIt) {
			sources = append(sources, sibling)
		}
	}
	return sources
}

// holdsText reports whether one string has another in it. One or two characters are a part of many texts by chance.
func holdsText(whole, part tftypes.Value) bool {
	text := tfvalue.String(part)
	return len(text) > 2 && strings.Contains(strings.ToLower(tfvalue.String(whole)), strings.ToLower(text))
}
