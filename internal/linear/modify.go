package linear

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// modifying is one run of the plan modifiers in the taken attributes.
type modifying struct {
	request planmodifier.StringRequest
	replace []*tftypes.AttributePath
	diags   diag.Diagnostics
	failed  bool
}

// modify runs the modifiers at p, and then those below it.
//
// As in the framework, the prior value of a set's element is the one at the same index.
// Any other would change which edits a RequiresReplace on its attributes fires for.
func (m *modifying) modify(ctx context.Context, p *place, config, prior, planned tftypes.Value) tftypes.Value {
	// A collection's own modifiers see it before those of its elements have run.
	if p.modify != nil {
		req := m.request
		req.Path = p.path(ctx)
		outcome := p.modify.Run(ctx, req, p.built, config, prior, planned)
		m.diags, m.failed = append(m.diags, outcome.Diagnostics...), m.failed || outcome.Diagnostics.HasError()
		planned = outcome.Value
		if outcome.Replace {
			m.replace = append(m.replace, p.wirePath())
		}
		if outcome.Diagnostics.HasError() {
			return planned
		}
	}
	// Only attributes, blocks and nested objects have modifiers, so the rest need not be paired.
	if !p.Nested() || (p.element != nil && !p.element.modifies) {
		return planned
	}
	// They may have added or edited elements, so the pairs are found only now.
	configOf := configured(p.node, config, planned)
	planned, _ = tfvalue.Rewrite(planned, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		// After an error the framework finishes an object's attributes, but starts no other element.
		if !p.part(slot).modifies || (m.failed && p.element != nil) {
			return part, false
		}
		partConfig, _ := configOf(slot)
		return m.modify(ctx, p.below(slot, part), partConfig, tfvalue.Part(prior, slot), part), true
	})
	return planned
}
