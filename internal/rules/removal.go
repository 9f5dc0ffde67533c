package rules

import (
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// An attribute that is Optional and Computed looks the same in a plan whether it was never
// configured or has just been removed. So each apply records where one is configured.

// configuredKey holds a JSON array of addresses. Another format takes another key.
const configuredKey = "computed.configured.v1"

// address names a part of the value at n, whose own address is given, in a way that neither a
// respelling nor a new order changes. It holds no value.
func (n *node) address(own string, slot tfvalue.Slot, part tftypes.Value) string {
	switch {
	case len(n.attributes) > 0:
		return own + "." + slot.Name
	case n.mapKey != nil:
		return own + "." + shortHash(n.mapKey.key(tftypes.NewValue(tftypes.String, slot.Name)))
	case slot.Index < 0:
		return own + "." + shortHash(slot.Name)
	case n.unordered || n.isSet() || len(n.keys) > 0:
		return own + "." + shortHash(n.element.identity().of(part))
	}
	return own + "." + strconv.Itoa(slot.Index)
}

// storedAddress returns the address of have.
func (s *spot) storedAddress() string {
	if s.parent == nil {
		return "$"
	}
	return s.parent.address(s.parent.storedAddress(), s.from, s.have)
}

// markConfigured records an apply. One that has failed may have set a value, and may have removed none.
func (r resource) markConfigured(call *hook.Call) {
	if !r.schema.keeps {
		return
	}
	call.Private.Take(configuredKey)
	found := r.schema.configured("$", call.Config.Get())
	if call.Failed {
		found = append(found, recallPositions(call.PriorPrivate.Get(configuredKey))...)
	}
	if len(found) > 0 {
		slices.Sort(found)
		slices.Compact(found).store(&call.Private, configuredKey)
	}
}

// configured returns the addresses in a configuration at which a removal must later be noticed.
func (n *node) configured(address string, config tftypes.Value) (found positions) {
	if !n.keeps || config.IsNull() {
		return nil
	}
	if n.resets || (n.keepWhenUnset && n.Nested()) {
		found = append(found, address)
	}
	for slot, part := range tfvalue.Parts(config) {
		found = append(found, n.child(slot).configured(n.address(address, slot, part), part)...)
	}
	return found
}

// configuredMarks returns the addresses that the last apply has recorded.
func (r resource) configuredMarks(private hook.Private) map[string]bool {
	if !r.schema.keeps {
		return nil
	}
	marks := map[string]bool{}
	for _, address := range recallPositions(private.Get(configuredKey)) {
		marks[address] = true
	}
	return marks
}

// removed reports whether the user has taken out of the configuration a value that was there at
// the last apply. Without ResetOnRemoval, only a nested one counts, if the framework alone would plan that.
func (p *plan) removed(at place) bool {
	switch {
	case !at.keepWhenUnset || !at.config.IsNull() || len(p.wasConfigured) == 0:
		return false
	case at.resets:
		return !at.have.IsNull() && p.wasConfigured[at.storedAddress()]
	}
	return at.Nested() && p.wasConfigured[at.storedAddress()] &&
		(core.WasConfigured(at.Node, at.have) || at.somewhere(at.have, overridesDefault))
}

// withoutRemoved returns a proposed state in which some attributes lack the values to reset. The
// framework then sees an edit, and makes them unknown. Those attributes must be in the order of config.
func (p *plan) withoutRemoved(proposed, config tftypes.Value, names []string) tftypes.Value {
	if len(p.wasConfigured) == 0 {
		return proposed
	}
	reset, changed := p.rewritten(proposed, proposed, func(at place, v tftypes.Value) (tftypes.Value, bool) {
		return tfvalue.Null(at.Raw), at.resets && !v.IsNull() && slices.Contains(names, at.topName()) && p.removed(at)
	})
	if changed {
		reset, _ = p.schema.withEditedElements(proposed, reset, config)
	}
	return reset
}

// withEditedElements returns edited with the configured element in place of each one of a set that differs
// from proposed. Terraform proposes an edited element so, and only then does the framework make its parts unknown.
func (n *node) withEditedElements(proposed, edited, config tftypes.Value) (tftypes.Value, bool) {
	if !n.keeps || !tfvalue.Present(config) {
		return edited, false
	}
	return tfvalue.Rewrite(edited, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		before, configured := tfvalue.Part(proposed, slot), tfvalue.Part(config, slot)
		if n.isSet() {
			return configured, !tfvalue.Identical(before, part)
		}
		return n.child(slot).withEditedElements(before, part, configured)
	})
}

// overridesDefault reports whether v is another value than n's Default.
func overridesDefault(n *node, v tftypes.Value) bool {
	return n.fallback != nil && !tfvalue.Equal(*n.fallback, v)
}
