package rules

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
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

func (p positions) has(n *node) bool { return n.position != "" && slices.Contains(p, n.position) }

func (p positions) store(private *hook.Private, key string) {
	encoded, _ := json.Marshal(p) // Strings always encode.
	private.Set(key, encoded)
}

// markWritten records a successful write.
func (a application) markWritten() {
	nodes, call := a.schema.needing(unwritten), a.call
	if len(nodes) == 0 {
		return
	}
	unconfigured := a.as(configAndResult, 0).openNodes(nil, a.schema, call.Config.Get(), false)
	after := positions{}
	for _, n := range nodes {
		// The API spells a computed value that is not configured. Under NotReturned alone, the mark
		// says only that what state lacks was not given.
		spelled := n.needs.any(oneWay|added) || n.onlyComputed()
		byAPI := spelled && (unconfigured.has(n) || n.within(unconfigured.has))
		if !byAPI && (a.written.has(n) || a.sent(n.topName())) {
			after = append(after, n.position)
		}
	}
	slices.Sort(after)
	after.store(&call.Private, writtenKey)
	call.Private.Take(importedKey)
}

// unmarkDrifted forgets the attributes in which a read has put a value of the API's into state, or
// has left one under NotReturned empty: in an element that has drifted so far that it may be another.
func (r resource) unmarkDrifted(call *hook.Call) {
	before, prior, result := recallPositions(call.Private.Get(writtenKey)), call.Prior.Get(), call.Result.Get()
	after := positions{}
	for _, n := range r.schema.needing(unwritten) {
		if !before.has(n) || (n.needs.any(unread) && r.hasBlanked(n, prior, result)) {
			continue
		}
		held := n.spellings(prior)
		known := len(held)
		maps.Copy(held, n.spellings(result))
		if len(held) == known || n.gainsNothing(r.schema, prior, result) {
			after = append(after, n.position)
		}
	}
	if len(after) < len(before) {
		slices.Sort(after)
		after.store(&call.Private, writtenKey)
	}
}

// gainsNothing reports whether n is marked only for OnlyConfigured, and a read has given it no value
// where it had none. That a configured value has drifted does not make it the API's own.
func (n *node) gainsNothing(root *node, prior, result tftypes.Value) bool {
	forOthers := slices.ContainsFunc(n.rules, func(r rule) bool {
		_, isOnlyConfigured := r.(onlyConfigured)
		return !isOnlyConfigured && r.excuses().any(unwritten)
	})
	return !forOthers && root.count(result, n, isGiven) <= root.count(prior, n, isGiven)
}

// hasBlanked reports whether a read has added an empty value at n that may stand for a given one. Where the
// user has left some out and none is lost, it has only found a stranger, and to give one is still an edit.
func (r resource) hasBlanked(n *node, prior, result tftypes.Value) bool {
	isFilled := func(v tftypes.Value) bool { return !isEmpty(v) }
	leftOut, lost := r.schema.count(prior, n, isEmpty), r.schema.count(result, n, isFilled) < r.schema.count(prior, n, isFilled)
	return r.schema.count(result, n, isEmpty) > leftOut && (lost || leftOut == 0)
}

// spellings returns the values that a whole object has at n, which may be that of a map's keys.
func (n *node) spellings(object tftypes.Value) map[string]bool {
	found := map[string]bool{}
	if above := n.above(); above != nil && above.mapKey == n {
		for v := range above.Values(object) {
			for key := range tfvalue.Entries(v) {
				found[key] = true
			}
		}
		return found
	}
	for v := range n.Values(object) {
		if !v.IsNull() {
			found[tfvalue.Key(v)] = true
		}
	}
	return found
}
