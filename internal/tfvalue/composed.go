package tfvalue

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"golang.org/x/text/unicode/norm"
)

// Composed returns v with its strings and map keys in Unicode normalization form C,
// which Terraform gives to all text, and reports whether that changed any.
func Composed(v tftypes.Value) (tftypes.Value, bool) {
	if text := String(v); !norm.NFC.IsNormalString(text) {
		return tftypes.NewValue(v.Type(), norm.NFC.String(text)), true
	}
	v, changed := Rewrite(v, func(_ Slot, part tftypes.Value) (tftypes.Value, bool) { return Composed(part) })
	if _, isMap := v.Type().(tftypes.Map); !isMap {
		return v, changed
	}
	entries, renamed := map[string]tftypes.Value{}, false
	for key, entry := range Entries(v) {
		composed := norm.NFC.String(key)
		entries[composed], renamed = entry, renamed || composed != key
	}
	// Of two keys that become one, Terraform picks the entry, so such a map stays as it is.
	if !renamed || len(entries) < len(Entries(v)) {
		return v, changed
	}
	return tftypes.NewValue(v.Type(), entries), true
}
