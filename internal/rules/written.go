package rules

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A one-way rule cannot tell "n" against a stored "projects/p/networks/n" from a real
// edit. It is one if the user wrote the stored value, and none if an import, an SDKv2
// release or an older schema put the API's spelling there. So each write records the
// attributes for which state now holds what the user wrote, until a drift. For any other
// attribute, a difference that the rule accepts forces no replacement.

// writtenKey holds a JSON array of attributes' positions. Another format takes another key.
const writtenKey = "semequal.written.v1"

// importedKey lists the attributes that an import left empty. State may hold it, and it says
// nothing that the lack of a written mark does not.
const importedKey = "semequal.imported.v1"

// positions names nodes in private state, as [schematree.Node.String] prints them.
type positions []string

func recallPositions(stored []byte) (p positions) {
	if json.Unmarshal(stored, &p) != nil {
		return nil
	}
	return p
}

func (p positions) has(n *node) bool { return slices.Contains(p, n.position) }

func (p positions) store(private *hook.Private, key string) {
	encoded, _ := json.Marshal(p) // Strings always encode.
	private.Set(key, encoded)
}

// sentAsConfigured returns a func that reports whether a write has sent a top-level
// attribute as it is configured. Under ignore_changes it sends what state held.
func (r resource) sentAsConfigured(c comparer, call *hook.Call) func(name string) bool {
	verdicts := map[string]bool{}
	return func(name string) bool {
		if _, judged := verdicts[name]; !judged {
			verdicts[name] = call.Prior.IsNull() || c.quietly().in(foreseeing).agree(placeOf(r.root.attribute(name)),
				tfvalue.Child(call.Config.Get(), name), tfvalue.Child(call.Planned.Get(), name))
		}
		return verdicts[name]
	}
}

// markWritten records a successful write.
func (r resource) markWritten(c comparer, call *hook.Call, sent func(name string) bool) {
	r.markConfigured(c, call)
	if len(r.root.lenient) == 0 {
		return
	}
	before, after := recallPositions(call.PriorPrivate.Get(writtenKey)), positions{}
	// The API spells a computed value that is not configured.
	var unconfigured mask
	for _, n := range r.root.lenient {
		if n.Touches(func(other *schematree.Node) bool { return other.Computed }) && unconfigured == nil {
			unconfigured = c.in(planning).openNodes(mask{}, r.root, call.Config.Get())
		}
		lineage := n.Lineage()
		// Under NotReturned alone the mark says only that what state lacks was not given.
		spelled := n.acceptsMore() || n.template != nil || (n.Computed && !n.Optional)
		byAPI := spelled && slices.ContainsFunc(unconfigured, func(open *node) bool { return slices.Contains(lineage, open.Node) })
		if !byAPI && (before.has(n) || sent(lineage[0].Name)) {
			after = append(after, n.position)
		}
	}
	after.store(&call.Private, writtenKey)
	call.Private.Take(importedKey)
}

// unmarkDrifted forgets the attributes in which a read has put a value of the API's into state.
func (r resource) unmarkDrifted(call *hook.Call) {
	before := recallPositions(call.Private.Get(writtenKey))
	after := positions{}
	for _, n := range r.root.lenient {
		if !before.has(n) || (n.notReturned && r.root.lacksMore(n, call.Prior.Get(), call.Result.Get())) {
			continue
		}
		held := r.root.spellingsAt(n, call.Prior.Get())
		known := len(held)
		if maps.Copy(held, r.root.spellingsAt(n, call.Result.Get())); len(held) == known {
			after = append(after, n.position)
		}
	}
	if len(after) < len(before) {
		after.store(&call.Private, writtenKey)
	}
}

// lacksMore reports whether a read has left a value at a node empty: in an element that has
// drifted so far that it may be another one.
func (n *node) lacksMore(at *node, prior, result tftypes.Value) bool {
	return n.count(result, at, isEmpty) > n.count(prior, at, isEmpty)
}

// spellingsAt returns the values that a whole object has at a node, which may be that of a map's keys.
func (n *node) spellingsAt(at *node, object tftypes.Value) map[string]bool {
	found := map[string]bool{}
	if above := n.tree[at.Parent]; above != nil && above.mapKey == at {
		for v := range above.Values(object) {
			for key := range tfvalue.Entries(v) {
				found[key] = true
			}
		}
		return found
	}
	for v := range at.Values(object) {
		if !v.IsNull() {
			found[tfvalue.Key(v)] = true
		}
	}
	return found
}
