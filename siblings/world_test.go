package siblings_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/siblings"
)

type item struct {
	ID, Name string
	Kind     int // cannot be updated
	Size     int // set by a second call after creation
	Refs     []string
}

type items = map[string]item

// parse reads "a b>a c>a,b". Each item's name is its key, unless it is "key=name".
func parse(s string) items {
	all := items{}
	for field := range strings.FieldsSeq(s) {
		head, refs, _ := strings.Cut(field, ">")
		key, name, named := strings.Cut(head, "=")
		if !named {
			name = key
		}
		all[key] = item{Name: name, Size: 1, Refs: strings.FieldsFunc(refs, func(r rune) bool { return r == ',' })}
	}
	return all
}

func edit(all items, key string, f func(*item)) items {
	it := all[key]
	f(&it)
	all[key] = it
	return all
}

var errInjected = errors.New("injected")

// world is a strict API, whose objects hold ids in Refs. It keeps each request
// that it refuses.
type world struct {
	mu      sync.Mutex
	objects map[string]item
	serial  int
	calls   []string
	refused []string
	// fault runs before each request, and may fail or panic.
	fault func(call string) error
}

func newWorld() *world { return &world{objects: map[string]item{}} }

func (w *world) request(call string, f func() error) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.fault != nil {
		if err := w.fault(call); err != nil {
			return err
		}
	}
	w.calls = append(w.calls, call)
	err := f()
	if err != nil {
		w.refused = append(w.refused, call+": "+err.Error())
	}
	return err
}

func (w *world) put(id string, it item, refs items) error {
	o := item{ID: id, Name: it.Name, Kind: it.Kind, Size: it.Size}
	if len(refs) != len(it.Refs) {
		return errors.New("refs do not match the node")
	}
	for _, key := range it.Refs {
		target, ok := w.objects[refs[key].ID]
		if !ok {
			return errors.New("dangling reference")
		}
		if w.reaches(target.ID, id, map[string]bool{}) {
			return errors.New("cycle")
		}
		o.Refs = append(o.Refs, target.ID)
	}
	for _, other := range w.objects {
		if other.ID != id && other.Name == it.Name {
			return errors.New("name in use")
		}
	}
	w.objects[id] = o
	return nil
}

func (w *world) reaches(from, to string, seen map[string]bool) bool {
	if seen[from] {
		return false
	}
	seen[from] = true
	return from == to ||
		slices.ContainsFunc(w.objects[from].Refs, func(id string) bool { return w.reaches(id, to, seen) })
}

func (w *world) create(ctx context.Context, key string, planned item, refs items) (item, error) {
	made := planned
	made.Size = 0
	if err := w.request("create "+key, func() error {
		w.serial++
		made.ID = fmt.Sprint("id", w.serial)
		return w.put(made.ID, made, refs)
	}); err != nil {
		return item{}, err
	}
	siblings.Record(ctx, made)
	made.Size = planned.Size
	return made, w.request("size "+key, func() error { return w.put(made.ID, made, refs) })
}

func (w *world) update(_ context.Context, key string, prior, planned item, refs items) (item, error) {
	planned.ID = prior.ID
	return planned, w.request("update "+key, func() error {
		if old, ok := w.objects[prior.ID]; !ok || old.Kind != planned.Kind {
			return errors.New("cannot update")
		}
		return w.put(prior.ID, planned, refs)
	})
}

func (w *world) delete(_ context.Context, key string, prior item) error {
	return w.request("delete "+key, func() error {
		for _, o := range w.objects {
			if slices.Contains(o.Refs, prior.ID) {
				return errors.New("in use")
			}
		}
		delete(w.objects, prior.ID)
		return nil
	})
}

// basic is a Graph with only the required fields.
func (w *world) basic() siblings.Graph[item] {
	return siblings.Graph[item]{
		Refs:    func(it item) []string { return it.Refs },
		Changed: func(prior, planned item) bool { return prior.Name != planned.Name || prior.Size != planned.Size },
		Create:  w.create,
		Update:  w.update,
		Delete:  w.delete,
	}
}

func (w *world) full() siblings.Graph[item] {
	g := w.basic()
	g.Name = func(it item) string { return it.Name }
	g.Replace = func(prior, planned item) bool { return prior.Kind != planned.Kind }
	g.Relink = func(it item, to func(string) string) item {
		refs := it.Refs
		it.Refs = nil
		for _, key := range refs {
			if key = to(key); key != "" {
				it.Refs = append(it.Refs, key)
			}
		}
		return it
	}
	return g
}

// take returns the calls so far, less the second half of each creation.
func (w *world) take() string {
	calls := slices.DeleteFunc(w.calls, func(call string) bool { return strings.HasPrefix(call, "size ") })
	w.calls = nil
	return strings.Join(calls, ", ")
}

// lose deletes an object out of band, and drops it from state as Read would.
func (w *world) lose(state items, key string) {
	delete(w.objects, state[key].ID)
	delete(state, key)
}

// describe renders state with ids for references, and "?" for a dangling one.
func describe(state items) []string {
	var lines []string
	for _, it := range state {
		refs := []string{}
		for _, key := range it.Refs {
			if target, ok := state[key]; ok {
				refs = append(refs, target.ID)
			} else {
				refs = append(refs, "?")
			}
		}
		slices.Sort(refs)
		lines = append(lines, fmt.Sprint(it.ID, " ", it.Name, " ", it.Kind, it.Size, refs))
	}
	slices.Sort(lines)
	return lines
}

// withIDs returns planned as it is once applied.
func withIDs(planned, state items) items {
	applied := maps.Clone(planned)
	for key := range applied {
		edit(applied, key, func(it *item) { it.ID = state[key].ID })
	}
	return applied
}
