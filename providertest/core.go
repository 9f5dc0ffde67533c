package providertest

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// This file and proposed.go hold what a table must know of how Terraform plans.

// refused returns a place at which Terraform would call a plan invalid, or nil. An attribute
// must be planned as it is configured, or as it is stored if neither of those is null.
func refused(n *schematree.Node, prior, config, planned tftypes.Value) *schematree.Node {
	isAttribute := n.Kind == schematree.Attribute || n.Kind == schematree.NestedAttribute
	switch {
	case n.WriteOnly, n.Computed && config.IsNull(), tfvalue.Equal(config, planned):
		return nil
	case isAttribute && !config.IsNull() && !prior.IsNull() && tfvalue.Equal(prior, planned):
		return nil
	case !n.Nested() || config.IsNull() || !tfvalue.Present(planned):
		return n
	case n.Raw.Is(tftypes.Set{}): // Terraform cannot tell which element is which.
		return nil
	case !slices.Equal(slots(config), slots(planned)):
		return n
	}
	for _, slot := range slots(planned) {
		at := func(v tftypes.Value) tftypes.Value { return tfvalue.Part(v, slot) }
		if found := refused(below(n, slot), at(prior), at(config), at(planned)); found != nil {
			return found
		}
	}
	return nil
}

// sorted returns v as Terraform sends it: each set is in Terraform's order, and has no element
// twice. The order counts, since the framework gives a plan modifier the stored element at the same index.
func sorted(v tftypes.Value) tftypes.Value {
	v, _ = tfvalue.Rewrite(v, func(_ tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		return sorted(part), true
	})
	if !tfvalue.Present(v) || !v.Type().Is(tftypes.Set{}) {
		return v
	}
	elements := slices.Clone(tfvalue.Elements(v))
	slices.SortStableFunc(elements, compareElements)
	return tftypes.NewValue(v.Type(), slices.CompactFunc(elements, tfvalue.Equal))
}

func compareElements(a, b tftypes.Value) int {
	switch both := tfvalue.Present(a) && tfvalue.Present(b); {
	case both && a.Type().Is(tfvalue.StringType):
		return cmp.Compare(tfvalue.String(a), tfvalue.String(b))
	case both && a.Type().Is(tfvalue.NumberType):
		return tfvalue.Number(a).Cmp(tfvalue.Number(b))
	}
	return cmp.Compare(sortKey(a), sortKey(b))
}

// sortKey returns the text by which Terraform orders the elements that are no strings or numbers.
func sortKey(v tftypes.Value) string {
	switch typ := v.Type(); {
	case !v.IsKnown():
		return "?"
	case v.IsNull():
		return "~"
	case typ.Is(tfvalue.StringType):
		return strconv.Quote(tfvalue.String(v))
	case typ.Is(tfvalue.NumberType):
		return tfvalue.Number(v).String()
	case typ.Is(tfvalue.BoolType):
		return strconv.FormatBool(tfvalue.Bool(v))
	}
	var parts strings.Builder
	for _, name := range slices.Sorted(maps.Keys(tfvalue.Entries(v))) {
		if v.Type().Is(tftypes.Map{}) {
			parts.WriteString(strconv.Quote(name) + ":")
		}
		parts.WriteString(sortKey(tfvalue.Child(v, name)) + ";")
	}
	for _, element := range tfvalue.Elements(v) {
		parts.WriteString(sortKey(element) + ";")
	}
	return "[" + parts.String() + "]"
}
