package siblings

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// The functions here take the zero tftypes.Value, which stands for a value that
// is not there, as they take null and unknown.

func present(v tftypes.Value) bool { return v.Type() != nil && v.IsKnown() && !v.IsNull() }

// as returns the Go form of v, which may share memory with it, or else zero.
func as[G any](v tftypes.Value) G {
	var g, zero G
	if !present(v) || v.As(&g) != nil {
		return zero
	}
	return g
}

func text(v tftypes.Value) string { return as[string](v) }

func members(v tftypes.Value) map[string]tftypes.Value { return as[map[string]tftypes.Value](v) }

func withMember(object tftypes.Value, name string, member tftypes.Value) tftypes.Value {
	all := maps.Clone(members(object))
	all[name] = member
	return tftypes.NewValue(object.Type(), all)
}

// elements returns a new slice of what a list, set or map holds.
func elements(v tftypes.Value) []tftypes.Value {
	return slices.AppendSeq(slices.Clone(as[[]tftypes.Value](v)), maps.Values(members(v)))
}

// texts returns the known strings of a string, or of a collection of them.
func texts(v tftypes.Value) []string {
	var all []string
	for _, e := range append(elements(v), v) {
		if present(e) && e.Type().Is(tftypes.String) {
			all = append(all, text(e))
		}
	}
	return all
}

// mapTexts rewrites the strings that texts returns. An empty result makes a
// lone string null, and takes an element out of its collection.
func mapTexts(v tftypes.Value, to func(string) string) tftypes.Value {
	if !present(v) {
		return v
	}
	switch v.Type().(type) {
	case tftypes.List, tftypes.Set:
		kept := []tftypes.Value{}
		for _, e := range as[[]tftypes.Value](v) {
			if mapped := mapTexts(e, to); mapped.IsNull() == e.IsNull() {
				kept = append(kept, mapped)
			}
		}
		return tftypes.NewValue(v.Type(), kept)
	case tftypes.Map:
		kept := map[string]tftypes.Value{}
		for key, e := range members(v) {
			if mapped := mapTexts(e, to); mapped.IsNull() == e.IsNull() {
				kept[key] = mapped
			}
		}
		return tftypes.NewValue(v.Type(), kept)
	}
	if s := to(text(v)); s != "" {
		return tftypes.NewValue(tftypes.String, s)
	}
	return tftypes.NewValue(tftypes.String, nil)
}

// at returns the part of v at p, and whether there is one.
func at(v tftypes.Value, p *tftypes.AttributePath) (tftypes.Value, bool) {
	if v.Type() == nil {
		return v, false
	}
	found, _, err := tftypes.WalkAttributePath(v, p)
	part, ok := found.(tftypes.Value)
	return part, ok && err == nil
}

// transform rewrites v from the leaves up. f must keep each value's type.
func transform(v tftypes.Value, f func(*tftypes.AttributePath, tftypes.Value) tftypes.Value) tftypes.Value {
	out, err := tftypes.Transform(v, func(p *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) { return f(p, v), nil })
	if err != nil {
		return v
	}
	return out
}

// withoutUnknowns makes v fit for state, which can hold no unknown.
func withoutUnknowns(v tftypes.Value) tftypes.Value {
	if v.IsFullyKnown() {
		return v
	}
	return transform(v, func(_ *tftypes.AttributePath, v tftypes.Value) tftypes.Value {
		if !v.IsKnown() {
			return tftypes.NewValue(v.Type(), nil)
		}
		return v
	})
}

// filled returns an object whose attributes are all nil or all tftypes.UnknownValue.
func filled(t tftypes.Object, with any) tftypes.Value {
	all := make(map[string]tftypes.Value, len(t.AttributeTypes))
	for name, attribute := range t.AttributeTypes {
		all[name] = tftypes.NewValue(attribute, with)
	}
	return tftypes.NewValue(t, all)
}
