package siblings

import (
	"context"
	"errors"
	"maps"
)

// Graph orders the API calls for a map of nodes that name each other by key. T is
// the provider's model of one node. The first five fields are required.
//
// Create, Update and Delete are called concurrently, though never twice at once for
// one key. The other functions must be pure. None may modify its arguments through
// a pointer, slice or map. A panic in any of them becomes an error.
//
// # In a resource
//
//   - ValidateConfig calls [Graph.Validate], and [Diagnostics] gives each error its
//     node's path.
//   - ModifyPlan calls [Graph.Plan]. For [Keep], plan the change's Prior. For
//     [Update], plan its id. For [Create] and [Replace], leave or make computed
//     values unknown. To keep ids with a plan modifier instead, use
//     UseNonNullStateForUnknown: UseStateForUnknown plans a null id for a node that
//     is added.
//   - Create, Update and Delete call [Graph.Apply], and save the result, on error
//     too. If the first apply fails, tell users that terraform untaint keeps the
//     nodes which exist.
//   - Read must report where each node really points.
//
// Skip validation and planning while the map or a whole node is unknown. If an
// attribute has semantic equality, return its planned value from Create and Update,
// since a failed apply saves the result uncompared.
type Graph[T any] struct {
	// Refs returns the keys that node names, in any order. The empty string
	// names nothing, so a null or unknown types.String needs no special case.
	Refs func(node T) []string

	// Changed reports whether a configured value differs, or is unknown. If it
	// says no and the references are the same, no call is made and prior is kept.
	Changed func(prior, planned T) bool

	// Create makes a node and returns it as it now exists. refs holds the
	// applied nodes that planned names. After an error the node counts as
	// absent, unless Create has called [Record].
	Create func(ctx context.Context, key string, planned T, refs map[string]T) (T, error)

	// Update changes a node in place, and must keep whatever other nodes point
	// at, such as its id. It has to send the references even if their keys are
	// unchanged, since a key may now stand for a new object. After an error the
	// node counts as unchanged, unless Update has called [Record].
	Update func(ctx context.Context, key string, prior, planned T, refs map[string]T) (T, error)

	// Delete removes a node. It should succeed if the node is already gone.
	Delete func(ctx context.Context, key string, prior T) error

	// Relink, if set, returns a copy of node in which each reference is
	// to(reference), and is left out where that is empty.
	//
	// It matters after a failure. Say "a" is created again, and the update that
	// points "b" at the new object fails. With Relink, Apply returns a "b" that
	// names "a (gone)", so the next apply tries again. Without it, there is a
	// second try only if your Read reports where "b" really points.
	Relink func(node T, to func(key string) string) T

	// Replace, if set, reports whether a node must be deleted and created
	// again, or may have to be because a value is unknown. The nodes that point
	// at it are updated to let go of it first. It needs Relink.
	Replace func(prior, planned T) bool

	// Name, if set, returns the name that the API allows only one node to have,
	// or "" while it is unknown. A name is then given up before it is taken
	// again, and a node that keeps its name under a new key is the same object,
	// as after a moved block. It needs Relink.
	Name func(node T) string

	// Parallelism limits the calls in flight. Zero or less means 10.
	Parallelism int
}

// Validate reports cycles, self-references, missing keys and duplicate names.
// It calls only Refs and Name. See [Error] for the form of the result.
func (g Graph[T]) Validate(planned map[string]T) error {
	p := planner[T]{Graph: g}
	return p.guard(func() error { return p.validate(planned) })
}

// Plan returns what [Graph.Apply] would do to each key of planned and to each
// key that it would delete, or the error with which Apply would refuse to
// start. It makes no API call.
func (g Graph[T]) Plan(prior, planned map[string]T) (map[string]Change[T], error) {
	p, err := g.plan(prior, planned)
	if err != nil {
		return nil, err
	}
	changes := make(map[string]Change[T], len(p.nodes))
	for i := range p.nodes {
		n := &p.nodes[i]
		changes[n.key] = Change[T]{Action: n.action, Prior: n.prior}
	}
	return changes, nil
}

// Apply takes the remote objects from prior to planned. Pass a nil prior to
// create everything, and a nil planned to delete everything. prior may hold
// cycles and missing keys; planned may not.
//
// The result is a new map of what exists now, and must be saved even when
// there is an error. A failure stops only the work that depends on it. Once
// ctx is done no call starts, and Apply waits for those in flight. They see the
// cancellation, so a request whose answer must not be lost, such as the one
// that yields an id, should use [context.WithoutCancel].
func (g Graph[T]) Apply(ctx context.Context, prior, planned map[string]T) (map[string]T, error) {
	p, err := g.plan(prior, planned)
	if incomplete := g.Create == nil || g.Update == nil || g.Delete == nil; err == nil && incomplete {
		err = misuse("siblings.Graph needs Create, Update and Delete")
	}
	if err != nil {
		nodes := make(map[string]T, len(prior))
		maps.Copy(nodes, prior)
		return nodes, err
	}

	err = errors.Join(run(ctx, p.steps, g.Parallelism)...)

	nodes := make(map[string]T, len(planned))
	for i := range p.nodes {
		if n := &p.nodes[i]; n.exists {
			nodes[n.key] = n.current
		}
	}
	return nodes, err
}

func (g Graph[T]) plan(prior, planned map[string]T) (*planner[T], error) {
	if g.Changed == nil {
		return nil, misuse("siblings.Graph needs Changed")
	}
	if needsRelink := g.Replace != nil || g.Name != nil; needsRelink && g.Relink == nil {
		return nil, misuse("siblings.Graph needs Relink when Replace or Name is set")
	}
	p := &planner[T]{Graph: g}
	return p, p.guard(func() error {
		if err := p.validate(planned); err != nil {
			return err
		}
		p.adopt(prior)
		p.decide()
		return p.schedule()
	})
}
