package core

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Sorted returns v as Terraform sends it: each set is in Terraform's order, and has no element
// twice. The order counts, since the framework gives a plan modifier the stored element at the same index.
func Sorted(v tftypes.Value) tftypes.Value {
	v, _ = tfvalue.Rewrite(v, func(_ tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		return Sorted(part), true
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
