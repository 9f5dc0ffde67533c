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

// stepInto returns the node that a step leads to from node, or nil.
func stepInto(node *schematree.Node, step path.ExpressionStep) *schematree.Node {
	var collection tftypes.Type
	switch step := step.(type) {
	case path.ExpressionStepAttributeNameExact:
		return node.Attribute(string(step))
	case path.ExpressionStepElementKeyIntAny, path.ExpressionStepElementKeyIntExact:
		collection = tftypes.List{}
	case path.ExpressionStepElementKeyStringAny, path.ExpressionStepElementKeyStringExact:
		collection = tftypes.Map{}
	case path.ExpressionStepElementKeyValueAny:
		collection = tftypes.Set{}
	}
	if collection == nil || !node.Raw.Is(collection) {
		return nil
	}
	return node.Element
}

// lineage returns the nodes from below the root down to node.
func lineage(node *schematree.Node) []*schematree.Node {
	if node.Parent == nil {
		return nil
	}
	return append(lineage(node.Parent), node)
}

func isElement(node *schematree.Node) bool { return node.Name == "" }

// absent stands for a key or index that a value lacks.
var absent = tfvalue.Null(tftypes.DynamicPseudoType)

// child returns an attribute or map entry. That of an unknown is unknown.
func child(v tftypes.Value, name string) tftypes.Value {
	if !v.IsKnown() {
		return v
	}
	if entry, ok := tfvalue.Entries(v)[name]; ok {
		return entry
	}
	return absent
}

func element(v tftypes.Value, index int) tftypes.Value {
	if elements := tfvalue.Elements(v); 0 <= index && index < len(elements) {
		return elements[index]
	}
	return absent
}

// with returns a copy of an object with one attribute changed.
func with(object tftypes.Value, name string, value tftypes.Value) tftypes.Value {
	entries := maps.Clone(tfvalue.Entries(object))
	entries[name] = value
	return tftypes.NewValue(object.Type(), entries)
}

// valuesAt returns every value that an object has at node.
func valuesAt(object tftypes.Value, node *schematree.Node) (values []tftypes.Value) {
	if node.Parent == nil {
		return []tftypes.Value{object}
	}
	for _, parent := range valuesAt(object, node.Parent) {
		if !isElement(node) || !parent.IsKnown() {
			values = append(values, child(parent, node.Name))
			continue
		}
		values = slices.AppendSeq(append(values, tfvalue.Elements(parent)...), maps.Values(tfvalue.Entries(parent)))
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
		return pick(child(v, string(step)), rest)
	case path.ExpressionStepElementKeyStringExact:
		return pick(child(v, string(step)), rest)
	case path.ExpressionStepElementKeyIntExact:
		return pick(element(v, int(step)), rest)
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
	return tftypes.NewValue(tftypes.Tuple{ElementTypes: slices.Repeat([]tftypes.Type{tftypes.DynamicPseudoType}, len(parts))}, parts)
}

// markUnknown returns v with unknown at the end of a lineage, except where config
// has a value, which Terraform does not let a provider change.
func markUnknown(v, config tftypes.Value, nodes []*schematree.Node) tftypes.Value {
	if !tfvalue.Present(v) {
		return v
	}
	node, rest := nodes[0], nodes[1:]
	switch {
	case len(rest) == 0 && node.Optional && !child(config, node.Name).IsNull():
		return v
	case len(rest) == 0:
		return with(v, node.Name, tfvalue.Unknown(node.Raw))
	case !isElement(node):
		return with(v, node.Name, markUnknown(child(v, node.Name), child(config, node.Name), rest))
	case v.Type().Is(tftypes.Map{}):
		entries := maps.Clone(tfvalue.Entries(v))
		for key, entry := range entries {
			entries[key] = markUnknown(entry, child(config, key), rest)
		}
		return tftypes.NewValue(v.Type(), entries)
	}
	elements := slices.Clone(tfvalue.Elements(v))
	for i := range elements {
		elements[i] = markUnknown(elements[i], element(config, i), rest)
	}
	return tftypes.NewValue(v.Type(), elements)
}
