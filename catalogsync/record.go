package catalogsync

import (
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// record holds the objects that change in the current plan or apply. Terraform
// handles a resource after those that it depends on, in one provider process, so
// a follower finds its publisher here.
//
// It holds no content: an API that normalises would never agree with a digest of
// the plan.
type record struct {
	mu       sync.RWMutex
	changing map[object]change
}

// change says how sure a plan is that something changes.
type change int

const (
	unchanged change = iota
	// possible rests on unknown values, which may turn out to be the old ones.
	possible
	certain
)

// compare returns the change from prior to result.
func compare(prior, result tftypes.Value) change {
	switch {
	case tfvalue.Equal(prior, result):
		return unchanged
	case result.IsFullyKnown():
		return certain
	}
	return possible
}

// compareAttributes is compare for objects, in which one attribute that certainly
// changes outweighs any unknown one.
func compareAttributes(prior, result tftypes.Value) (c change) {
	for name, value := range tfvalue.Entries(result) {
		c = max(c, compare(tfvalue.Child(prior, name), value))
	}
	return c
}

type object struct{ kind, id string }

// objectOf spells a number as Terraform converts it, so that the id 7 and the id
// "7" are one object. A null or unknown id names none.
func objectOf(kind string, id tftypes.Value) (_ object, ok bool) {
	if !tfvalue.Present(id) {
		return object{}, false
	}
	if id.Type().Is(tftypes.Number) {
		return object{kind, tfvalue.Number(id).Text('f', -1)}, true
	}
	return object{kind, tfvalue.String(id)}, true
}

func (r *record) add(c change, kind string, ids ...tftypes.Value) {
	if c == unchanged {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.changing == nil {
		r.changing = map[object]change{}
	}
	for _, id := range ids {
		if key, ok := objectOf(kind, id); ok {
			r.changing[key] = max(r.changing[key], c)
		}
	}
}

func (r *record) of(kind string, id tftypes.Value) change {
	key, ok := objectOf(kind, id)
	if !ok {
		return unchanged
	}
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.changing[key]
}

func (r *record) reset() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.changing = nil
}
