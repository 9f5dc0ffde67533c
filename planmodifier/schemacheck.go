package planmodifier

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// CheckSchema implements [schematree.Checker]. It reports what a plan reports of the digests that it reaches.
func (m digestModifier) CheckSchema(_ context.Context, n *schematree.Node) (diags diag.Diagnostics) {
	c := cursor{node: n}
	_, first := m.inspect(c)
	diags.Append(first)
	for _, source := range m.sources {
		_, problem := source.inspect(c)
		diags.Append(problem)
	}
	if slices.Contains(awaitedBy(n, nil), n) {
		diags.Append(misuse(c, circular))
	}
	return diags
}

const circular = "is among the sources of its own sources. Take one of the digests out of the other"

// awaitedBy adds to found the digests that must be planned before the one at n.
func awaitedBy(n *node, found []*node) []*node {
	m, _ := digestAt(n)
	for _, source := range m.sources {
		read, _ := source.inspect(cursor{node: n})
		for _, target := range read {
			for part := range target.All() {
				if _, isDigest := digestAt(part); isDigest && part != n && !slices.Contains(found, part) {
					found = awaitedBy(part, append(found, part))
				}
			}
		}
	}
	return found
}
