package siblings

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// maxProblems bounds the work as well as the output: each suggestion looks at
// every key.
const maxProblems = 10

type problems struct {
	errs []error
	more int
}

func (ps *problems) add(describe func() *Error) {
	if len(ps.errs) == maxProblems {
		ps.more++
		return
	}
	ps.errs = append(ps.errs, describe())
}

func (ps *problems) err() error {
	if ps.more > 0 {
		return errors.Join(append(ps.errs, omitted(ps.more))...)
	}
	return errors.Join(ps.errs...)
}

// validate builds and orders the planned vertices.
func (p *planner[T]) validate(planned map[string]T) error {
	if p.Refs == nil {
		return misuse("siblings.Graph needs Refs")
	}
	keys := slices.Sorted(maps.Keys(planned))
	p.nodes = make([]vertex[T], len(keys))
	p.index = make(map[string]int, len(keys))
	p.named = map[string]int{}
	for i, key := range keys {
		p.nodes[i].key, p.nodes[i].planned = key, planned[key]
		p.index[key] = i
	}

	var ps problems
	for i := range p.nodes {
		p.resolve(i, keys, &ps)
		p.claimName(i, &ps)
	}
	reported := map[int]bool{}
	p.order = postorder(len(keys), func(i int) []int { return p.nodes[i].refs }, func(cycle []int) {
		if !reported[cycle[0]] {
			reported[cycle[0]] = true
			ps.add(func() *Error { return cycleError(keys, cycle) })
		}
	})
	return ps.err()
}

func (p *planner[T]) resolve(i int, keys []string, ps *problems) {
	n := p.visit(i)
	for _, ref := range p.keysIn(n.planned) {
		switch j, ok := p.index[ref]; {
		case !ok:
			ps.add(func() *Error { return missingError(n.key, ref, keys) })
		case j == i:
			ps.add(func() *Error {
				return invalid("Self-reference", n.key, ref,
					"%s refers to itself. Name another key, or remove the reference.", quote(n.key))
			})
		default:
			n.refs = append(n.refs, j)
		}
	}
}

func (p *planner[T]) claimName(i int, ps *problems) {
	n := p.visit(i)
	if n.name = p.nameOf(n.planned); n.name == "" {
		return
	}
	if first, taken := p.named[n.name]; taken {
		ps.add(func() *Error {
			return invalid("Duplicate name", n.key, "", "%s has the same name as %s. Give each a name of its own.",
				quote(n.key), quote(p.nodes[first].key))
		})
		return
	}
	p.named[n.name] = i
}

func cycleError(keys []string, cycle []int) *Error {
	first := keys[cycle[0]]
	route := abridge(len(cycle), " -> ", func(i int) string { return keys[cycle[i]] })
	return invalid("Reference cycle", first, keys[cycle[1]],
		"These references form a cycle: %s -> %s. Remove one of them.", route, quote(first))
}

func missingError(key, ref string, keys []string) *Error {
	others := slices.DeleteFunc(slices.Clone(keys), func(k string) bool { return k == key })
	advice := "Add it, or remove the reference."
	if near, ok := nearest(ref, others); ok {
		advice = fmt.Sprintf("Did you mean %s?", quote(near))
	} else if len(others) > 0 {
		choices := abridge(len(others), ", ", func(i int) string { return others[i] })
		advice = fmt.Sprintf("Add it, or name one of %s.", choices)
	}
	return invalid("Reference to a missing key", key, ref,
		"%s refers to %s, which is not a key of this map. %s", quote(key), quote(ref), advice)
}
