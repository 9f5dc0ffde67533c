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
	switch got.Type().(type) {
	case tftypes.Object, tftypes.Map:
		if len(at.attributes) > 0 {
			return c.mergeObject(at, wrote, got)
		}
		return c.mergeMap(at, wrote, got)
	case tftypes.Set:
		return c.mergeUnordered(at, wrote, got)
	case tftypes.List, tftypes.Tuple:
		if c.unordered(at.node) {
			return c.mergeUnordered(at, wrote, got)
		}
		return c.mergeList(at, wrote, got)
	}
	return disagreed(got)
}

// unordered reports whether the order of n's list means nothing to c.
func (c comparer) unordered(n *node) bool { return n.unordered && (n.ignoreReorder || !c.planning) }

// respellsKeys reports whether n's map keys are compared by rule.
func (c comparer) respellsKeys(n *node) bool {
	return n.mapKey != nil && (n.ignoreKeySpelling || !c.planning)
}

// built completes an outcome whose parts have been absorbed.
func built[P []tftypes.Value | map[string]tftypes.Value](result outcome, parts P) outcome {
	if result.changed {
		result.value = tftypes.NewValue(result.value.Type(), parts)
	}
	return result
}

func (c comparer) mergeObject(at *place, wrote, got tftypes.Value) outcome {
	at.wrote, at.got, at.enclosing = wrote, got, nil
	result, wroteParts, gotParts := agreed(got), tfvalue.Entries(wrote), tfvalue.Entries(got)
	parts := gotParts
	for _, attribute := range at.attributes {
		if at.Parent == nil && !attribute.active {
			continue // Nobody asks whether a whole resource agrees.
		}
		own, written := wroteParts[attribute.Name]
		if !written {
			own = absent(attribute, wrote)
		}
		if own.IsNull() && !c.symmetric && (!written || c.phase == AfterImport && at.Parent == nil) {
			own = attribute.unset()
		}
		part := c.merge(at.atName(attribute), own, gotParts[attribute.Name])
		if part.changed && !result.changed {
			parts = maps.Clone(gotParts)
		}
		if value := result.absorb(part); part.changed {
			parts[attribute.Name] = value
		}
	}
	return built(result, parts)
}

func (c comparer) mergeList(at *place, wrote, got tftypes.Value) outcome {
	own, elements := tfvalue.Elements(wrote), slices.Clone(tfvalue.Elements(got))
	result := outcome{value: got, agrees: len(own) == len(elements)}
	for i, element := range elements {
		if i < len(own) {
			elements[i] = result.absorb(c.merge(at.atIndex(i), own[i], element))
		} else {
			elements[i] = result.absorb(c.merge(at.atIndex(i), absent(at.element, wrote), element))
		}
	}
	return built(result, elements)
}

// mergeUnordered emits the elements that the user wrote, in the user's order,
// and then the others.
func (c comparer) mergeUnordered(at *place, wrote, got tftypes.Value) outcome {
	if tfvalue.Equal(wrote, got) {
		return agreed(got)
	}
	own, theirs := tfvalue.Elements(wrote), tfvalue.Elements(got)
	pairs, labels := c.pair(at, at.element, own, theirs), c.labels(at.node, own)
	result := outcome{value: got, agrees: len(own) == len(theirs)}
	elements, isSet, moved := make([]tftypes.Value, 0, len(theirs)), got.Type().Is(tftypes.Set{}), false
	for i, j := range pairs.RightOf {
		if j == matching.None {
			result.agrees = false
			continue
		}
		moved = moved || j != len(elements) && !isSet
		elements = append(elements, result.absorb(c.merge(at.atElement(i, labels), own[i], theirs[j])))
	}
	for _, j := range pairs.FreeRights() {
		elements = append(elements, result.absorb(c.merge(at.atElement(len(elements), nil), absent(at.element, wrote), theirs[j])))
	}
	if moved {
		c.note(at, "Unordered")
		result.changed = true
	}
	if isSet && result.changed && !tfvalue.Distinct(elements) {
		return disagreed(got) // Terraform would collapse two elements, and hide one.
	}
	return built(result, elements)
}

func (c comparer) mergeMap(at *place, wrote, got tftypes.Value) outcome {
	own, theirs := tfvalue.Entries(wrote), tfvalue.Entries(got)
	spellings := c.keySpellings(at, own, theirs)
	result, entries, found := agreed(got), make(map[string]tftypes.Value, len(theirs)), 0
	for key, entry := range theirs {
		if spelling, respelled := spellings[key]; respelled {
			c.note(at, "KeysBy("+at.mapKey.text.String()+")")
			key, result.changed = spelling, true
		}
		ownEntry, written := own[key]
		switch {
		case written:
			found++
		case at.serverKeys != nil && !c.symmetric && wrote.IsKnown() && at.serverKeys.MatchString(key):
			c.note(at, "ServerAddsKeys")
			result.changed = true
			continue
		default:
			ownEntry, result.agrees = absent(at.element, wrote), false
		}
		entries[key] = result.absorb(c.merge(at.atKey(key), ownEntry, entry))
	}
	result.agrees = result.agrees && found == len(own)
	return built(result, entries)
}

// keySpellings maps each of their keys that is spelled otherwise to the user's.
func (c comparer) keySpellings(at *place, own, theirs map[string]tftypes.Value) map[string]string {
	if !c.respellsKeys(at.node) {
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
