package rules

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A nested attribute under KeepWhenUnset looks the same in a plan whether it was never
// configured or has just been removed. So each apply records where one is configured.

// configuredKey holds a JSON array of addresses. Another format takes another key.
const configuredKey = "computed.configured.v1"

// address names a part of the value at n, whose own address is given, in a way that neither a
// respelling nor a new order changes. It holds no value.
func (c comparer) address(n *node, own string, slot tfvalue.Slot, part tftypes.Value) string {
	c = c.in(accepting)
	var identity string
	switch {
	case len(n.attributes) > 0:
		return own + "." + slot.Name
	case n.mapKey != nil:
		identity = c.textKey(n.mapKey, tftypes.NewValue(tftypes.String, slot.Name))
	case slot.Index < 0:
		identity = slot.Name
	case n.unordered || n.isSet() || len(n.keys) > 0:
		identity = c.key(n.element, part, n.element.unlabelled())
	default:
		return own + "." + strconv.Itoa(slot.Index)
	}
	hash := sha256.Sum256([]byte(identity))
	return fmt.Sprintf("%s.%x", own, hash[:12])
}

// markConfigured records an apply. One that has failed may have set a value, and may have removed none.
func (r resource) markConfigured(c comparer, call *hook.Call) {
	if !r.root.keeps {
		return
	}
	call.Private.Take(configuredKey)
	found := c.configured(r.root, "$", call.Config.Get())
	if call.Failed {
		found = append(found, recallPositions(call.PriorPrivate.Get(configuredKey))...)
	}
	if len(found) > 0 {
		slices.Sort(found)
		slices.Compact(found).store(&call.Private, configuredKey)
	}
}

func (c comparer) configured(n *node, address string, config tftypes.Value) (found positions) {
	if !n.keeps || config.IsNull() {
		return nil
	}
	if n.keepWhenUnset && n.Nested() {
		found = append(found, address)
	}
	for slot, part := range tfvalue.Parts(config) {
		found = append(found, c.configured(n.child(slot), c.address(n, address, slot, part), part)...)
	}
	return found
}

// removed reports whether the user has taken out of the configuration a nested attribute that
// was there at the last apply, and the framework alone would plan that.
func (p *plan) removed(at *place, s sides) bool {
	if !at.keepWhenUnset || !at.Nested() || !s.config.IsNull() {
		return false
	}
	if p.wasConfigured == nil {
		p.wasConfigured = map[string]bool{}
		for _, address := range recallPositions(p.call.PriorPrivate.Get(configuredKey)) {
			p.wasConfigured[address] = true
		}
	}
	return p.wasConfigured[s.address] && (at.holdsConfigured(s.prior) || at.overridesDefault(s.prior))
}

// overridesDefault reports whether v has another value than its Default somewhere.
func (n *node) overridesDefault(v tftypes.Value) bool {
	for slot, part := range tfvalue.Parts(v) {
		if n.child(slot).overridesDefault(part) {
			return true
		}
	}
	return n.fallback != nil && !tfvalue.Equal(*n.fallback, v)
}
