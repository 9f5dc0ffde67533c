package rules

import (
	"cmp"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// This file has what the engine asks of single values, with no second side and no rule.

func isGiven(v tftypes.Value) bool   { return !v.IsNull() }
func isUnknown(v tftypes.Value) bool { return !v.IsFullyKnown() }

// isEmpty reports whether v is null, "", a collection without elements, or an object of such values.
func isEmpty(v tftypes.Value) bool {
	switch v.Type().(type) {
	case tftypes.Object:
		for _, attribute := range tfvalue.Entries(v) {
			if !isEmpty(attribute) {
				return false
			}
		}
		return v.IsKnown()
	case tftypes.List, tftypes.Set, tftypes.Map, tftypes.Tuple:
		return v.IsKnown() && tfvalue.Size(v) == 0
	}
	return v.IsNull() || (v.IsKnown() && v.Type().Is(tfvalue.StringType) && tfvalue.String(v) == "")
}

// isZero reports whether v is false, 0, or empty and not null.
func isZero(v tftypes.Value) bool {
	switch {
	case !tfvalue.Present(v):
		return false
	case v.Type().Is(tfvalue.BoolType):
		return !tfvalue.Bool(v)
	case v.Type().Is(tfvalue.NumberType):
		return tfvalue.Number(v).Sign() == 0
	}
	return isEmpty(v)
}

// either returns edited if changed is true, and otherwise the original.
func either(changed bool, edited, original tftypes.Value) (tftypes.Value, bool) {
	if changed {
		return edited, true
	}
	return original, false
}

// empty returns the empty value of n, or null if it has none. typ is n's own type unless n is dynamic.
func (n *node) empty(typ tftypes.Type) tftypes.Value {
	switch typ := typ.(type) {
	case tftypes.List, tftypes.Set:
		return tftypes.NewValue(typ, []tftypes.Value{})
	case tftypes.Map:
		return tftypes.NewValue(typ, map[string]tftypes.Value{})
	case tftypes.Tuple:
		if len(typ.ElementTypes) == 0 {
			return tftypes.NewValue(typ, []tftypes.Value{})
		}
	case tftypes.Object:
		return n.reifyBlocks(objectOf(typ, tfvalue.Null))
	}
	if typ.Is(tfvalue.StringType) {
		return tftypes.NewValue(typ, "")
	}
	return tfvalue.Null(typ)
}

// objectOf returns an object whose attributes are all null, or all unknown.
func objectOf(typ tftypes.Type, each func(tftypes.Type) tftypes.Value) tftypes.Value {
	attributes := map[string]tftypes.Value{}
	for name, attributeType := range typ.(tftypes.Object).AttributeTypes {
		attributes[name] = each(attributeType)
	}
	return tftypes.NewValue(typ, attributes)
}

// reifyBlocks makes each null list or set of blocks empty. Providers may hold
// either, but Terraform only the second.
func (n *node) reifyBlocks(v tftypes.Value) tftypes.Value {
	if n.Kind != schematree.Block && n.Kind != schematree.Object {
		return v
	}
	if v.IsNull() && !n.Raw.Is(tftypes.Object{}) {
		return n.empty(n.Raw)
	}
	v, _ = tfvalue.Rewrite(v, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		return n.child(slot).reifyBlocks(part), true
	})
	return v
}

// replaced returns v with each outermost part for which edit gives another, v itself included.
func (n *node) replaced(v tftypes.Value, edit func(*node, tftypes.Value) (tftypes.Value, bool)) (tftypes.Value, bool) {
	if edited, changed := edit(n, v); changed {
		return edited, true
	}
	return tfvalue.Rewrite(v, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		return n.child(slot).replaced(part, edit)
	})
}

// somewhere reports whether v or any of its parts passes test.
func (n *node) somewhere(v tftypes.Value, test func(*node, tftypes.Value) bool) bool {
	for slot, part := range tfvalue.Parts(v) {
		if n.child(slot).somewhere(part, test) {
			return true
		}
	}
	return test(n, v)
}

// withNull returns v with null at some nodes.
func (n *node) withNull(v tftypes.Value, nodes mask) tftypes.Value {
	v, _ = n.replaced(v, func(at *node, _ tftypes.Value) (tftypes.Value, bool) { return tfvalue.Null(at.Raw), nodes.has(at) })
	return v
}

// withDefaults returns v with each null that has a Default replaced by that.
func (n *node) withDefaults(v tftypes.Value) (tftypes.Value, bool) {
	return n.replaced(v, func(at *node, part tftypes.Value) (tftypes.Value, bool) {
		return *cmp.Or(at.fallback, &part), part.IsNull() && at.fallback != nil
	})
}

// count returns how many values v holds at target that pass test. n is target or lies above
// it. Below a null or unknown value, that value stands for its parts.
func (n *node) count(v tftypes.Value, target *node, test func(tftypes.Value) bool) (passed int) {
	if n == target || !tfvalue.Present(v) {
		if test(v) {
			return 1
		}
		return 0
	}
	way := target.Lineage()[len(n.Lineage())]
	for slot, part := range tfvalue.Parts(v) {
		if below := n.child(slot); below.Node == way {
			passed += below.count(part, target, test)
		}
	}
	return passed
}

// differingAttributes names the attributes in which two objects differ, if only in the order of a set.
func differingAttributes(a, b tftypes.Value) (names []string) {
	for name, own := range tfvalue.Entries(a) {
		if !tfvalue.Identical(own, tfvalue.Child(b, name)) {
			names = append(names, name)
		}
	}
	return names
}

// withAttributes returns an object with some attributes taken from another.
func withAttributes(object, from tftypes.Value, names []string) tftypes.Value {
	object, _ = tfvalue.Rewrite(object, func(slot tfvalue.Slot, _ tftypes.Value) (tftypes.Value, bool) {
		return tfvalue.Part(from, slot), slices.Contains(names, slot.Name)
	})
	return object
}
