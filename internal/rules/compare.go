package rules

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A verdict is the result of comparing the two sides of a spot.
type verdict struct {
	// value is have, in the spelling of want wherever the two mean the same.
	value tftypes.Value
	// same says that they mean the same throughout, and changed that value is not have.
	same, changed bool
	// used has the excuses that value rests on. notes says where, and has the warnings.
	used  excuses
	notes []note
}

// compare returns the verdict on a spot under some excuses. In this order:
//
//  1. Identical values are the same. So is any value where want leaves it open.
//  2. The parts of objects and collections are compared, each with its partner.
//  3. While a difference is left, each of the node's rules is asked in its turn.
func (s *spot) compare(allowed excuses) verdict {
	// A verdict also holds under fewer excuses, as long as it has used no other.
	if s.verdict != nil && s.allowed.covers(allowed) && allowed.covers(s.verdict.used) {
		return *s.verdict
	}
	// The parts of a computed answer need not all be computed, so their rules still run.
	looksInside := s.kind == wantAndAnswer && s.active && tfvalue.Present(s.have)
	// A null in a configuration is planned as its Default, and then differs from a null in state.
	hidesDefault := s.fills && s.kind.plans() && tfvalue.Size(s.want) > 0
	if (s.open && !looksInside) || s.findsDefault() || (!hidesDefault && tfvalue.Identical(s.want, s.have)) {
		return verdict{value: s.have, same: true}
	}
	v := verdict{value: s.have}
	if s.grade != unwanted || s.kind == wantAndAnswer {
		v = s.askRules(s.compareParts(s.narrowed(allowed)), s.narrowed(allowed))
	}
	v.same = v.same || s.open
	s.verdict, s.allowed = &v, allowed
	return v
}

// findsDefault reports whether a refresh has found the Default where state is older than that, and has null.
// A rule would keep the null, and the next plan would then be an update that the framework alone does not have.
func (s *spot) findsDefault() bool {
	return s.fills && s.fallback != nil && s.phase == AfterRead && s.want.IsNull() && tfvalue.Equal(*s.fallback, s.have)
}

// narrowed takes from an element what holds only against its own stored self, if it has merely
// a neighbour opposite. RequiresReplace compares just those two, so there nothing is taken.
func (s *spot) narrowed(allowed excuses) excuses {
	if s.grade == opposite && s.kind != configAndStateForReplacing {
		return allowed &^ (ignored | unread)
	}
	return allowed
}

// compareParts is step 2. The parts of an answer are looked at even where want has none, since a rule there
// may drop what the API has filled in.
func (s *spot) compareParts(allowed excuses) verdict {
	differ := verdict{value: s.have}
	switch {
	case !tfvalue.Present(s.have) || tfvalue.Primitive(s.have) || !s.alike():
		return differ
	case !tfvalue.Present(s.want) && (s.kind != wantAndAnswer || !s.active):
		return differ
	case !s.retyped():
		return s.assemble(allowed, nil)
	case allowed.covers(slight) && s.want.IsFullyKnown() && s.partsAgree(allowed, nil):
		// An API that holds JSON answers a list or a set with a tuple, and a map with an object.
		return s.keep(differ, "the written type", slight, s.want)
	}
	return differ
}

// retyped reports whether a dynamic value has another type on each side.
func (s *spot) retyped() bool {
	return s.dynamic() && tfvalue.Present(s.want) && !s.want.Type().Equal(s.have.Type())
}

// askRules is step 3. Where a mark says that state holds what the user wrote, a difference cannot be the API's
// doing, so the excuses for that are withheld.
func (s *spot) askRules(v verdict, allowed excuses) verdict {
	if s.written.has(s.node) {
		allowed &^= unwritten
	}
	for _, r := range s.rules {
		if !v.same && s.asks(r.turn()) {
			v = r.compare(s, v, allowed)
		}
	}
	return v
}

// asks reports whether the rules of a turn may be asked about these values, as each [turn] promises.
func (s *spot) asks(t turn) bool {
	switch {
	case s.open:
		return t == last
	case t == first || t == last:
		return !s.standsIn
	case t == eitherNull:
		return s.want.IsKnown() && s.have.IsKnown()
	}
	return tfvalue.Present(s.want) && tfvalue.Present(s.have)
}

// assemble returns the verdict that follows from those on the parts. It leaves out of the value
// the unwanted parts that drop picks, if there is such a func.
func (s *spot) assemble(allowed excuses, drop func(*spot) bool) verdict {
	parts := s.parts()
	v := verdict{value: s.have, same: s.below.lacking == 0 && tfvalue.Present(s.want)}
	if pairs := s.below.pairs; pairs != nil {
		v.notes = slices.Clone(pairs.warnings)
	}
	slots, values := make([]tfvalue.Slot, 0, len(parts)), make([]tftypes.Value, 0, len(parts))
	var moved bool
	for position, part := range parts {
		if drop != nil && part.grade == unwanted && drop(part) {
			v.changed = true
			continue
		}
		slot, own := part.underKey(allowed)
		v.absorb(own)
		moved = moved || part.from.Index >= 0 && part.from.Index != position
		v.same = v.same && part.grade != unwanted && (part.slot == part.from || part.key != nil || !s.ordered())
		slots, values = append(slots, slot), append(values, own.value)
	}
	// A set's order means nothing to Terraform, but plan modifiers get the prior element by position.
	if moved && (!tfvalue.IsSet(s.have) || s.kind.plans()) {
		v.absorb(verdict{same: true, changed: true, used: order, notes: []note{{at: s, rule: "Unordered", by: order}}})
	}
	switch {
	case !v.changed:
	case tfvalue.IsSet(s.have) && !tfvalue.Distinct(values):
		return verdict{value: s.have, used: v.used} // Terraform would collapse two elements, and hide one.
	case v.same && consistsOf(s.want, slots, values):
		v.value = s.want // As after most calls. Building a value costs more than comparing one.
	default:
		v.value = rebuilt(s.have, slots, values)
	}
	return v
}

// underKey returns the verdict on a part, and the slot that it has in its parent's verdict.
func (s *spot) underKey(allowed excuses) (tfvalue.Slot, verdict) {
	if s.Parent != nil && s.Parent.Parent == nil && !s.active {
		return s.from, verdict{value: s.have, same: true} // Nobody asks whether a whole resource is the same.
	}
	if s.key == nil {
		return s.from, s.compare(allowed)
	}
	key := s.key.compare(allowed)
	if !key.same {
		return s.from, verdict{value: s.have}
	}
	v := s.compare(allowed)
	v.changed, v.used = true, v.used|key.used
	return s.slot, v.with(note{at: s.parent, rule: s.key.rules[0].String(), by: key.used})
}

func (v *verdict) absorb(part verdict) {
	v.same, v.changed = v.same && part.same, v.changed || part.changed
	v.used, v.notes = v.used|part.used, append(v.notes, part.notes...)
}

// consistsOf reports whether a value with as many parts has just these.
func consistsOf(whole tftypes.Value, slots []tfvalue.Slot, values []tftypes.Value) bool {
	entries := tfvalue.Entries(whole)
	if entries == nil {
		return slices.EqualFunc(tfvalue.Elements(whole), values, tfvalue.Identical)
	}
	return slices.EqualFunc(slots, values, func(slot tfvalue.Slot, v tftypes.Value) bool {
		return tfvalue.Identical(entries[slot.Name], v)
	})
}

// rebuilt returns a value of the type of like, with the given parts.
func rebuilt(like tftypes.Value, slots []tfvalue.Slot, values []tftypes.Value) tftypes.Value {
	if tfvalue.Entries(like) == nil {
		return tftypes.NewValue(like.Type(), values)
	}
	entries := make(map[string]tftypes.Value, len(values))
	for i, slot := range slots {
		entries[slot.Name] = values[i]
	}
	return tftypes.NewValue(like.Type(), entries)
}

// agrees reports whether the two sides are the same, apart from some nodes. It stops at the first
// difference, and builds no value that no rule asks for.
func (s *spot) agrees(allowed excuses, without mask) bool {
	if s.open || without.has(s.node) {
		return true
	}
	hasParts := tfvalue.Present(s.want) && tfvalue.Present(s.have) && !tfvalue.Primitive(s.have) && !s.retyped()
	if !hasParts || len(s.rules) > 0 {
		if same := s.compare(allowed).same; same || !hasParts || len(without) == 0 {
			return same
		}
	}
	return s.partsAgree(s.narrowed(allowed), without)
}

// partsAgree is [spot.assemble] for a caller that needs no value. A part must also lie where its partner does,
// unless the order means nothing.
func (s *spot) partsAgree(allowed excuses, without mask) bool {
	if tfvalue.Size(s.want) != tfvalue.Size(s.have) {
		return false
	}
	if tfvalue.Identical(s.want, s.have) {
		return true
	}
	for _, part := range s.parts() {
		inPlace := part.grade == paired || s.ordered()
		if part.key == nil && s.ordered() {
			inPlace = part.slot == part.from
		}
		if part.grade == unwanted || !inPlace || (part.key != nil && !part.key.agrees(allowed, nil)) ||
			!part.agrees(allowed, without) {
			return false
		}
	}
	return true
}

// keep is the verdict of a rule that has found that value, which is mostly want, stands for have.
// The warnings so far remain.
func (s *spot) keep(soFar verdict, rule string, by excuses, value tftypes.Value) verdict {
	notes := slices.DeleteFunc(slices.Clone(soFar.notes), func(n note) bool { return n.rule != "" || n.ifDifferent })
	notes = append(notes, note{at: s, rule: rule, by: by})
	return verdict{value: value, same: true, changed: true, used: soFar.used | by, notes: notes}
}

// withOtherHave is the verdict of a rule that has found that other stands for have. The two sides may
// still differ, so they are compared again, by all the rules.
func (s *spot) withOtherHave(rule string, by excuses, other tftypes.Value, allowed excuses) verdict {
	v := s.with(s.want, other).compare(allowed)
	v.changed, v.used = true, v.used|by
	return v.with(note{at: s, rule: rule, by: by})
}

// completed returns want, with what it leaves open taken from its own part of have, or null.
func (s *spot) completed(allowed excuses) tftypes.Value {
	switch {
	case s.WriteOnly:
		return tfvalue.Null(s.Raw)
	case s.open:
		return s.compare(allowed).value
	case s.whole && s.want.IsFullyKnown():
		return s.want
	}
	value, _ := tfvalue.Rewrite(s.want, func(slot tfvalue.Slot, _ tftypes.Value) (tftypes.Value, bool) {
		return s.facing(slot).completed(allowed), true
	})
	return value
}

// rewriteHave returns have with what edit makes of each part that has a partner in want.
func (s *spot) rewriteHave(edit func(part *spot) (tftypes.Value, bool)) (tftypes.Value, bool) {
	if !tfvalue.Present(s.have) || tfvalue.Primitive(s.have) || s.retyped() {
		return s.have, false
	}
	edited := map[tfvalue.Slot]tftypes.Value{}
	for _, part := range s.parts() {
		if part.grade != paired {
			continue
		}
		if value, changed := edit(part); changed {
			edited[part.from] = value
		}
	}
	return tfvalue.Rewrite(s.have, func(slot tfvalue.Slot, _ tftypes.Value) (tftypes.Value, bool) {
		value, changed := edited[slot]
		return value, changed
	})
}

// literally reports whether two values at s are the same without any rule, wherever want is not open.
func (s *spot) literally(want, have tftypes.Value) bool {
	return s.root(s.bare, want, have).agrees(equalValues, nil)
}
