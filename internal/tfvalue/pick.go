package tfvalue

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"golang.org/x/text/unicode/norm"
)

// ExactSlot returns the slot that a step of an expression names, and whether it names
// just one. No step does in a set.
func ExactSlot(step path.ExpressionStep) (slot Slot, single bool) {
	switch step := step.(type) {
	case path.ExpressionStepAttributeNameExact:
		return Named(string(step)), true
	case path.ExpressionStepElementKeyStringExact:
		return Named(norm.NFC.String(string(step))), true
	case path.ExpressionStepElementKeyIntExact:
		return Nth(int(step)), step >= 0
	}
	return slot, false
}

// Pick returns the parts of v that steps select, as one value that is fit only for
// comparing with another pick. It keeps the order of a list and the keys of a map,
// since moving a value is a change too.
func Pick(v tftypes.Value, steps path.ExpressionSteps) tftypes.Value {
	if len(steps) == 0 || !Present(v) {
		return v
	}
	rest := steps[1:]
	if slot, single := ExactSlot(steps[0]); single {
		return Pick(Part(v, slot), rest)
	}
	var parts []tftypes.Value
	entries := Entries(v)
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		parts = append(parts, tftypes.NewValue(StringType, key), Pick(entries[key], rest))
	}
	for _, element := range Elements(v) {
		parts = append(parts, Pick(element, rest))
	}
	if v.Type().Is(tftypes.Set{}) {
		parts = sortedByKey(parts)
	}
	// The types are left open, because a null part may stand for a value of any depth.
	return tftypes.NewValue(tftypes.Tuple{ElementTypes: slices.Repeat([]tftypes.Type{DynamicType}, len(parts))}, parts)
}

func sortedByKey(values []tftypes.Value) (sorted []tftypes.Value) {
	byKey := make(map[string][]tftypes.Value, len(values))
	for _, v := range values {
		key := Key(v)
		byKey[key] = append(byKey[key], v)
	}
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		sorted = append(sorted, byKey[key]...)
	}
	return sorted
}
