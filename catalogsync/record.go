package catalogsync

import (
	"iter"
	"slices"
	"sync"
)

// record holds what the current plan or apply has seen of each object. Terraform
// handles a resource after those that it depends on, in one provider process, so
// a follower finds its publisher here.
//
// It holds no content: an API that normalises would never agree with a digest of
// the plan.
type record struct {
	mu      sync.Mutex
	objects map[object]history
}

// history is what has happened to one object in this run.
type history struct {
	news
	// followers has the types of the resources that have followed it so far.
	followers []string
	// warned says that a publisher has come too late for one of them.
	warned bool
}

// news is the surest change that was published, and the resource type that it came from.
type news struct {
	change
	publisher string
}

func (n news) or(other news) news {
	if other.change > n.change {
		return other
	}
	return n
}

func (r *record) reset() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.objects = map[object]history{}
}

// edit calls f for the history of each object. A follower's look and its entry are one
// step, so a publisher either reaches a follower or finds that it has come too late.
func (r *record) edit(objects iter.Seq[object], f func(object, *history)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	var h history
	for o := range objects {
		h = r.objects[o]
		f(o, &h)
		r.objects[o] = h
	}
}

// peek returns the surest news of any of the objects.
func (r *record) peek(objects iter.Seq[object]) (surest news) {
	r.edit(objects, func(_ object, h *history) { surest = surest.or(h.news) })
	return surest
}

// follow is peek for a resource that is being planned or written, after which news is too late for it.
func (r *record) follow(objects iter.Seq[object], typeName string) (surest news) {
	r.edit(objects, func(_ object, h *history) {
		if surest = surest.or(h.news); !slices.Contains(h.followers, typeName) {
			h.followers = append(h.followers, typeName)
		}
	})
	return surest
}

func (r *record) publish(objects iter.Seq[object], n news) {
	r.edit(objects, func(_ object, h *history) { h.news = h.or(n) })
}
