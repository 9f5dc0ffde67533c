package rules

import (
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// carryDefaults lets the defaults learned for a map's entry follow it to a new
// key. A provider that plans the old entry's computed values there has moved the
// object, and may make no write from which they could be learned again.
func (c comparer) carryDefaults(at *place, prior, planned tftypes.Value) {
	if !at.learns {
		return
	}
	before, after := tfvalue.Entries(prior), tfvalue.Entries(planned)
	for name, entry := range after {
		if old, stays := before[name]; stays {
			c.carryDefaults(at.atEntry(name), old, entry)
		}
	}
	if !at.Raw.Is(tftypes.Map{}) {
		return
	}
	left := vacated(at.element, before, after)
	for identity, key := range vacated(at.element, after, before) {
		if old, moved := left[identity]; moved {
			from, to := at.atKey(old), at.atKey(key)
			c.visitDefaults(to, after[key], func(label string, v tftypes.Value) {
				learned := c.memory.known[from.label+strings.TrimPrefix(label, to.label)]
				c.memory.next[label] = lesson{Unset: v.IsNull(), Default: learned.Default}
			})
		}
	}
}

// vacated returns the keys that entries has and others lacks, by the values that
// the API gave each entry. It leaves out the entries that those do not tell apart.
func vacated(element *node, entries, others map[string]tftypes.Value) map[string]string {
	keys, count := map[string]string{}, map[string]int{}
	for key, entry := range entries {
		if _, stays := others[key]; !stays {
			identity := assigned(element, entry)
			keys[identity] = key
			count[identity]++
		}
	}
	for identity, n := range count {
		if n > 1 || identity == "" {
			delete(keys, identity)
		}
	}
	return keys
}

// assigned returns text for an object's attributes that only the API sets, or ""
// if it has none or one is unknown.
func assigned(object *node, v tftypes.Value) string {
	var parts []string
	for _, attribute := range object.attributes {
		value, ok := tfvalue.Entries(v)[attribute.Name]
		switch {
		case !ok || !attribute.Computed || attribute.Optional || value.IsNull():
		case !value.IsFullyKnown():
			return ""
		default:
			parts = append(parts, attribute.Name, tfvalue.Key(value))
		}
	}
	if parts == nil {
		return ""
	}
	return tfvalue.Join(parts...)
}
