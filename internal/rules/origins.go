package rules

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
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
	n := tree{}.build(set)
	n.derive(ctx, false)
	c := newComparer(ctx, foreseeing, new(diag.Diagnostics))
	c.trial = true
	configured, others = n.reifyBlocks(configured), n.reifyBlocks(others)
	return c.pair(placeOf(n), n.element, tfvalue.Elements(configured), tfvalue.Elements(others)).Matching
}
