package graphs

import (
	"context"
	"errors"
	"net/http"
	"net/url"

	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/siblings"
)

// A model converts to and from the API's form, given a way to turn its keys
// into ids and back.
type model[T any] interface {
	id() string
	encode(idOf func(key string) string) object
	decode(o object, keyOf func(id string) types.String) T
}

// client is the siblings.API of one kind of object.
type client[T model[T]] struct{ kind string }

// Create takes two calls when there is a note.
func (c client[T]) Create(ctx context.Context, key string, planned T, refs map[string]T) (T, error) {
	in := planned.encode(idsOf(refs))
	note := in.Note
	in.Note = ""
	made, err := c.call(ctx, http.MethodPost, url.PathEscape(in.Name), in, keysOf(refs))
	if err != nil || note == "" {
		return made, err
	}
	siblings.Record(ctx, made)
	if note == "panic" {
		panic("a secret")
	}
	return c.Update(ctx, key, made, planned, refs)
}

func (c client[T]) Update(ctx context.Context, _ string, prior, planned T, refs map[string]T) (T, error) {
	return c.call(ctx, http.MethodPut, prior.id(), planned.encode(idsOf(refs)), keysOf(refs))
}

func (c client[T]) Read(ctx context.Context, _ string, prior T, keyOf func(string) types.String) (T, error) {
	node, err := c.call(ctx, http.MethodGet, prior.id(), nil, keyOf)
	if errors.Is(err, fakeapi.ErrNotFound) {
		return node, siblings.ErrNotFound
	}
	return node, err
}

func (c client[T]) Delete(ctx context.Context, _ string, prior T) error {
	err := fakeapi.Call(ctx, http.MethodDelete, "/"+c.kind+"/"+prior.id(), nil, nil)
	if errors.Is(err, fakeapi.ErrNotFound) {
		return nil
	}
	return err
}

func (c client[T]) call(ctx context.Context, method, id string, in any, keyOf func(string) types.String) (T, error) {
	var out object
	var node T
	if err := fakeapi.Call(ctx, method, "/"+c.kind+"/"+id, in, &out); err != nil {
		return node, err
	}
	return node.decode(out, keyOf), nil
}

// list returns the id of each object by its name.
func (c client[T]) list(ctx context.Context) (map[string]string, error) {
	var all map[string]object
	err := fakeapi.Call(ctx, http.MethodGet, "/"+c.kind, nil, &all)
	ids := make(map[string]string, len(all))
	for id, o := range all {
		ids[o.Name] = id
	}
	return ids, err
}

func idsOf[T model[T]](nodes map[string]T) func(string) string {
	return func(key string) string { return nodes[key].id() }
}

func keysOf[T model[T]](nodes map[string]T) func(string) types.String {
	keys := make(map[string]string, len(nodes))
	for key, node := range nodes {
		keys[node.id()] = key
	}
	return func(id string) types.String {
		if key, ok := keys[id]; ok {
			return types.StringValue(key)
		}
		return optional(id)
	}
}
