package explain

import (
	"iter"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// nonNull returns those of some values that are not null.
func nonNull(values iter.Seq[tftypes.Value]) []tftypes.Value {
	return slices.DeleteFunc(slices.Collect(values), tftypes.Value.IsNull)
}

// SameAt reports whether two objects have the same values at n, in whichever elements.
func SameAt(n *schematree.Node, a, b tftypes.Value) bool {
	return slices.Equal(sortedKeys(slices.Collect(n.Values(a))), sortedKeys(slices.Collect(n.Values(b))))
}

// sortedKeys returns what two lists share if they have the same values in any order.
func sortedKeys(values []tftypes.Value) (keys []string) {
	for _, v := range values {
		keys = append(keys, tfvalue.Key(v))
	}
	slices.Sort(keys)
	return keys
}

// empty reports whether v is "", a collection without elements, or an object whose
// attributes are all null or empty.
func empty(v tftypes.Value) bool {
	switch {
	case !tfvalue.Present(v):
		return false
	case tfvalue.Primitive(v):
		return v.Type().Is(tfvalue.StringType) && tfvalue.String(v) == ""
	case !v.Type().Is(tftypes.Object{}):
		return tfvalue.Size(v) == 0
	}
	for _, part := range tfvalue.Parts(v) {
		if tfvalue.Present(part) && !empty(part) {
			return false
		}
	}
	return true
}

// zero reports whether v is false or 0, which many APIs leave out of an answer.
func zero(v tftypes.Value) bool {
	if v.Type().Is(tfvalue.NumberType) {
		return tfvalue.Number(v).Sign() == 0
	}
	return v.Type().Is(tfvalue.BoolType) && !tfvalue.Bool(v)
}

// blank reports whether v says nothing that an API would have to store: it is false, 0, empty,
// a word such as "none", or an object of only such values.
func blank(v tftypes.Value) bool {
	if !tfvalue.Present(v) || !v.Type().Is(tftypes.Object{}) {
		return !tfvalue.Present(v) || empty(v) || zero(v) || meansNothing.MatchString(tfvalue.String(v))
	}
	for _, part := range tfvalue.Parts(v) {
		if !blank(part) {
			return false
		}
	}
	return true
}

// distinct returns the first value with each key.
func distinct(values []tftypes.Value, keyOf func(tftypes.Value) string) (unique []tftypes.Value) {
	seen := make(map[string]bool, len(values))
	for _, value := range values {
		if key := keyOf(value); !seen[key] {
			seen[key] = true
			unique = append(unique, value)
		}
	}
	return unique
}

// pick returns the values at some indexes.
func pick(values []tftypes.Value, indexes []int) (picked []tftypes.Value) {
	for _, i := range indexes {
		picked = append(picked, values[i])
	}
	return picked
}

// computedIn returns the nodes at or below n that only the API sets.
func computedIn(n *schematree.Node) core.Open {
	open := core.Open{}
	for below := range n.All() {
		open[below] = below.Computed && !below.Optional
	}
	return open
}
