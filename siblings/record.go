package siblings

import (
	"context"
	"fmt"
	"sync"
)

// Record tells Apply that node is what exists remotely at this point of a
// Create, Update or Delete, whose context ctx must be or derive from. If the
// call then fails or panics, the result holds the node recorded last.
//
// Call it as soon as the API has assigned an id, and leave out of node whatever
// the later steps have yet to set: that difference makes the next apply finish
// them with an Update.
//
// Record panics if T is not the node type. It does nothing outside such a call.
func Record[T any](ctx context.Context, node T) {
	switch record := ctx.Value(recorderKey{}).(type) {
	case nil:
	case func(T):
		record(node)
	default:
		panic(misuse(fmt.Sprintf("siblings.Record was given a %T, which is not the node type", node)))
	}
}

type recorderKey struct{}

func withRecorder[T any](ctx context.Context, record func(T)) context.Context {
	return context.WithValue(ctx, recorderKey{}, record)
}

// call returns a step's work: run f, and keep in n what exists afterwards.
func (n *vertex[T]) call(verb string, f func(context.Context) (T, error)) func(context.Context) error {
	return func(ctx context.Context) error {
		// f may hand its context to goroutines, which may outlive it.
		var mu sync.Mutex
		latest, exists := n.current, n.exists
		record := func(node T) {
			mu.Lock()
			defer mu.Unlock()
			latest, exists = node, true
		}
		defer func() {
			mu.Lock()
			defer mu.Unlock()
			n.current, n.exists = latest, exists
		}()

		return attempt(verb, n.key, func() error {
			node, err := f(withRecorder(ctx, record))
			if err == nil {
				record(node)
			}
			return err
		})
	}
}

// attempt runs f, and attributes its error or panic to key.
func attempt(verb, key string, f func() error) (err error) {
	defer func() {
		if v := recover(); v != nil {
			err = panicked(v)
		}
		if err != nil {
			err = failed(verb, key, err)
		}
	}()
	return f()
}
