package linear

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schemacall"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A proposal is a value of Terraform's proposed state, with its defaults. Which form
// counts depends on the kept attributes too, so the framework chooses.
type proposal struct {
	// idle is for a resource that does not change.
	idle tftypes.Value
	// changing is for one that does. What is computed and not configured is unknown in it.
	changing tftypes.Value
}

// propose does what the framework does to Terraform's proposal v before any plan modifier runs.
// It puts in the Default of each attribute that is not configured. If the resource then differs
// from its state, it makes each other computed attribute unknown that is not configured.
func (p *place) propose(ctx context.Context, config, v tftypes.Value, diags *diag.Diagnostics) proposal {
	switch {
	case !p.proposes:
		return proposal{v, v}
	// A Default replaces the whole value, so no Default below it is asked.
	case p.fallback != nil && config.IsNull():
		v = p.orDefault(ctx, v, diags)
		return proposal{v, unconfigured(p.node, v)}
	}
	configOf := configured(p.node, config, v)
	// Each part is proposed once, for both forms: a Default may be a func with a cost.
	parts := map[tfvalue.Slot]proposal{}
	for slot, part := range tfvalue.Parts(v) {
		if below := p.part(slot); below != nil && below.proposes {
			parts[slot] = p.proposePart(ctx, slot, part, configOf, diags)
		}
	}
	with := func(pick func(proposal) tftypes.Value) tftypes.Value {
		edited, _ := tfvalue.Rewrite(v, func(slot tfvalue.Slot, _ tftypes.Value) (tftypes.Value, bool) {
			part, found := parts[slot]
			return pick(part), found
		})
		return edited
	}
	idle := with(func(part proposal) tftypes.Value { return part.idle })
	// An unknown hides its parts, so their defaults count only while nothing changes.
	if p.Computed && config.IsNull() {
		return proposal{idle, tfvalue.Unknown(p.Raw)}
	}
	return proposal{idle, with(func(part proposal) tftypes.Value { return part.changing })}
}

// proposePart is [place.propose] for one part. An element of a set has rules of its own, having no address.
func (p *place) proposePart(
	ctx context.Context, slot tfvalue.Slot, part tftypes.Value,
	configOf func(tfvalue.Slot) (tftypes.Value, bool), diags *diag.Diagnostics,
) proposal {
	config, paired := configOf(slot)
	if !paired { // No value of it may then give way to a default.
		config = part
	}
	proposed := p.below(slot, part).propose(ctx, config, part, diags)
	if !p.isSet() || (paired && (config.IsNull() || core.Same(config, part))) {
		return proposed
	}
	// Terraform has filled this element from state, and its computed values stay known. But Terraform
	// knows no defaults. If one changes the element, it is planned as if the user had written that.
	if paired && !core.Same(proposed.idle, part) {
		return p.below(slot, config).propose(ctx, config, config, diags)
	}
	proposed.changing = proposed.idle
	return proposed
}

// orDefault returns the attribute's Default, or v if that fails.
func (p *place) orDefault(ctx context.Context, v tftypes.Value, diags *diag.Diagnostics) tftypes.Value {
	value, more := p.fallback(ctx, p.path(ctx))
	diags.Append(more...)
	if more.HasError() {
		return v
	}
	raw, err := value.ToTerraformValue(ctx)
	if err != nil || !raw.Type().UsableAs(p.Raw) {
		diags.Append(schemacall.WrongType(p.path(ctx)))
		return v
	}
	return raw
}

// unconfigured makes the computed attributes inside a default unknown, as the framework does.
func unconfigured(n *node, v tftypes.Value) tftypes.Value {
	v, _ = tfvalue.Rewrite(v, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		switch below := n.part(slot); {
		case below == nil || !below.proposes:
			return part, false
		case below.Computed && below.fallback == nil:
			return tfvalue.Unknown(below.Raw), true
		default:
			return unconfigured(below, part), true
		}
	})
	return v
}

// withoutWriteOnly returns v with null for every write-only value, which no plan or state may hold.
func withoutWriteOnly(n *node, v tftypes.Value) tftypes.Value {
	switch {
	case n.WriteOnly:
		return tfvalue.Null(n.Raw)
	case n.hides:
		v, _ = tfvalue.Rewrite(v, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
			return withoutWriteOnly(n.part(slot), part), true
		})
	}
	return v
}
