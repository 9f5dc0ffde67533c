package planmodifier

import (
	"context"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schemacall"
)

// runModifiers runs the plan modifiers declared at c, but not those below it.
// Of resource it uses Config, Plan, State and Private.
func runModifiers(ctx context.Context, resource StringRequest, c cursor) schemacall.Outcome {
	modifiers := schemacall.ModifiersOf(c.node.Definition)
	if modifiers == nil {
		return schemacall.Outcome{Value: c.value}
	}
	resource.Path = c.path
	return modifiers.Run(ctx, resource, c.node.Type, c.config, c.prior, c.value)
}
