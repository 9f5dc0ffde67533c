package providertest

import (
	"cmp"
	"maps"
	"math/big"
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
	case n.Raw.Is(tftypes.Set{}) && setFits(n, config, planned):
		return nil
	case n.Raw.Is(tftypes.Set{}):
		return n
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

// setFits is all that Terraform asks of a planned set, since it cannot tell which element is which.
// No block may be unknown as a whole. An attribute must be able to end up with as many elements as
// are configured: those that hold an unknown may yet turn out equal to others.
func setFits(n *schematree.Node, config, planned tftypes.Value) bool {
	elements, want := tfvalue.Elements(sorted(planned)), len(tfvalue.Elements(config))
	switch {
	case n.Kind == schematree.Block:
		return !slices.ContainsFunc(elements, func(v tftypes.Value) bool { return !v.IsKnown() })
	case planned.IsFullyKnown():
		return len(elements) == want
	}
	return want > 0 && len(elements) >= want
}

// leadsNowhere reports whether Terraform would refuse a path that asks for a replacement,
// since neither the state nor the plan has anything there.
func leadsNowhere(prior, planned tftypes.Value, p *tftypes.AttributePath) bool {
	reaches := func(v tftypes.Value) bool {
		for _, step := range tfvalue.UpToSet(p).Steps() {
			if !v.IsKnown() {
				return true
			}
			var found bool
			if v, found = tfvalue.At(v, tftypes.NewAttributePathWithSteps([]tftypes.AttributePathStep{step})); !found {
				return false
			}
		}
		return true
	}
	return !reaches(prior) && !reaches(planned)
}

// withNumbers returns v with each number as convert makes it.
func withNumbers(v tftypes.Value, convert func(*big.Float) *big.Float) tftypes.Value {
	if tfvalue.Present(v) && v.Type().Is(tfvalue.NumberType) {
		return tftypes.NewValue(tfvalue.NumberType, convert(tfvalue.Number(v)))
	}
	v, _ = tfvalue.Rewrite(v, func(_ tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		return withNumbers(part, convert), true
	})
	return v
}

// parsed returns a number as Terraform reads it from a configuration or a state file.
func parsed(text string) *big.Float {
	number, _, _ := big.ParseFloat(text, 10, 512, big.ToNearestEven)
	return number
}

// saved returns a number as it comes back from a state file, which holds its shortest decimal.
func saved(n *big.Float) *big.Float { return parsed(n.Text('f', -1)) }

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
