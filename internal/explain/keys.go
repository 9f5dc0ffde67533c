package explain

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// withKeys returns the findings with keys for each list or set that needs them.
//
// A Computed value under NotReturned is known only to state, and would be lost when its element
// is edited. So validation demands that the collection says which element is which.
func withKeys(findings []Finding, causes map[*schematree.Node][]cause) []Finding {
	for _, f := range slices.Clone(findings) {
		if !f.Node.Computed || !slices.Contains(f.Declarations, notReturnedCode) {
			continue
		}
		for _, around := range f.Node.Parent.Lineage() {
			key := keyOf(around, causes[f.Node][0].in, causes)
			if key != "" && !hook.Unordered.On(around) {
				findings = keyed(findings, around, key)
			}
		}
	}
	return findings
}

// keyOf returns an attribute that tells the elements of a list or set apart, or "". It must be
// configured in each, and have come back as it was sent.
func keyOf(collection *schematree.Node, a *answer, causes map[*schematree.Node][]cause) (key string) {
	if collection.Element == nil || collection.Raw.Is(tftypes.Map{}) {
		return ""
	}
	elements := len(nonNull(collection.Element.Values(a.Config)))
	for _, attribute := range collection.Element.Attributes {
		values := nonNull(attribute.Values(a.Config))
		fits := causes[attribute] == nil && !attribute.Secret() && len(values) > 0 && tfvalue.Primitive(values[0]) &&
			len(distinct(values, tfvalue.Key)) == elements
		// With few elements many attributes tell them apart, and then the name is the best guess.
		if fits && (key == "" || attribute.Name == "name" || attribute.Name == "key") {
			key = attribute.Name
		}
	}
	return key
}

// keyed returns the findings with a key for one collection. Unordered takes it if the order does not count.
func keyed(findings []Finding, collection *schematree.Node, key string) []Finding {
	i := slices.IndexFunc(findings, func(f Finding) bool { return f.Node == collection })
	if i < 0 {
		// Findings are in the schema's order, which has a parent before its attributes.
		i = slices.IndexFunc(findings, func(f Finding) bool { return slices.Contains(f.Node.Lineage(), collection) })
		findings = slices.Insert(findings, i, Finding{Node: collection})
	}
	old := findings[i]
	if old.Verdict != "" {
		return findings
	}
	habit := fmt.Sprintf("tells apart by `%s` the elements of", key)
	r := ruled(fmt.Sprintf("semequal.IdentifiedBy(%q)", key), semequal.IdentifiedBy(key), habit)
	unordered := ruled(fmt.Sprintf("semequal.Unordered(%q)", key), semequal.Unordered(key), habit+", and ignores the order of,")
	if isSet(collection) || slices.Contains(old.Declarations, unorderedCode) || slices.Contains(old.Declarations, unordered.code) {
		r = unordered
	}
	r.wide = true // It serves only a proposal that is.
	others := slices.DeleteFunc(slices.Clone(old.Proposals), func(p Proposal) bool { return p.Code == unorderedCode || p.Code == r.code })
	findings[i] = Finding{Node: collection, First: old.First, Proposals: append(others, r.proposal(collection))}.worded()
	return findings
}

const notReturnedCode, unorderedCode = "semequal.NotReturned()", "semequal.Unordered()"
