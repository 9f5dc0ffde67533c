package differential

import (
	"maps"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
)

// No schema has these keys of a document, so they never come back into state.
const (
	secretsKey = "secrets" // the write-only values, by identity
	createsKey = "creates" // whether the write is a create
)

// remote is what the API knows of one history's object.
type remote struct {
	// sent is the last write as it came, stored is what the API made of it, and shown is what it answers.
	sent, stored, shown entries
	writes              int
}

// write is what the API has to go on beside the value that it was sent.
type write struct {
	revision int
	// held is the object before an update, by identity.
	held entries
}

// accept turns a written document into the stored one.
func (o *remote) accept(on side, root *spec, document fakeapi.Document) {
	o.writes++
	w := write{revision: o.writes}
	if document[createsKey] == false {
		w.held = root.at(o.stored).byIdentity(anywhere)
	}
	o.sent = maps.Clone(document)
	o.stored = root.at(o.sent).rewrite(func(at place) any { return on.answer(w, at) }).(entries)
	o.shown = root.at(o.stored).rewrite(on.show).(entries)
	maps.Copy(document, o.shown)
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
