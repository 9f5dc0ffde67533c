package rules

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A keyer makes text that values which agree have in common, provided that without holds every
// open and every inexact node. Keys only choose candidates; a comparison decides. Labels in
// private state are hashes of keys, so the format must not change.
type keyer struct {
	*node
	without mask
	// literal says that no rule counts, and defaults that a null stands for the attribute's Default.
	literal, defaults bool
	// unstored says that the keys only pair elements, and so need not be those of an earlier release.
	unstored bool
	// around is set for coarse keys, which must never be stored. It is the spot around the value.
	around *spot
}

// in returns the keyer for a part of v.
func (k keyer) in(v tftypes.Value, part *node) keyer {
	if k.around != nil && k.needsBelow.any(beside) {
		k.around = k.spotOf(v)
	}
	k.node = part
	return k
}

// spotOf returns a spot with v on both sides, from which a rule can read the attributes around.
func (k keyer) spotOf(v tftypes.Value) *spot {
	return &spot{node: k.node, sides: k.around.sides, parent: k.around, want: v, have: v}
}

// of returns the key of v. The first rule that has one gives it. Otherwise it is made of the keys of the
// parts, sorted where their order means nothing.
func (k keyer) of(v tftypes.Value) string {
	if k.without.has(k.node) {
		return ""
	}
	if k.defaults && k.fallback != nil && v.IsNull() {
		v = *k.fallback
	}
	if !k.literal && v.IsKnown() {
		for _, r := range k.rules {
			if key, found := r.key(k, v); found {
				return key
			}
		}
	}
	if !tfvalue.Present(v) {
		return tfvalue.Key(v)
	}
	switch v.Type().(type) {
	case tftypes.Object, tftypes.Map:
		return k.ofEntries(v)
	case tftypes.List, tftypes.Set, tftypes.Tuple:
		var parts []string
		inside := k.in(v, k.element)
		for _, element := range tfvalue.Elements(v) {
			parts = append(parts, inside.of(element))
		}
		if tfvalue.IsSet(v) || (k.unordered && !k.literal) {
			return tfvalue.JoinSorted(parts)
		}
		return tfvalue.Join(parts...)
	}
	return tfvalue.Key(v)
}

// ofEntries leaves out null attributes, so that a label outlives the addition of an attribute to the schema.
func (k keyer) ofEntries(v tftypes.Value) string {
	entries := tfvalue.Entries(v)
	parts := make([]string, 0, 2*len(entries))
	if len(k.attributes) > 0 {
		inside := k.in(v, nil)
		for _, attribute := range k.Attributes {
			inside.node = k.byName[attribute.Name]
			if key := inside.of(entries[attribute.Name]); key != "" && key != "-" {
				parts = append(parts, attribute.Name, key)
			}
		}
		return tfvalue.Join(parts...)
	}
	inside := k.in(v, k.element)
	for name, entry := range entries {
		if k.mapKey != nil && !k.literal {
			name = k.in(v, k.mapKey).of(tftypes.NewValue(tftypes.String, name))
		}
		parts = append(parts, tfvalue.Join(name, inside.of(entry)))
	}
	return tfvalue.JoinSorted(parts)
}

// key returns the exact key of a value at n.
func (n *node) key(v tftypes.Value) string { return keyer{node: n}.of(v) }
