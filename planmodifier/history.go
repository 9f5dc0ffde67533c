package planmodifier

import (
	"context"
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// aliasesKey holds, in private state, a JSON object that has a list of aliases for a stored digest.
const aliasesKey = "planmodifier.aliases.v1"

// A history is what the digests of one plan or update under attribute rules share. Each
// element of a collection may have a digest, so nothing that covers the resource is done twice.
type history struct {
	call *hook.Call
	// aliases come from private state. kept has those that this call has confirmed or added.
	aliases, kept map[string][]string
	// added has each stored digest with the quick hash of what it was given an alias for.
	added map[[2]string]bool
	// stored has the digests in state.
	stored map[string]bool
	view
}

// A view is what follows from one request to the framework, which may be asked several.
type view struct {
	config, prior tftypes.Value
	places        map[[2]string]cursor
	spelling      *tftypes.Value
	isRespelled   bool
	undecidedAt   map[string]bool
}

// updateUnderRules returns the call under way, if attribute rules take part and it plans or
// applies a change to an object that exists and stays.
func updateUnderRules(ctx context.Context) *hook.Call {
	call := hook.CallIn(ctx)
	if call == nil || call.Verdicts == nil || call.State.IsNull() || call.Planned.IsNull() {
		return nil
	}
	return call
}

// historyOf returns the history of the resource at root, or nil outside an [updateUnderRules].
func historyOf(ctx context.Context, root cursor) *history {
	call := updateUnderRules(ctx)
	if call == nil {
		return nil
	}
	h, ok := call.Digests.(*history)
	if !ok {
		h = &history{call: call, kept: map[string][]string{}, added: map[[2]string]bool{}, stored: map[string]bool{}}
		if json.Unmarshal(call.PriorPrivate.Get(aliasesKey), &h.aliases) != nil {
			h.aliases = nil
		}
		call.Digests = h
	}
	if !ok || !identical(h.config, root.config) || !identical(h.prior, root.prior) {
		h.look(ctx, root)
	}
	return h
}

// look starts the view of a request.
func (h *history) look(ctx context.Context, root cursor) {
	h.view = view{config: root.config, prior: root.prior, places: map[[2]string]cursor{}, undecidedAt: map[string]bool{}}
	// Only the configuration has write-only values, and nothing says whose they were in another order.
	state := h.call.State.Get()
	root.config, _ = respelledAttributes(root, state, func(c cursor, _ tftypes.Value) (tftypes.Value, bool) {
		c.value = c.config
		isSet := func(secret cursor) bool { return !secret.value.IsNull() }
		return tfvalue.Unknown(c.node.Raw), slices.ContainsFunc(c.all(ctx, isWriteOnly), isSet)
	})
	root.value, root.prior = state, state
	for _, c := range root.all(ctx, isDigest) {
		text := tfvalue.String(c.value)
		h.places[[2]string{c.node.String(), text}], h.stored[text] = c, true
	}
}

// identical reports, without reading them, that two objects are one. Values are immutable.
func identical(a, b tftypes.Value) bool {
	return reflect.ValueOf(tfvalue.Entries(a)).UnsafePointer() == reflect.ValueOf(tfvalue.Entries(b)).UnsafePointer()
}

// placeOf returns where state, in its own spelling and order, holds a digest of n.
func (h *history) placeOf(n *node, stored string) (cursor, bool) {
	c, found := h.places[[2]string{n.String(), stored}]
	return c, found
}

// storedSpelling returns root's configuration with the stored spelling of each top-level
// attribute that means the same throughout, and reports whether there is any.
func (h *history) storedSpelling(root cursor) (tftypes.Value, bool) {
	if h.spelling == nil {
		var config tftypes.Value
		config, h.isRespelled = respelledAttributes(root, h.call.State.Get(),
			func(c cursor, stored tftypes.Value) (tftypes.Value, bool) {
				return withoutComputed(c.node, stored), tfvalue.Equal(c.config, withoutComputed(c.node, c.prior))
			})
		h.spelling = &config
	}
	return *h.spelling, h.isRespelled
}

func (h *history) undecided(attribute string) bool {
	if _, asked := h.undecidedAt[attribute]; !asked {
		h.undecidedAt[attribute] = h.call.Verdicts.Undecided(attribute)
	}
	return h.undecidedAt[attribute]
}

// confirm reports whether an alias of a stored digest passes test, and then keeps that one.
func (h *history) confirm(stored string, test func(alias string) bool) bool {
	i := slices.IndexFunc(h.aliases[stored], test)
	if i >= 0 {
		h.note(stored, h.aliases[stored][i])
	}
	return i >= 0
}

// add gives a stored digest an alias for sources that read as now, and reports whether it has one.
func (h *history) add(stored string, now reading, alias func() (string, error)) bool {
	key := [2]string{stored, now.plain()}
	if !h.added[key] {
		text, err := alias()
		if err != nil {
			return false
		}
		h.note(stored, text)
		h.added[key] = true
	}
	return true
}

func (h *history) note(stored, alias string) {
	if !slices.Contains(h.kept[stored], alias) {
		h.kept[stored] = append(h.kept[stored], alias)
	}
}

// Record stores the aliases of the digests that state holds. A digest for which this call
// has confirmed none keeps all of its own.
func (h *history) Record(private *hook.Private) {
	aliases := maps.Clone(h.kept)
	for stored, own := range h.aliases {
		if h.stored[stored] && aliases[stored] == nil {
			aliases[stored] = own
		}
	}
	if len(aliases) == 0 {
		private.Take(aliasesKey)
		return
	}
	encoded, _ := json.Marshal(aliases) // Strings always encode.
	private.Set(aliasesKey, encoded)
}
