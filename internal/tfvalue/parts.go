package tfvalue

import (
	"iter"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// A Slot says where a part sits in the value directly around it: under a name in
// an object or a map, or at an index in a list, set or tuple.
type Slot struct {
	Name string
	// Index is -1 where Name counts.
	Index int
}

// Named returns the slot of an object's attribute or a map's entry.
func Named(name string) Slot { return Slot{Name: name, Index: -1} }

// Nth returns the slot of an element.
func Nth(index int) Slot { return Slot{Index: index} }

// Parts yields the elements of v in order, or its attributes or entries in no
// order. A null, unknown or primitive value has none.
func Parts(v tftypes.Value) iter.Seq2[Slot, tftypes.Value] {
	return func(yield func(Slot, tftypes.Value) bool) {
		for name, entry := range Entries(v) {
			if !yield(Named(name), entry) {
				return
			}
		}
		for i, element := range Elements(v) {
			if !yield(Nth(i), element) {
				return
			}
		}
	}
}

// Slots returns the slots of v's parts, with names in their sorted order.
func Slots(v tftypes.Value) []Slot {
	slots := make([]Slot, 0, Size(v))
	for _, name := range slices.Sorted(maps.Keys(Entries(v))) {
		slots = append(slots, Named(name))
	}
	for i := range Elements(v) {
		slots = append(slots, Nth(i))
	}
	return slots
}

// Size returns the number of v's parts.
func Size(v tftypes.Value) int { return len(Entries(v)) + len(Elements(v)) }

// Part returns the part of v in a slot. Every part of an unknown value is unknown,
// and a part that v lacks is null.
func Part(v tftypes.Value, slot Slot) tftypes.Value {
	part, _ := LookUp(v, slot)
	return part
}

// Child is [Part] for an object's attribute or a map's entry.
func Child(v tftypes.Value, name string) tftypes.Value { return Part(v, Named(name)) }

// LookUp is [Part], and also reports whether v has such a part.
func LookUp(v tftypes.Value, slot Slot) (part tftypes.Value, found bool) {
	if slot.Index < 0 {
		part, found = Entries(v)[slot.Name]
	} else if elements := Elements(v); slot.Index < len(elements) {
		part, found = elements[slot.Index], true
	}
	switch {
	case found:
		return part, true
	case v.Type() != nil && !v.IsKnown():
		return Unknown(partType(v.Type(), slot)), false
	}
	return Null(partType(v.Type(), slot)), false
}

func partType(whole tftypes.Type, slot Slot) tftypes.Type {
	switch whole := whole.(type) {
	case tftypes.List:
		return whole.ElementType
	case tftypes.Set:
		return whole.ElementType
	case tftypes.Map:
		return whole.ElementType
	case tftypes.Object:
		if typ, ok := whole.AttributeTypes[slot.Name]; ok {
			return typ
		}
	}
	return DynamicType
}

// Rewrite returns v with other parts, and reports whether there is any. For each
// part, edit returns the one to put in its place and true, or false to leave it.
// v is copied only if something changes.
func Rewrite(v tftypes.Value, edit func(Slot, tftypes.Value) (tftypes.Value, bool)) (tftypes.Value, bool) {
	var entries map[string]tftypes.Value
	var elements []tftypes.Value
	for slot, part := range Parts(v) {
		switch edited, changed := edit(slot, part); {
		case !changed:
		case slot.Index < 0:
			if entries == nil {
				entries = maps.Clone(Entries(v))
			}
			entries[slot.Name] = edited
		default:
			if elements == nil {
				elements = slices.Clone(Elements(v))
			}
			elements[slot.Index] = edited
		}
	}
	switch {
	case entries != nil:
		return tftypes.NewValue(v.Type(), entries), true
	case elements != nil:
		return tftypes.NewValue(v.Type(), elements), true
	}
	return v, false
}

// With returns a copy of an object that has another value for one attribute.
func With(object tftypes.Value, name string, value tftypes.Value) tftypes.Value {
	edited, _ := Rewrite(object, func(slot Slot, _ tftypes.Value) (tftypes.Value, bool) {
		return value, slot.Name == name
	})
	return edited
}

// WithoutUnknowns returns v with null for each unknown, which state cannot hold.
func WithoutUnknowns(v tftypes.Value) tftypes.Value {
	if !v.IsKnown() {
		return Null(v.Type())
	}
	v, _ = Rewrite(v, func(_ Slot, part tftypes.Value) (tftypes.Value, bool) {
		if part.IsFullyKnown() {
			return part, false
		}
		return WithoutUnknowns(part), true
	})
	return v
}
