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

// A shift is a change in what a value means, although it is not edited.
type shift struct {
	at *spot
	// cause is set if the value comes to count. While it is unknown, that is not sure.
	cause *reading
	// instead is what to show as the stored value then.
	instead tftypes.Value
	// lapses says that the value may stop counting.
	lapses bool
}

// shifted returns the aligned value at s without the values that come to count, and all shifts
// outside some nodes.
func (s *spot) shifted(aligned tftypes.Value, without mask) (tftypes.Value, []shift) {
	if !s.needsBelow.any(beside) || has[createOnly](s.node) || without.has(s.node) ||
		s.open || !tfvalue.Present(s.want) || !tfvalue.Present(aligned) {
		return aligned, nil
	}
	var found []shift
	for _, r := range s.rules {
		own := r.shift(s, aligned)
		own.at = s
		if own.cause != nil {
			return own.instead, []shift{own}
		}
		if own.lapses {
			found = append(found, own)
		}
	}
	if s.primitive() || (!s.isMap() && tfvalue.Size(aligned) != tfvalue.Size(s.have)) {
		return aligned, found
	}
	// The aligned value has its elements in the order of the parts, and its entries under want's keys.
	byFrom := map[tfvalue.Slot]*spot{}
	for position, part := range s.parts() {
		if part.slot.Index >= 0 {
			byFrom[tfvalue.Nth(position)] = s.becomes(part)
		} else if part.grade == paired {
			byFrom[part.slot] = part
		}
	}
	edited, changed := tfvalue.Rewrite(aligned, func(slot tfvalue.Slot, value tftypes.Value) (tftypes.Value, bool) {
		if byFrom[slot] == nil {
			return value, false
		}
		value, below := byFrom[slot].shifted(value, without)
		found = append(found, below...)
		return value, len(below) > 0
	})
	edited, _ = either(changed && (!s.isSet() || tfvalue.Distinct(tfvalue.Elements(edited))), edited, aligned)
	return edited, found
}

// becomes returns a stored element with the one that it has become, or nil. Without a partner it may
// have been edited into the one opposite.
func (s *spot) becomes(part *spot) *spot {
	pairs, j := s.pairing(), part.from.Index
	switch {
	case pairs.LeftOf[j] != matching.None:
		return pairs.spot(pairs.LeftOf[j], j)
	case part.grade != unwanted && pairs.RightOf[part.slot.Index] == matching.None &&
		(len(s.keys) == 0 || s.unknowns.within(s.element, part.want)):
		return part
	}
	return nil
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
