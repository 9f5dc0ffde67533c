package hook

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// WriteRecord is embedded in the plan modifier of an attribute that holds what was last
// sent, such as the digest of an uploaded file. No Read can confirm such a value.
type WriteRecord struct{}

func (WriteRecord) recordsWrites() {}

// RecordsWrites reports whether the attribute at n has a modifier that embeds [WriteRecord].
func RecordsWrites(n *schematree.Node) bool {
	switch def := n.Definition.(type) {
	case interface{ StringPlanModifiers() []planmodifier.String }:
		return slices.ContainsFunc(def.StringPlanModifiers(), isRecord)
	case interface{ ListPlanModifiers() []planmodifier.List }:
		return slices.ContainsFunc(def.ListPlanModifiers(), isRecord)
	}
	return false
}

func isRecord[M planmodifier.Describer](modifier M) bool {
	_, ok := planmodifier.Describer(modifier).(interface{ recordsWrites() })
	return ok
}
