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
	changing map[object]bool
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

func (r *record) add(kind string, ids ...tftypes.Value) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.changing == nil {
		r.changing = map[object]bool{}
	}
	for _, id := range ids {
		if key, ok := objectOf(kind, id); ok {
			r.changing[key] = true
		}
	}
}

func (r *record) has(kind string, id tftypes.Value) bool {
	key, ok := objectOf(kind, id)
	r.mu.RLock()
	defer r.mu.RUnlock()
	return ok && r.changing[key]
}

func (r *record) reset() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.changing = nil
}
