package catalogsync

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

func isElement(node *schematree.Node) bool { return node.Name == "" }

// valuesAt returns every value that an object has at node. That of an unknown collection is unknown.
func valuesAt(object tftypes.Value, node *schematree.Node) (values []tftypes.Value) {
	if node.Parent == nil {
		return []tftypes.Value{object}
	}
	for _, parent := range valuesAt(object, node.Parent) {
		if !isElement(node) || !parent.IsKnown() {
			values = append(values, tfvalue.Child(parent, node.Name))
			continue
		}
		for _, element := range tfvalue.Parts(parent) {
			values = append(values, element)
		}
	}
	return values
}

// pick returns the part of v that steps select. It keeps the order of a list and
// the keys of a map, since moving a value is a change too.
func pick(v tftypes.Value, steps path.ExpressionSteps) tftypes.Value {
	if len(steps) == 0 || !tfvalue.Present(v) {
		return v
	}
	rest := steps[1:]
	switch step := steps[0].(type) {
	case path.ExpressionStepAttributeNameExact:
		return pick(tfvalue.Child(v, string(step)), rest)
	case path.ExpressionStepElementKeyStringExact:
		return pick(tfvalue.Child(v, string(step)), rest)
	case path.ExpressionStepElementKeyIntExact:
		return pick(tfvalue.Part(v, tfvalue.Nth(int(step))), rest)
	}
	var parts []tftypes.Value
	entries := tfvalue.Entries(v)
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		parts = append(parts, tftypes.NewValue(tftypes.String, key), pick(entries[key], rest))
	}
	for _, element := range tfvalue.Elements(v) {
		parts = append(parts, pick(element, rest))
	}
	if v.Type().Is(tftypes.Set{}) {
		slices.SortFunc(parts, func(a, b tftypes.Value) int { return strings.Compare(tfvalue.Key(a), tfvalue.Key(b)) })
	}
	return tuple(parts)
}

// tuple is untyped, because a null part may stand for a value of any depth.
func tuple(parts []tftypes.Value) tftypes.Value {
	types := slices.Repeat([]tftypes.Type{tftypes.DynamicPseudoType}, len(parts))
	return tftypes.NewValue(tftypes.Tuple{ElementTypes: types}, parts)
}

// markUnknown returns v with unknown at the end of a lineage, except where config
// has a value, which Terraform does not let a provider change.
func markUnknown(v, config tftypes.Value, nodes []*schematree.Node) (tftypes.Value, bool) {
	node, rest := nodes[0], nodes[1:]
	return tfvalue.Rewrite(v, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		if !isElement(node) && slot.Name != node.Name {
			return part, false
		}
		configured := tfvalue.Part(config, slot)
		if len(rest) > 0 {
			return markUnknown(part, configured, rest)
		}
		return tfvalue.Unknown(node.Raw), !node.Optional || configured.IsNull()
	})
}

func allUnknown(object, config tftypes.Value, attributes []*schematree.Node) tftypes.Value {
	for _, attribute := range attributes {
		object, _ = markUnknown(object, config, attribute.Lineage())
	}
	return object
}
