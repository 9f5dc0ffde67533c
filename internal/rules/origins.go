package rules

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// PairConfigured pairs the configured elements of a set, on the left, with the planned
// or stored ones that could have come from them. No rule applies. An unknown in the
// configuration fits anything, as do a write-only attribute and a computed one that is
// left out. The cost is linear wherever the configured values tell the elements apart.
func PairConfigured(ctx context.Context, set *schematree.Node, configured, others tftypes.Value) *matching.Matching {
	n := tree{map[*schematree.Node]*node{}}.build(set)
	n.derive(ctx, false)
	c := comparer{ctx: ctx, planning: true, symmetric: true, trial: true}.quietly()
	return c.pair(placeOf(n), n.element, tfvalue.Elements(n.reifyBlocks(configured)), tfvalue.Elements(n.reifyBlocks(others)))
}
