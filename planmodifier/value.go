package planmodifier

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// members returns an object's or a map's own storage, and nil for anything else.
func members(v tftypes.Value) (all map[string]tftypes.Value) {
	if v.IsKnown() && isKeyed(v.Type()) {
		_ = v.As(&all) // the type is checked
	}
	return all
}

// elements returns a list's, set's or tuple's own storage, and nil for anything else.
func elements(v tftypes.Value) (all []tftypes.Value) {
	switch v.Type().(type) {
	case tftypes.List, tftypes.Set, tftypes.Tuple:
		_ = v.As(&all) // fails only for an unknown, which has no elements
	}
	return all
}

func isKeyed(typ tftypes.Type) bool {
	switch typ.(type) {
	case tftypes.Object, tftypes.Map:
		return true
	}
	return false
}

func isSet(typ tftypes.Type) bool {
	_, ok := typ.(tftypes.Set)
	return ok
}

// identical is a.Equal(b), which takes seconds for a set of a thousand objects.
func identical(a, b tftypes.Value) bool {
	if !a.IsKnown() || !b.IsKnown() || a.IsNull() || b.IsNull() {
		return a.IsKnown() == b.IsKnown() && a.IsNull() == b.IsNull()
	}
	if !a.Type().Equal(b.Type()) {
		return false
	}
	switch a.Type().(type) {
	case tftypes.Object, tftypes.Map:
		return maps.EqualFunc(members(a), members(b), identical)
	case tftypes.List, tftypes.Tuple:
		return slices.EqualFunc(elements(a), elements(b), identical)
	case tftypes.Set:
		return sameElements(elements(a), slices.Clone(elements(b)))
	}
	var x, y string
	if a.Type().Is(tftypes.String) && a.As(&x) == nil && b.As(&y) == nil {
		return x == y
	}
	return a.Equal(b)
}

// sameElements uses up b. It is linear for two sets in the same order, as Terraform sends them.
func sameElements(a, b []tftypes.Value) bool {
	for _, element := range a {
		i := slices.IndexFunc(b, func(other tftypes.Value) bool { return identical(element, other) })
		if i < 0 {
			return false
		}
		b[i] = b[0]
		b = b[1:]
	}
	return len(b) == 0
}
