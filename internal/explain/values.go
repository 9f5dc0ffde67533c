package explain

import (
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// below returns the node of a part of n's value. The inside of a dynamic value or a
// tuple has no nodes, so there it is n itself.
func below(n *schematree.Node, slot tfvalue.Slot) *schematree.Node {
	if n.Element != nil {
		return n.Element
	}
	if child := n.Attribute(slot.Name); child != nil {
		return child
	}
	return n
}

// visit calls f for v and each of its parts.
func visit(n *schematree.Node, v tftypes.Value, f func(*schematree.Node, tftypes.Value)) {
	f(n, v)
	for slot, part := range tfvalue.Parts(v) {
		visit(below(n, slot), part, f)
	}
}

// valuesAt returns the values that an object has at n, in all elements.
func valuesAt(n *schematree.Node, object tftypes.Value) []tftypes.Value {
	values := []tftypes.Value{object}
	for _, step := range n.Lineage() {
		var next []tftypes.Value
		for _, v := range values {
			for slot, part := range tfvalue.Parts(v) {
				if step.Name == "" || step.Name == slot.Name {
					next = append(next, part)
				}
			}
		}
		values = next
	}
	return slices.DeleteFunc(values, tftypes.Value.IsNull)
}

func size(v tftypes.Value) int { return len(tfvalue.Entries(v)) + len(tfvalue.Elements(v)) }

func primitive(v tftypes.Value) bool {
	typ := v.Type()
	return typ.Is(tfvalue.StringType) || typ.Is(tfvalue.NumberType) || typ.Is(tfvalue.BoolType)
}

// sameKind reports whether two values are both lists, both strings, and so on. Only
// dynamic values may not be.
func sameKind(a, b tftypes.Value) bool {
	if primitive(a) {
		return a.Type().Is(b.Type())
	}
	return reflect.TypeOf(a.Type()) == reflect.TypeOf(b.Type())
}

// empty reports whether v is "", a collection without elements, or an object whose
// attributes are all null or empty.
func empty(v tftypes.Value) bool {
	switch {
	case !tfvalue.Present(v):
		return false
	case primitive(v):
		return v.Type().Is(tfvalue.StringType) && tfvalue.String(v) == ""
	case !v.Type().Is(tftypes.Object{}):
		return size(v) == 0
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

func distinct(values []tftypes.Value, keyOf func(tftypes.Value) string) (unique []tftypes.Value) {
	seen := make(map[string]bool, len(values))
	for _, value := range values {
		if key := keyOf(value); !seen[key] {
			seen[key], unique = true, append(unique, value)
		}
	}
	return unique
}
