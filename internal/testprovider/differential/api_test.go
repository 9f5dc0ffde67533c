package differential

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
)

// No schema has these keys of a document, so they never come back into state.
const (
	secretsKey = "secrets" // the write-only values, by identity
	createsKey = "creates" // whether the write is a create
)

// leftOut stands for a top-level attribute that an update does not send.
const leftOut = "(left out)"

// remote is what the API knows of one history's object.
type remote struct {
	// sent is the last write as it came, stored is what the API made of it, and shown is what it answers.
	sent, stored, shown entries
	// writes counts those of the provider, and revision drifts too.
	writes, revision int
	// If lagging is set, the next read gives stale.
	stale   entries
	lagging bool
}

// write is what the API has to go on beside the value that it was sent.
type write struct {
	revision int
	// held is the object before an update, by identity.
	held entries
}

// serve answers a request of the provider.
func (o *remote) serve(on side, root *spec, method string, body entries) (entries, error) {
	answer := o.shown
	switch {
	case method == http.MethodDelete:
		o.stored, o.shown = nil, nil
		return entries{}, nil
	case method == http.MethodPut:
		o.writes++
		o.stale, o.lagging = o.shown, on == declared && root.has(lags)
		o.sent = maps.Clone(body)
		for name, value := range body {
			if value == leftOut {
				o.sent[name] = o.stored[name]
			}
		}
		o.accept(on, root, o.sent)
		answer = o.shown
	case o.lagging:
		answer, o.lagging = o.stale, false
	}
	if answer == nil {
		return nil, fakeapi.ErrNotFound
	}
	return answer, nil
}

// accept turns a written document into the stored one.
func (o *remote) accept(on side, root *spec, document entries) {
	o.revision++
	w := write{revision: o.revision}
	if document[createsKey] == false {
		w.held = root.at(o.stored).byIdentity(anywhere)
	}
	o.stored = root.at(document).rewrite(func(at place) any { return on.answer(w, at) }).(entries)
	o.shown = root.at(o.stored).rewrite(on.show).(entries)
}

// suffer makes someone else's writes.
func (o *remote) suffer(on side, root *spec, drifts []drift) {
	for _, d := range drifts {
		document := root.at(o.stored).rewrite(d.edit).(entries)
		document[createsKey] = false
		o.accept(on, root, document)
	}
}

func (d drift) edit(at place) any {
	if strings.HasPrefix(d.Identity, at.identity) {
		at.value = at.spelledOut()
	}
	switch {
	case at.identity == d.Identity && d.Set != nil:
		return d.Set
	case at.identity == d.Identity && d.Add != nil:
		return withStranger(at, d.Add)
	case d.Remove:
		return at.withoutMember(d.Identity)
	}
	return at.value
}

// spelledOut returns the value that a null stands for. One side's API may hold either, and a drift must do the same to both.
func (at place) spelledOut() any {
	for _, t := range at.traits {
		if t.mean != nil && t.has(nullRule) && !t.has(createOnly, ignoredWhen) {
			at.value = t.mean(at)
		}
	}
	return at.value
}

// withStranger returns a collection with an element under a name that no configuration has.
func withStranger(at place, element any) any {
	element = at.element.at(element).rewrite(func(part place) any {
		switch {
		case part.has(writeOnly):
			return nil
		case part.block && part.element != nil:
			return orEmpty(part)
		}
		return part.value
	})
	switch {
	case at.shape == mapping:
		return editEntries(orEmpty(at), func(m entries) { m["X"] = element })
	case at.isFlat():
		element = at.spelling().stray
	default:
		element.(entries)[nameAttribute] = at.element.children[0].spelling().stray
	}
	if slices.Contains(at.labels(), "["+at.element.label(element)+"]") {
		return at.value
	}
	return append([]any{element}, orEmpty(at).([]any)...)
}

func (on side) show(at place) any {
	for _, t := range at.traits {
		if t.hide != nil && on == declared {
			at.value = t.hide(at)
		}
	}
	return at.value
}

func (on side) answer(w write, at place) any {
	if at.mergedInto() != nil {
		return nil
	}
	if at.has(merged) {
		at.value = orEmpty(at)
	}
	for _, t := range at.traits {
		if t.fill != nil {
			at.value = t.fill(w, at)
		}
		if t.quirk != nil && on == declared {
			at.value = t.quirk(w, at)
		}
	}
	if on == stock {
		return at.value
	}
	encode := compose
	if at.within(decomposes) {
		encode = decompose
	}
	if word, ok := at.value.(string); ok {
		return encode(at.spelling().meaning(word))
	}
	if at.shape == mapping {
		return mapKeys(at.value, encode)
	}
	return at.value
}
