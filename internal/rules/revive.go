package rules

import (
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// State holds what the user wrote, and the API what it made of that. If a rule reads another
// attribute, the same text can come to mean more when that one changes: a capacity that was
// ignored, white space that was dropped, a short name in another project. The framework and
// Update must see that as an edit, so they get a prior state without the value.

// A revival is a value that comes to count, or may.
type revival struct {
	// cause is the attribute that the rule reads. If it is unknown, nothing is sure yet.
	at, cause *place
}

func (r revival) sure() bool { return r.cause.wrote.IsFullyKnown() }

// withoutRevived returns an aligned prior state without the values that come to count in want.
func (c comparer) withoutRevived(at *place, want, prior tftypes.Value) (tftypes.Value, []revival) {
	c = c.quietly()
	c.trial = true
	var found []revival
	prior, _ = c.rewriteReaders(at, want, prior, func(at *place, want, prior tftypes.Value) (tftypes.Value, bool) {
		held, cause := c.revived(at, want, prior)
		if cause != nil {
			found = append(found, revival{at, cause})
		}
		return held, cause != nil
	})
	return prior, found
}

// lapses reports whether the API ignores a part of want, or may, that counts in prior.
func (c comparer) lapses(at *place, want, prior tftypes.Value) (found bool) {
	c = c.quietly().in(aligning)
	c.trial = true
	c.rewriteReaders(at, want, prior, func(at *place, _, prior tftypes.Value) (tftypes.Value, bool) {
		if len(at.conditions) > 0 {
			before, after, _ := c.conditionsAt(at)
			found = found || (!before && after != no)
		}
		return prior, false
	})
	return found
}

// rewriteReaders returns prior with what edit makes of each value, there on both sides, whose
// rules may read other attributes.
func (c comparer) rewriteReaders(
	at *place, want, prior tftypes.Value, edit func(at *place, want, prior tftypes.Value) (tftypes.Value, bool),
) (tftypes.Value, bool) {
	want = c.effective(at.node, want)
	if !at.looksAround || at.createOnly || !tfvalue.Present(want) || !tfvalue.Present(prior) {
		return prior, false
	}
	if edited, changed := edit(at, want, prior); changed {
		return edited, true
	}
	at.wrote, at.got = want, prior
	inWant := c.counterparts(at, want, prior)
	edited, changed := tfvalue.Rewrite(prior, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		return c.rewriteReaders(at.part(slot), inWant(slot), part, edit)
	})
	return either(changed && (!at.isSet() || tfvalue.Distinct(tfvalue.Elements(edited))), edited, prior)
}

// counterparts returns a func that gives the wanted part for a slot of prior, or null. An element
// without a partner goes with the one opposite, of which it may be an edit.
func (c comparer) counterparts(at *place, want, prior tftypes.Value) func(tfvalue.Slot) tftypes.Value {
	own, theirs := tfvalue.Elements(want), tfvalue.Elements(prior)
	if len(own) == 0 {
		return func(slot tfvalue.Slot) tftypes.Value { return tfvalue.Part(want, slot) }
	}
	c.trial = false
	pairs := c.pair(at, at.element, own, theirs)
	return func(slot tfvalue.Slot) tftypes.Value {
		j := slot.Index
		switch {
		case pairs.LeftOf[j] != matching.None:
			return own[pairs.LeftOf[j]]
		case j < len(own) && pairs.RightOf[j] == matching.None &&
			(len(at.keys) == 0 || c.holdsUnknownArgument(at.element, own[j])):
			return own[j]
		}
		return tfvalue.Null(at.element.Raw)
	}
}

// revived returns the attribute whose change makes a value count, if any, and what to show in
// place of the stored value.
func (c comparer) revived(at *place, want, prior tftypes.Value) (held tftypes.Value, cause *place) {
	if len(at.conditions) > 0 {
		before, after, cause := c.conditionsAt(at)
		if before && after != yes && at.Kind != schematree.Block {
			return at.unlike(want), cause
		}
		if before {
			return prior, nil
		}
	}
	if !at.primitive() || !tfvalue.Equal(want, prior) {
		return prior, nil
	}
	if at.template != nil {
		if whole, cause := c.movedName(at, tfvalue.String(prior)); whole != "" {
			return tftypes.NewValue(tftypes.String, whole), cause
		} else if cause != nil {
			return at.unlike(want), cause
		}
	}
	if at.pick != nil {
		return at.unlike(want), c.repicked(at, tfvalue.String(prior))
	}
	return prior, nil
}

// unlike returns a value that says nothing and is not v. That is null, unless the attribute is
// always there: a model may then hold it in a Go type that has no null.
func (n *node) unlike(v tftypes.Value) tftypes.Value {
	if !n.required() && n.fallback == nil && n.Kind != schematree.Inner {
		return tfvalue.Null(n.Raw)
	}
	switch n.Type.(type) {
	case basetypes.StringType:
		return tftypes.NewValue(n.Raw, map[bool]string{true: " "}[isZero(v)])
	case basetypes.BoolType:
		return tftypes.NewValue(n.Raw, !tfvalue.Bool(v))
	case basetypes.NumberType, basetypes.Int32Type, basetypes.Int64Type, basetypes.Float32Type, basetypes.Float64Type:
		return tftypes.NewValue(n.Raw, map[bool]int{true: 1}[isZero(v)])
	case basetypes.ObjectType:
		v, _ = tfvalue.Rewrite(v, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
			return n.child(slot).unlike(part), true
		})
		return v
	}
	return tfvalue.Null(n.Raw)
}
