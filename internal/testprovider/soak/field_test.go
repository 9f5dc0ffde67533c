package soak

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

type object = map[string]any

// A field is the oracle's knowledge of one attribute. Values are JSON, and no
// method changes the one that it is given.
type field interface {
	// edit makes a small change of meaning, or draws a value if written is nil.
	edit(r *rand.Rand, written any) any
	// respell returns the same meaning, most likely in other words.
	respell(r *rand.Rand, written any) any
	// meaning returns what the API stores, which is itself a valid spelling.
	meaning(written any) any
	// answer returns what the API says when it holds stored.
	answer(stored any, dialect int) any
	// gist is the same for two spellings if going between them must plan nothing.
	gist(written any) any
}

func text(v any) string {
	encoded, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(encoded)
}

func same(a, b any) bool { return text(a) == text(b) }

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

func keys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

func with(o object, name string, value any) object {
	out := object{}
	maps.Copy(out, o)
	if out[name] = value; value == nil {
		delete(out, name)
	}
	return out
}

// words is a scalar. Each group holds the spellings of one meaning.
type words struct {
	groups [][]any
	// echoes has the meanings that the API reports as something else.
	echoes map[any]any
	// hidden says that the API never reports the value.
	hidden bool
	// literal says that nothing acts at plan time, so a respelling may cost an update.
	literal bool
	// quiet says that no plan keeps the stored spelling, so a respelling is a quiet update.
	quiet bool
}

func (w words) group(v any) []any {
	for _, group := range w.groups {
		if slices.Contains(group, v) {
			return group
		}
	}
	return []any{v}
}

func (w words) edit(r *rand.Rand, written any) any {
	for {
		if group := pick(r, w.groups); written == nil || !slices.Contains(group, written) {
			return pick(r, group)
		}
	}
}

func (w words) respell(r *rand.Rand, written any) any { return pick(r, w.group(written)) }

func (w words) meaning(written any) any { return w.group(written)[0] }

func (w words) answer(stored any, dialect int) any {
	if w.hidden {
		return nil
	}
	if echo, ok := w.echoes[stored]; ok {
		stored = echo
	}
	group := w.group(stored)
	return group[dialect%len(group)]
}

// Terraform lets no plan swap null for a value, so that respelling may cost an update.
func (w words) gist(written any) any {
	if w.literal || w.quiet || written == nil {
		return written
	}
	return []any{w.meaning(written)}
}

// record is an object. It drops the attributes that it does not know.
type record map[string]field

func (rec record) each(v any, f func(field, any) any) any {
	in, _ := v.(object)
	out := object{}
	for _, name := range keys(rec) {
		if value := f(rec[name], in[name]); value != nil {
			out[name] = value
		}
	}
	return out
}

func (rec record) edit(r *rand.Rand, written any) any {
	o, ok := written.(object)
	if !ok {
		return rec.each(nil, func(f field, _ any) any { return f.edit(r, nil) })
	}
	name := pick(r, keys(rec))
	return with(o, name, rec[name].edit(r, o[name]))
}

func (rec record) respell(r *rand.Rand, written any) any {
	return rec.each(written, func(f field, v any) any { return f.respell(r, v) })
}

func (rec record) meaning(written any) any { return rec.each(written, field.meaning) }

func (rec record) answer(stored any, dialect int) any {
	return rec.each(stored, func(f field, v any) any { return f.answer(v, dialect) })
}

func (rec record) gist(written any) any { return rec.each(written, field.gist) }

// order says what the order of a collection's elements is worth.
type order int

const (
	significant order = iota
	// unordered means nothing, and a new one is a quiet update.
	unordered
	// asSet means nothing to Terraform either.
	asSet
)

// collection is a list or set whose elements differ in their identity.
type collection struct {
	of    field
	order order
	// key names the attribute that identifies an element; "" is the whole element.
	key string
	// id, if set, names an attribute that the API adds to each element.
	id string
}

func (c collection) identity(element any) string {
	meaning := c.of.meaning(element)
	if c.key != "" {
		meaning = meaning.(object)[c.key]
	}
	return text(meaning)
}

func (c collection) each(v any, f func(any) any) []any {
	elements, _ := v.([]any)
	out := make([]any, len(elements))
	for i, element := range elements {
		out[i] = f(element)
	}
	return out
}

func sorted(elements []any) []any {
	slices.SortFunc(elements, func(a, b any) int { return strings.Compare(text(a), text(b)) })
	return elements
}

func (c collection) edit(r *rand.Rand, written any) any {
	old, _ := written.([]any)
	for {
		elements, i := slices.Clone(old), r.IntN(len(old)+1)
		switch how := r.IntN(4); {
		case len(old) == 0:
			elements = []any{c.of.edit(r, nil), c.of.edit(r, nil), c.of.edit(r, nil)}[:1+r.IntN(3)]
		case i == len(old) || how == 0:
			elements = slices.Insert(elements, i, c.of.edit(r, nil))
		case how == 1:
			elements = slices.Delete(elements, i, i+1)
		case how == 2 && c.order == significant:
			slices.Reverse(elements)
		default:
			elements[i] = c.of.edit(r, elements[i])
		}
		if len(slices.Compact(sorted(c.each(elements, func(e any) any { return c.identity(e) })))) == len(elements) {
			return elements
		}
	}
}

func (c collection) respell(r *rand.Rand, written any) any {
	elements := c.each(written, func(e any) any { return c.of.respell(r, e) })
	if c.order != significant {
		r.Shuffle(len(elements), func(i, j int) { elements[i], elements[j] = elements[j], elements[i] })
	}
	if len(elements) == 0 && r.IntN(2) == 0 {
		return nil
	}
	return elements
}

func (c collection) meaning(written any) any {
	elements := c.each(written, c.of.meaning)
	if c.order == significant {
		return elements
	}
	return sorted(elements)
}

func (c collection) answer(stored any, dialect int) any {
	elements := c.each(stored, func(e any) any {
		if c.id != "" {
			return with(c.of.answer(e, dialect).(object), c.id, fmt.Sprintf("%x", c.identity(e)))
		}
		return c.of.answer(e, dialect)
	})
	if dialect%2 == 1 && c.order != significant {
		slices.Reverse(elements)
	}
	if dialect%2 == 1 && len(elements) == 0 {
		return nil
	}
	return elements
}

// A plan keeps a stored spelling only in the objects of a list, and by their index.
func (c collection) gist(written any) any {
	switch {
	case written == nil:
		return nil
	case c.order == asSet:
		return sorted(c.each(written, func(e any) any { return e }))
	case c.key == "":
		return written
	}
	return c.each(written, c.of.gist)
}

// labels is a map whose keys the API respells, and to which it adds an entry.
type labels struct{ names, values words }

func (l labels) each(v any, f func(words, any) any) object {
	in, _ := v.(object)
	out := object{}
	for _, name := range keys(in) {
		out[f(l.names, name).(string)] = f(l.values, in[name])
	}
	return out
}

func (l labels) edit(r *rand.Rand, written any) any {
	o, _ := written.(object)
	name := l.names.edit(r, nil).(string)
	for _, held := range keys(o) {
		if l.names.meaning(held) == l.names.meaning(name) {
			return with(o, held, pick(r, []any{nil, l.values.edit(r, o[held])}))
		}
	}
	return with(o, name, l.values.edit(r, nil))
}

func (l labels) respell(r *rand.Rand, written any) any {
	return l.each(written, func(w words, v any) any { return w.respell(r, v) })
}

func (l labels) meaning(written any) any { return l.each(written, words.meaning) }

func (l labels) answer(stored any, dialect int) any {
	answered := l.each(stored, func(w words, v any) any { return w.answer(v, dialect) })
	return with(answered, "sys:dialect", fmt.Sprint(dialect))
}

// Any respelling in a map of strings is a quiet update.
func (labels) gist(written any) any { return written }
