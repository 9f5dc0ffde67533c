package rules

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// mergeParts merges an object or a collection part by part. got is present;
// wrote may be null or unknown.
func (c comparer) mergeParts(at *place, wrote, got tftypes.Value) outcome {
	at.wrote, at.got = wrote, got
	switch got.Type().(type) {
	case tftypes.Object, tftypes.Map:
		if len(at.attributes) > 0 {
			return c.mergeObject(at, wrote, got)
		}
		return c.mergeMap(at, wrote, got)
	case tftypes.Set:
		return c.mergeUnordered(at, wrote, got)
	case tftypes.List, tftypes.Tuple:
		if at.unordered {
			return c.mergeUnordered(at, wrote, got)
		}
		if c.mode == aligning && !c.trial {
			return c.alignList(at, wrote, got)
		}
		return c.mergeList(at, wrote, got)
	}
	return disagreed(got)
}

// built completes an outcome whose parts have been absorbed.
func built[P []tftypes.Value | map[string]tftypes.Value](result outcome, parts P) outcome {
	if result.changed {
		result.value = tftypes.NewValue(result.value.Type(), parts)
	}
	return result
}

// mergeSlots merges each part of got with the part that own gives for its place.
func (c comparer) mergeSlots(at *place, got tftypes.Value, own func(*place) tftypes.Value) outcome {
	result := agreed(got)
	result.value, _ = tfvalue.Rewrite(got, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		// A trial is over at the first difference, and nobody asks whether a whole resource agrees.
		if (c.trial && !result.agrees) || (at.Parent == nil && !at.child(slot).active) {
			return part, false
		}
		below := at.part(slot)
		merged := c.merge(below, own(below), part)
		return result.absorb(merged), merged.changed
	})
	return result
}

func (c comparer) mergeObject(at *place, wrote, got tftypes.Value) outcome {
	at.wrote, at.got, at.enclosing = wrote, got, nil
	parts, imported := tfvalue.Entries(wrote), c.phase == AfterImport && at.Parent == nil
	return c.mergeSlots(at, got, func(below *place) tftypes.Value {
		own, written := parts[below.Name]
		if !written {
			own = absent(below.node, wrote)
		}
		if own.IsNull() && c.mode == accepting && (!written || imported) {
			return below.unset()
		}
		return own
	})
}

func (c comparer) mergeList(at *place, wrote, got tftypes.Value) outcome {
	own := tfvalue.Elements(wrote)
	partners, strangers := c.listPartners(at, own, tfvalue.Elements(got))
	result := agreed(got)
	result.value, _ = tfvalue.Rewrite(got, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		if c.trial && !result.agrees {
			return part, false
		}
		partner := absent(at.element, wrote)
		if i := partners[slot.Index]; i != matching.None && i < len(own) {
			partner = own[i]
		}
		merged := c.forStranger(strangers[slot.Index]).merge(at.part(slot), partner, part)
		return result.absorb(merged), merged.changed
	})
	result.agrees = result.agrees && len(own) == size(got) && slices.IsSorted(partners)
	return result
}

// listPartners returns the index in own that goes with each of theirs. That is its own, unless
// a drift has moved elements that hold values which only state knows. strangers has those that
// merely share an index, and get no such value.
func (c comparer) listPartners(at *place, own, theirs []tftypes.Value) (partners []int, strangers map[int]bool) {
	if !at.remembers || c.phase != AfterRead || c.mode != accepting || c.trial {
		return matching.InOrder(len(theirs)), nil
	}
	pairs := c.pair(at, at.element, own, theirs)
	strangers = map[int]bool{}
	for j, i := range pairs.LeftOf {
		if i == matching.None && j < len(own) && pairs.RightOf[j] == matching.None {
			pairs.LeftOf[j], strangers[j] = j, true
		} else if i != matching.None {
			strangers[j] = c.mayBeAnother(at, own[i], theirs[j])
		}
	}
	return pairs.LeftOf, strangers
}

// mayBeAnother reports whether a read has paired two elements without keys that differ in something
// which can be configured. Pairing overlooks what is also Computed, and that may be the name.
func (c comparer) mayBeAnother(at *place, wrote, got tftypes.Value) bool {
	chosen := func(n *node) bool { return n.Computed && n.Optional && !n.unsteady() }
	keyless := len(at.keys) == 0 && !at.identified
	if !keyless || !at.remembers || c.phase != AfterRead || !slices.ContainsFunc(at.element.incidental, chosen) {
		return false
	}
	c.ignore = at.element.find(func(n *node) bool { return (n.Computed && !n.Optional) || n.unsteady() })
	return !c.agree(at.atElement(0, nil), wrote, got)
}

// mergeUnordered emits the elements that the user wrote, in the user's order,
// and then the others.
func (c comparer) mergeUnordered(at *place, wrote, got tftypes.Value) outcome {
	own, theirs := tfvalue.Elements(wrote), tfvalue.Elements(got)
	switch {
	case c.trial && len(own) != len(theirs):
		return disagreed(got)
	case tfvalue.Identical(wrote, got) && wrote.IsFullyKnown(), c.mode != aligning && tfvalue.Equal(wrote, got):
		return agreed(got)
	}
	pairs := c.pair(at, at.element, own, theirs)
	if c.trial {
		return outcome{value: got, agrees: pairs.allAgree()}
	}
	if c.mode == aligning {
		return c.alignUnordered(at, got, pairs)
	}
	order := slices.Concat(slices.DeleteFunc(slices.Clone(pairs.RightOf), isNone), pairs.FreeRights())
	labels := c.labels(at.node, own)
	result := outcome{value: got, agrees: len(own) == len(theirs) && len(pairs.FreeLefts()) == 0}
	elements := make([]tftypes.Value, len(order))
	for position, j := range order {
		if i := pairs.LeftOf[j]; i != matching.None {
			stranger := c.mayBeAnother(at, own[i], theirs[j])
			elements[position] = result.absorb(c.forStranger(stranger).merge(at.atElement(i, labels), own[i], theirs[j]))
		} else {
			added := c.merge(at.atElement(position, nil), absent(at.element, wrote), theirs[j])
			elements[position] = result.absorb(added)
		}
	}
	isSet := got.Type().Is(tftypes.Set{})
	if !slices.IsSorted(order) && !isSet {
		c.note(at, "Unordered")
		result.changed = true
	}
	if isSet && result.changed && !tfvalue.Distinct(elements) {
		return disagreed(got) // Terraform would collapse two elements, and hide one.
	}
	return built(result, elements)
}

func isNone(index int) bool { return index == matching.None }

func (c comparer) mergeMap(at *place, wrote, got tftypes.Value) outcome {
	own, theirs := tfvalue.Entries(wrote), tfvalue.Entries(got)
	spellings := c.keySpellings(at, own, theirs)
	result, entries, found := agreed(got), make(map[string]tftypes.Value, len(theirs)), 0
	for key, entry := range theirs {
		spelling, respelled := spellings[key]
		doubtful := respelled && c.mode == aligning && !at.mapKey.text.Equal(spelling, key)
		if respelled && (!doubtful || c.excuses()) {
			c.note(at, "KeysBy("+at.mapKey.text.String()+")")
			if doubtful {
				c.doubt(at, maybeTheAPIs)
			}
			key, result.changed = spelling, true
		}
		ownEntry, written := own[key]
		switch {
		case written:
			found++
		case at.serverKeys != nil && c.oneWay(at.node) && wrote.IsKnown() && c.phase != AfterImport &&
			at.serverKeys.MatchString(key):
			c.note(at, "ServerAddsKeys")
			c.doubt(at, maybeTheAPIs)
			result.changed = true
			continue
		case c.mode == aligning:
			entries[key], result.agrees = entry, false
			continue
		default:
			ownEntry, result.agrees = absent(at.element, wrote), false
		}
		entries[key] = result.absorb(c.merge(at.part(tfvalue.Named(key)), ownEntry, entry))
	}
	result.agrees = result.agrees && found == len(own)
	return built(result, entries)
}

// keySpellings maps each of their keys that is spelled otherwise to the user's.
func (c comparer) keySpellings(at *place, own, theirs map[string]tftypes.Value) map[string]string {
	if at.mapKey == nil {
		return nil
	}
	ownKeys, theirKeys := keyValues(own), keyValues(theirs)
	spellings := map[string]string{}
	for i, j := range c.pair(at, at.mapKey, ownKeys, theirKeys).RightOf {
		if j != matching.None && !tfvalue.Equal(ownKeys[i], theirKeys[j]) {
			spellings[tfvalue.String(theirKeys[j])] = tfvalue.String(ownKeys[i])
		}
	}
	return spellings
}

func keyValues(entries map[string]tftypes.Value) []tftypes.Value {
	keys := make([]tftypes.Value, 0, len(entries))
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		keys = append(keys, tftypes.NewValue(tftypes.String, key))
	}
	return keys
}
