package fastset_test

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

type node = schematree.Node

func below(n *node, slot tfvalue.Slot) *node { return cmp.Or(n.Element, n.Attribute(slot.Name)) }

func isSet(v tftypes.Value) bool { return v.Type().Is(tftypes.Set{}) }

// each returns v with every part as change returns it, in a fixed order.
func each(n *node, v tftypes.Value, change func(*node, tfvalue.Slot, tftypes.Value) tftypes.Value) tftypes.Value {
	var slots []tfvalue.Slot
	for slot := range tfvalue.Parts(v) {
		slots = append(slots, slot)
	}
	slices.SortStableFunc(slots, func(a, b tfvalue.Slot) int { return cmp.Compare(a.Name, b.Name) })
	parts := map[tfvalue.Slot]tftypes.Value{}
	for _, slot := range slots {
		parts[slot] = change(below(n, slot), slot, tfvalue.Part(v, slot))
	}
	v, _ = tfvalue.Rewrite(v, func(slot tfvalue.Slot, _ tftypes.Value) (tftypes.Value, bool) { return parts[slot], true })
	return v
}

// A user writes and edits random configurations, from few values so that elements are alike.
type user struct {
	*rand.Rand
	// unknowns allows values that are not known yet, and careless leaves out some that are required.
	unknowns, careless bool
}

func (u user) write(n *node) tftypes.Value {
	collection := n.Element != nil
	switch {
	case n.Computed && !n.Optional, n.Optional && u.IntN(3) == 0,
		n.Kind == schematree.Block && !collection && u.IntN(3) == 0, u.careless && n.Name != "" && u.IntN(3) == 0:
		return tfvalue.Null(n.Raw)
	case u.unknowns && n.Name != "" && n.Kind != schematree.Block && u.IntN(10) == 0:
		return tfvalue.Unknown(n.Raw)
	case n.Raw.Is(tftypes.String):
		return tftypes.NewValue(n.Raw, string(rune('a'+u.IntN(3))))
	case n.Raw.Is(tftypes.Number):
		return tftypes.NewValue(n.Raw, u.IntN(3))
	case n.Raw.Is(tftypes.Map{}):
		return tftypes.NewValue(n.Raw, map[string]tftypes.Value{fmt.Sprint("k", u.IntN(2)): u.write(n.Element)})
	case collection:
		var elements []tftypes.Value
		for range u.IntN(5 - len(n.Lineage())/2) {
			elements = append(elements, u.write(n.Element))
		}
		return collect(n, elements)
	}
	entries := map[string]tftypes.Value{}
	for _, child := range n.Attributes {
		entries[child.Name] = u.write(child)
	}
	return tftypes.NewValue(n.Raw, entries)
}

// collect makes a list, or a set without the duplicates.
func collect(n *node, elements []tftypes.Value) tftypes.Value {
	kept := []tftypes.Value{}
	for _, element := range elements {
		if !n.Raw.Is(tftypes.Set{}) || tfvalue.Distinct(append(kept, element)) {
			kept = append(kept, element)
		}
	}
	return tftypes.NewValue(n.Raw, kept)
}

func (u user) revise(n *node, v tftypes.Value) tftypes.Value {
	if !v.IsKnown() || (n.Parent != nil && u.IntN(25) == 0) {
		return u.write(n)
	}
	if u.unknowns && n.Name != "" && n.Kind != schematree.Block && !v.IsNull() && u.IntN(12) == 0 {
		return tfvalue.Unknown(n.Raw)
	}
	v = each(n, v, func(n *node, _ tfvalue.Slot, part tftypes.Value) tftypes.Value { return u.revise(n, part) })
	if elements := tfvalue.Elements(v); len(elements) > 0 {
		if u.IntN(6) == 0 {
			elements = append(elements[u.IntN(2):], u.write(n.Element))
		}
		return collect(n, elements)
	}
	return v
}

// A suggestion is a configuration and Terraform's proposed state for it, with their elements in step.
type suggestion struct{ config, proposed tftypes.Value }

// suggest carries computed values over from state. An element of a set takes them from the
// first stored one that it could have become.
func suggest(n *node, config, prior tftypes.Value) tftypes.Value {
	if n.Computed && config.IsNull() {
		return prior
	}
	spare := slices.Clone(tfvalue.Elements(prior))
	return each(n, config, func(n *node, slot tfvalue.Slot, part tftypes.Value) tftypes.Value {
		if !isSet(config) {
			return suggest(n, part, tfvalue.Part(prior, slot))
		}
		i := slices.IndexFunc(spare, func(old tftypes.Value) bool { return tfvalue.Equal(suggest(n, part, old), old) })
		if i >= 0 {
			part = suggest(n, part, spare[i])
			spare = slices.Delete(spare, i, i+1)
		}
		return part
	})
}

// ambiguous reports whether an element of a set could have come from another's configuration.
func ambiguous(n *node, s suggestion) bool {
	for slot, config := range tfvalue.Parts(s.config) {
		if ambiguous(below(n, slot), suggestion{config, tfvalue.Part(s.proposed, slot)}) {
			return true
		}
		for other, proposed := range tfvalue.Parts(s.proposed) {
			if isSet(s.config) && other != slot &&
				tfvalue.Key(suggest(n.Element, config, proposed)) == tfvalue.Key(proposed) {
				return true
			}
		}
	}
	return false
}

// writtenOut returns the suggestion as if the user had written out every default inside a set.
func (s suggestion) writtenOut(ctx context.Context, n *node, inSet bool) suggestion {
	if fallback := n.Default(); fallback != nil && inSet && s.config.IsNull() {
		v, _ := fallback(ctx).ToTerraformValue(ctx)
		return suggestion{v, v}
	}
	part := func(n *node, slot tfvalue.Slot) suggestion {
		whole := suggestion{tfvalue.Part(s.config, slot), tfvalue.Part(s.proposed, slot)}
		spelled := whole.writtenOut(ctx, n, inSet || isSet(s.proposed))
		if isSet(s.config) && !whole.config.IsNull() && tfvalue.Key(spelled.proposed) != tfvalue.Key(whole.proposed) {
			spelled.proposed = spelled.config // No stored element would have fitted that.
		}
		return spelled
	}
	return suggestion{
		each(n, s.config, func(n *node, slot tfvalue.Slot, _ tftypes.Value) tftypes.Value { return part(n, slot).config }),
		each(n, s.proposed, func(n *node, at tfvalue.Slot, _ tftypes.Value) tftypes.Value { return part(n, at).proposed }),
	}
}

// ordered sorts the sets of v by a hash of the elements of like, as Terraform sorts by their own.
func ordered(n *node, v, like tftypes.Value) tftypes.Value {
	v = each(n, v, func(n *node, slot tfvalue.Slot, part tftypes.Value) tftypes.Value {
		return ordered(n, part, tfvalue.Part(like, slot))
	})
	if !isSet(v) || len(tfvalue.Elements(v)) == 0 {
		return v
	}
	hash := func(i int) uint32 { return crc32.ChecksumIEEE([]byte(tfvalue.Key(tfvalue.Part(like, tfvalue.Nth(i))))) }
	order := matching.InOrder(len(tfvalue.Elements(v)))
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(hash(i), hash(j)) })
	return each(n, v, func(_ *node, slot tfvalue.Slot, _ tftypes.Value) tftypes.Value {
		return tfvalue.Elements(v)[order[slot.Index]]
	})
}

// hasDuplicates reports whether a set in v holds an element twice, be that known or not.
func hasDuplicates(v tftypes.Value) bool {
	seen := map[string]bool{}
	for _, part := range tfvalue.Parts(v) {
		if hasDuplicates(part) || (isSet(v) && seen[tfvalue.Key(part)]) {
			return true
		}
		seen[tfvalue.Key(part)] = true
	}
	return false
}

// An api fills in what is unknown, each time with a new value.
type api struct{ serial int }

func (a *api) fill(n *node, v tftypes.Value) tftypes.Value {
	switch a.serial++; {
	case v.IsKnown():
		return each(n, v, func(n *node, _ tfvalue.Slot, part tftypes.Value) tftypes.Value { return a.fill(n, part) })
	case n.Raw.Is(tftypes.String):
		return tftypes.NewValue(n.Raw, fmt.Sprint(a.serial))
	case n.Raw.Is(tftypes.Number):
		return tftypes.NewValue(n.Raw, 10+a.serial)
	case n.Raw.Is(tftypes.Map{}):
		return tftypes.NewValue(n.Raw, map[string]tftypes.Value{})
	case n.Element != nil:
		return collect(n, []tftypes.Value{a.fill(n.Element, tfvalue.Unknown(n.Element.Raw))})
	}
	entries := map[string]tftypes.Value{}
	for _, child := range n.Attributes {
		entries[child.Name] = a.fill(child, tfvalue.Unknown(child.Raw))
	}
	return tftypes.NewValue(n.Raw, entries)
}

// shouted returns v as the API gives it: in capitals where case does not count, and with sets reversed.
func shouted(n *node, v tftypes.Value) tftypes.Value {
	if tfvalue.Present(v) && n.Type.Equal(folded) {
		return tftypes.NewValue(n.Raw, strings.ToUpper(tfvalue.String(v)))
	}
	return each(n, v, func(n *node, slot tfvalue.Slot, part tftypes.Value) tftypes.Value {
		if elements := tfvalue.Elements(v); isSet(v) {
			part = elements[len(elements)-1-slot.Index]
		}
		return shouted(n, part)
	})
}
