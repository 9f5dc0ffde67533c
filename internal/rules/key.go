package rules

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// key returns text that values which agree have in common, provided that without
// holds every open and every loose node. Keys only choose candidates; a
// comparison decides. Labels in private state are hashes of keys, so the format
// must not change.
func (c comparer) key(n *node, v tftypes.Value, without mask) string {
	switch v = c.effective(n, v); {
	case without.has(n):
		return ""
	case v.IsNull() && n.defaultValue != nil:
		v = *n.defaultValue
	case v.IsNull() && n.emptyIsNull:
		v = n.empty(n.Raw)
	}
	if !tfvalue.Present(v) {
		return tfvalue.Key(v)
	}
	switch typ := v.Type(); {
	case typ.Is(tftypes.Object{}), typ.Is(tftypes.Map{}):
		return c.entriesKey(n, tfvalue.Entries(v), without)
	case typ.Is(tftypes.List{}), typ.Is(tftypes.Set{}), typ.Is(tftypes.Tuple{}):
		var parts []string
		for _, element := range tfvalue.Elements(v) {
			parts = append(parts, c.key(n.element, element, without))
		}
		if typ.Is(tftypes.Set{}) || n.unordered {
			return tfvalue.JoinSorted(parts)
		}
		return tfvalue.Join(parts...)
	case n.template != nil:
		return "q" + lastSegment(tfvalue.String(v))
	case typ.Is(tfvalue.StringType) && n.text != nil:
		return c.textKey(n, v)
	case typ.Is(tfvalue.NumberType) && n.number != nil && n.number.key != nil:
		return "k" + n.number.key(tfvalue.Number(v))
	}
	return tfvalue.Key(v)
}

// entriesKey leaves out null attributes, so that a label outlives the addition
// of an attribute to the schema.
func (c comparer) entriesKey(n *node, entries map[string]tftypes.Value, without mask) string {
	parts := make([]string, 0, 2*len(entries))
	if len(n.attributes) > 0 {
		for _, attribute := range n.attributes {
			if key := c.key(attribute, entries[attribute.Name], without); key != "" && key != "-" {
				parts = append(parts, attribute.Name, key)
			}
		}
		return tfvalue.Join(parts...)
	}
	for name, entry := range entries {
		if n.mapKey != nil {
			name = c.textKey(n.mapKey, tftypes.NewValue(tftypes.String, name))
		}
		parts = append(parts, tfvalue.Join(name, c.key(n.element, entry, without)))
	}
	return tfvalue.JoinSorted(parts)
}

// textKey falls back to the text itself, which then equals only itself.
func (c comparer) textKey(n *node, v tftypes.Value) string {
	var key string
	var err error
	keyOf := n.text.Key
	if c.coarse && n.answerKey != nil {
		keyOf = n.answerKey
	}
	if !c.report.guard(placeOf(n), func() { key, err = keyOf(tfvalue.String(v)) }) || err != nil {
		return tfvalue.Key(v)
	}
	return "k" + key
}
