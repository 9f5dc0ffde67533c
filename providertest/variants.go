package providertest

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A variant is the configuration with one attribute written in another way.
type variant struct {
	// node is the attribute or block, and name says how it differs.
	node *schematree.Node
	name string
	// value is that of the whole top-level attribute.
	value tftypes.Value
	// removes says that a value goes away. An Update may fail at that where a Create does not.
	removes bool
	how     route
}

// A route is how a variant reaches the API.
type route int

const (
	byCreate route = iota
	// byUpdate applies it to the object of the base, and byImport imports that object.
	byUpdate
	byImport
	// asWritten creates the resource with the Config's own expression for the node, and has no value.
	asWritten
)

func (v variant) String() string {
	if v.node == nil {
		return v.name
	}
	return v.node.String() + ": " + v.name
}

// variantsOf returns the variants of a configuration. Every attribute gets its first
// before any gets its second, so that a limit on runs leaves none out.
func variantsOf(root *schematree.Node, config tftypes.Value, skip []*schematree.Node) []variant {
	type identity struct {
		node *schematree.Node
		text string
	}
	var all []variant
	seen, turns, turn := map[identity]bool{}, map[*schematree.Node]int{}, map[identity]int{}
	add := func(v variant) {
		all, turn[identity{v.node, v.name}] = append(all, v), turns[v.node]
		turns[v.node]++
	}
	for _, top := range root.Attributes {
		base := tfvalue.Child(config, top.Name)
		vary(top, top, base, skip, func(v variant) {
			// Of a collection, one element stands for all.
			byName := identity{v.node, v.name}
			if _, done := turn[byName]; done || tfvalue.Equal(v.value, base) {
				return
			}
			if byValue := (identity{top, tfvalue.Key(v.value)}); !seen[byValue] {
				seen[byValue] = true
				if add(v); v.removes {
					v.name, v.how = v.name+" in an update", byUpdate
					add(v)
				}
			}
		})
	}
	slices.SortStableFunc(all, func(a, b variant) int {
		return cmp.Compare(turn[identity{a.node, a.name}], turn[identity{b.node, b.name}])
	})
	return all
}

// vary yields other values for v, which is at n. owner is the nearest attribute or block.
func vary(owner, n *schematree.Node, v tftypes.Value, skip []*schematree.Node, yield func(variant)) {
	if !configurable(n) || n.WriteOnly || slices.Contains(skip, n) {
		return
	}
	offer := func(name string, value tftypes.Value) { yield(variant{node: owner, name: name, value: value}) }
	if !v.IsNull() {
		varyValue(n, v, offer)
	}
	for _, slot := range tfvalue.Slots(v) {
		child, childOwner := n.Below(slot), owner
		if child == nil { // inside a dynamic value
			child = &schematree.Node{Kind: schematree.Inner}
		} else if child.Name != "" && child.Kind != schematree.Inner {
			childOwner = child
		}
		vary(childOwner, child, tfvalue.Part(v, slot), skip, func(inner variant) {
			inner.value = withPart(v, slot, inner.value)
			yield(inner)
		})
	}
	// What is skipped must not go away with its parent.
	if n == owner && !n.Holds(func(part *schematree.Node) bool { return slices.Contains(skip, part) }) {
		varyPresence(n, v, yield)
	}
}

// withPart returns v with another part in one slot.
func withPart(v tftypes.Value, slot tfvalue.Slot, part tftypes.Value) tftypes.Value {
	v, _ = tfvalue.Rewrite(v, func(at tfvalue.Slot, _ tftypes.Value) (tftypes.Value, bool) { return part, at == slot })
	return v
}

// varyValue offers other ways to write a value that is not null.
func varyValue(n *schematree.Node, v tftypes.Value, offer func(string, tftypes.Value)) {
	switch typ := v.Type(); {
	case typ.Is(tfvalue.StringType):
		for _, s := range spellings(tfvalue.String(v)) {
			offer(s.name, tftypes.NewValue(typ, s.text))
		}
	case typ.Is(tfvalue.NumberType):
		// Digits all the way down tell rounding to some decimals from the precision of a float.
		if number, _ := tfvalue.Number(v).Float64(); holdsFractions(n) {
			offer("more digits", tftypes.NewValue(typ, big.NewFloat(number+1.23456789012e-4*min(math.Abs(number), 1000))))
		}
		if holdsLargeIntegers(n) {
			offer("an integer above 2^53", tftypes.NewValue(typ, aboveFloat64))
		}
	case typ.Is(tftypes.List{}):
		reversed := slices.Clone(tfvalue.Elements(v))
		slices.Reverse(reversed)
		offer("reverse order", tftypes.NewValue(typ, reversed))
	case typ.Is(tftypes.Map{}):
		offerKeys := func(name string, respell func(string) string) {
			entries := map[string]tftypes.Value{}
			for key, entry := range tfvalue.Entries(v) {
				entries[respell(key)] = entry
			}
			if len(entries) == len(tfvalue.Entries(v)) {
				offer(name, tftypes.NewValue(typ, entries))
			}
		}
		offerKeys("keys in upper case", strings.ToUpper)
		offerKeys("keys in lower case", strings.ToLower)
	}
}

// varyPresence yields an attribute or block as unset, and as empty.
func varyPresence(n *schematree.Node, v tftypes.Value, yield func(variant)) {
	offer := func(name string, value tftypes.Value) {
		yield(variant{node: n, name: name, value: value, removes: !v.IsNull()})
	}
	switch {
	case n.Kind == schematree.Block && n.Element != nil:
		offer("left out", tftypes.NewValue(n.Raw, []tftypes.Value{}))
		return
	case n.Optional, n.Kind == schematree.Block:
		offer("left out", tfvalue.Null(n.Raw))
	}
	switch typ := n.Raw; {
	case typ.Is(tfvalue.StringType) && n.Optional:
		offer("empty", tftypes.NewValue(typ, ""))
	case typ.Is(tfvalue.BoolType):
		offer("false", tftypes.NewValue(typ, false))
	case typ.Is(tfvalue.NumberType) && n.Optional:
		offer("zero", tftypes.NewValue(typ, 0))
	case typ.Is(tftypes.List{}), typ.Is(tftypes.Set{}):
		offer("empty", tftypes.NewValue(typ, []tftypes.Value{}))
	case typ.Is(tftypes.Map{}):
		offer("empty", tftypes.NewValue(typ, map[string]tftypes.Value{}))
	case typ.Is(tftypes.Object{}) && n.Optional:
		offer("empty", hollow(n))
	}
}
