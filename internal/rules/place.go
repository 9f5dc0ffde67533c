package rules

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A place is one part of a plan, with the stored value of its own element, wherever that has moved.
type place struct {
	// spot has the configuration as want, and that stored value as have.
	*spot
	// config is null where want has a Default or a computed value.
	config tftypes.Value
	// planned has the same have, and as want the plan that sources are looked up in.
	planned *spot
	// isNew says that the place lies in an element that state lacks.
	isNew bool
}

// An edit returns the value to put at a place and true, or false to leave it.
type edit func(place, tftypes.Value) (tftypes.Value, bool)

// rewritten returns value, which is a configuration or was planned from one, with what edit makes
// of each place at which something is held. Sources are looked up in earlier.
func (p *plan) rewritten(value, earlier tftypes.Value, edit edit) (tftypes.Value, bool) {
	tree := p.aligned.tree
	planned := tree.as(twoValues, noRealEdit).root(p.schema, earlier, tree.have)
	return place{spot: tree, config: p.arguments, planned: planned}.rewrite(value, edit)
}

// rewrite edits the value at a place, and then its parts. Each part is given the stored value of its own
// element, which the framework would look for at the same index.
func (at place) rewrite(value tftypes.Value, edit edit) (tftypes.Value, bool) {
	if !at.holds || (at.isNew && !at.borrows) {
		return value, false
	}
	edited, changed := edit(at, value)
	value, _ = either(changed, edited, value)
	if !at.Nested() || !at.config.IsKnown() || (!tfvalue.Present(at.have) && !at.borrows) {
		return value, changed
	}
	whole, own := value, at.spot
	if removed := at.Optional && core.WasConfigured(at.Node, at.have); !value.IsKnown() && len(at.attributes) > 0 && !removed {
		// Terraform accepts a computed object as an object of unknowns, of which some are then known.
		whole = objectOf(at.Raw, tfvalue.Unknown)
	}
	if !tfvalue.Present(whole) {
		return value, changed
	}
	if at.config.IsNull() {
		own = at.with(whole, at.have) // The value itself must say which element is which.
	}
	whole, below := own.rewritePlanned(whole, func(slot, wanted tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		if !at.child(slot).holds {
			return part, false
		}
		next := place{spot: own.own(wanted), config: tfvalue.Part(at.config, wanted)}
		next.isNew = at.isNew || next.grade == missing
		next.planned = at.planned.at(slot)
		next.planned.have = next.have
		return next.rewrite(part, edit)
	})
	value, _ = either(below, whole, value)
	return value, changed || below
}
