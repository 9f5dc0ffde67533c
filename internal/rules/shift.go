package rules

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A plan modifier gets the stored element that has the same index or key as its own. Where
// state has another order or other keys than the configuration, as it has after an import,
// UseStateForUnknown therefore plans a neighbour's id, or null. Such elements are shifted.
// The trial (replace.go) puts state into the plan's order, so its values are the right ones.
//
// While an attribute is partly unknown, so is its order, and the second plan must agree:
//
//   - If an element has surely shifted, the doubtful values are planned as unknown.
//   - If not, they stay as the framework has planned them, and the note tells the second
//     plan to leave them too.

// shifts has the top-level attributes of a plan in which elements can shift.
type shifts struct {
	// shifted has those in which one has, and unshifted the partly unknown ones of the rest.
	shifted, unshifted []*node
	// leftAlone names those that the first plan found unshifted.
	leftAlone []string
}

// A footing says whether a modifier has seen the stored value of its own element.
type footing int

const (
	inPlace footing = iota
	// unmatched is in an element that is new, edited or not yet known.
	unmatched
	shifted
)

// plannedByModifier reports whether a modifier may take n's unset value from state.
func (n *node) plannedByModifier() bool {
	return n.Computed && !n.stable && n.Name != "" && n.HasPlanModifiers()
}

// findShifts looks at the framework's answer, and reports whether any element has shifted.
func (p *plan) findShifts() bool {
	if !p.root.shifts || p.call.Result.SurelySame(p.call.Prior) {
		return false
	}
	for _, attribute := range p.root.attributes {
		if !attribute.shifts || slices.Contains(p.leftAlone, attribute.Name) {
			continue
		}
		var found [shifted + 1]bool
		at, s := p.sidesOf(attribute, tfvalue.Unknown(p.root.Raw))
		p.rewriteModified(at, s, inPlace, func(f footing) bool { found[f] = true; return false })
		if found[shifted] {
			p.shifted = append(p.shifted, attribute)
		} else if found[unmatched] && !s.config.IsFullyKnown() {
			p.unshifted = append(p.unshifted, attribute)
		}
	}
	return len(p.shifted) > 0
}

// mendShifts gives each element that may have shifted its values from the trial.
func (p *plan) mendShifts(trial tftypes.Value) {
	for _, attribute := range p.shifted {
		at, s := p.sidesOf(attribute, trial)
		if !s.config.IsFullyKnown() {
			s.earlier = tfvalue.Unknown(attribute.Raw)
		}
		if mended, changed := p.rewriteModified(at, s, inPlace, func(f footing) bool { return f != inPlace }); changed {
			steps := []tftypes.AttributePathStep{tftypes.AttributeName(attribute.Name)}
			p.call.Result.Set(tfvalue.Put(p.call.Result.Get(), steps, mended))
		}
	}
}

func (p *plan) sidesOf(attribute *node, trial tftypes.Value) (*place, sides) {
	root := placeOf(p.root)
	root.wrote, root.got = p.arguments, p.prior
	of := func(v tftypes.Value) tftypes.Value { return tfvalue.Child(v, attribute.Name) }
	return root.atName(attribute), sides{of(p.prior), of(p.arguments), of(p.call.Result.Get()), of(trial)}
}

// rewriteModified asks takes about each known value that a modifier may have planned, and
// returns s.value with the part of s.earlier wherever the answer is yes.
func (c comparer) rewriteModified(at *place, s sides, f footing, takes func(footing) bool) (tftypes.Value, bool) {
	switch {
	case !at.modified || !s.config.IsKnown() || !s.value.IsKnown():
		return s.value, false
	case s.config.IsNull() && at.plannedByModifier() && takes(f):
		return s.earlier, true
	case s.config.IsNull() || !at.Nested():
		return s.value, false
	}
	at.wrote, at.got = s.config, s.prior
	movable := (at.unordered && !at.isSet()) || at.mapKey != nil
	origin := locator(sameSlot)
	if movable || at.isSet() {
		origin = c.origins(at, s.prior, s.config, s.value)
	}
	// Once a neighbour has moved, the stored element at the index of an unmatched one is likely another.
	stranger := unmatched
	if movable && origin.movesAny(s.value) {
		stranger = shifted
	}
	inEarlier := c.quietly().in(planning).partners(placeOf(at.bare), s.config, s.earlier)
	return tfvalue.Rewrite(s.value, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		inPrior, inConfig, found := origin(slot)
		below, own := at.part(slot), f
		next := sides{prior: tfvalue.Part(s.prior, inPrior), config: tfvalue.Part(s.config, inConfig), value: part}
		switch {
		case !found && at.isSet():
			return part, false
		case !found:
			// It may be an edit of the element at its index, and have parts that have shifted.
			own, next.prior = max(f, stranger), tfvalue.Part(s.prior, slot)
		case movable && inPrior != slot:
			own = shifted
		}
		if next.earlier = tfvalue.Unknown(below.Raw); tfvalue.Present(s.earlier) {
			next.earlier = tfvalue.Part(s.earlier, inEarlier(inConfig))
		}
		return c.rewriteModified(below, next, own, takes)
	})
}

// movesAny reports whether a part of v was stored in another slot.
func (origin locator) movesAny(v tftypes.Value) bool {
	for slot := range tfvalue.Parts(v) {
		if inPrior, _, found := origin(slot); found && inPrior != slot {
			return true
		}
	}
	return false
}
