package siblings

import (
	"context"
)

// Every vertex has three steps, of which most do nothing. They happen in this
// order, and one more step at the end of the slice parts the early deletions
// from the writes.
const stepsPerVertex = 3

func detachStep(i int) int { return stepsPerVertex * i }
func deleteStep(i int) int { return stepsPerVertex*i + 1 }
func writeStep(i int) int  { return stepsPerVertex*i + 2 }

func (p *planner[T]) wait(step, after int) {
	p.steps[step].after = append(p.steps[step].after, after)
}

// schedule turns the actions into steps.
//
// A write waits for everything that its node reaches in the planned graph,
// through untouched nodes too. Whatever the new references lead to is then
// final, and so has no way back to the node: the API never sees a cycle.
func (p *planner[T]) schedule() error {
	cleared := stepsPerVertex * len(p.nodes)
	p.steps = make([]step, cleared+1)
	p.steps[cleared].always = true

	late, cuts := p.lateDeletions(), p.cycleCuts()
	for i := range p.nodes {
		n := p.visit(i)
		settled := p.release(i, late, cuts)
		if n.doomed() {
			p.steps[deleteStep(i)].do = p.deleteCall(n)
			if !late[i] {
				p.wait(cleared, deleteStep(i))
			}
		}
		if n.action == Delete {
			continue
		}
		if n.action != Keep && !settled {
			p.steps[writeStep(i)].do = p.writeCall(n)
		}
		if n.action == Replace {
			p.wait(writeStep(i), deleteStep(i))
		}
		p.wait(writeStep(i), cleared)
		for _, j := range n.refs {
			p.wait(writeStep(i), writeStep(j))
		}
	}
	return p.passNames()
}

// lateDeletions marks the doomed vertices that can stay until the surviving
// nodes which lead to them have moved. The others go before any write, which
// frees their names and their share of a quota.
func (p *planner[T]) lateDeletions() []bool {
	var urgent, survivors []int
	referrers := make([][]int, len(p.nodes))
	for i := range p.nodes {
		n := &p.nodes[i]
		if !n.doomed() {
			survivors = append(survivors, i)
		} else {
			for _, j := range n.held {
				referrers[j] = append(referrers[j], i)
			}
		}
		if n.action == Replace {
			urgent = append(urgent, i)
		}
		if j, ok := p.holder[n.name]; ok && p.nodes[j].doomed() {
			urgent = append(urgent, j)
		}
	}
	early := reach(len(p.nodes), urgent, func(i int) []int { return referrers[i] }, func(int) bool { return true })
	held := func(i int) []int { return p.nodes[i].held }
	return reach(len(p.nodes), survivors, held, func(i int) bool { return !early[i] })
}

// reach marks from, and what it leads to through vertices that are open.
func reach(n int, from []int, edges func(int) []int, open func(int) bool) []bool {
	marked := make([]bool, n)
	for len(from) > 0 {
		i := from[len(from)-1]
		from = from[:len(from)-1]
		if !marked[i] && open(i) {
			marked[i] = true
			from = append(from, edges(i)...)
		}
	}
	return marked
}

type edge struct{ from, to int }

// cycleCuts picks references without which the doomed vertices form no cycle.
func (p *planner[T]) cycleCuts() map[edge]bool {
	cuts := map[edge]bool{}
	postorder(len(p.nodes), func(i int) []int {
		if n := &p.nodes[i]; n.doomed() {
			return n.held
		}
		return nil
	}, func(cycle []int) { cuts[edge{cycle[len(cycle)-1], cycle[0]}] = true })
	return cuts
}

// release makes the deletion of each node that vertex i points at wait until
// i has let go. Where neither its own deletion nor its write comes early
// enough, an extra Update detaches it. release reports whether that Update
// leaves nothing to write.
func (p *planner[T]) release(i int, late []bool, cuts map[edge]bool) (settled bool) {
	n := &p.nodes[i]
	var kept []int
	for _, j := range n.held {
		switch {
		case !p.nodes[j].doomed():
		case n.doomed() && !cuts[edge{i, j}]:
			p.wait(deleteStep(j), deleteStep(i))
		case !n.doomed() && late[j]:
			p.wait(deleteStep(j), writeStep(i))
		default:
			p.wait(deleteStep(j), detachStep(i))
			continue
		}
		kept = append(kept, j)
	}
	if len(kept) == len(n.held) || p.Relink == nil {
		return false
	}

	refs := make(map[string]T, len(kept))
	for _, j := range kept {
		refs[p.nodes[j].key] = p.nodes[j].prior
	}
	detached := p.Relink(n.prior, func(key string) string {
		if _, ok := refs[key]; ok {
			return key
		}
		return ""
	})
	p.steps[detachStep(i)].do = n.call("detach", func(ctx context.Context) (T, error) {
		return p.Update(ctx, n.key, n.prior, detached, refs)
	})
	p.wait(deleteStep(i), detachStep(i))
	p.wait(writeStep(i), detachStep(i))
	return n.action == Update && !p.differs(n, detached, kept)
}

// passNames makes a node wait for its name to be given up.
func (p *planner[T]) passNames() error {
	waitsForName := map[int]int{}
	for i := range p.nodes {
		switch j, ok := p.holder[p.nodes[i].name]; {
		case !ok || j == i:
		case p.nodes[j].doomed():
			p.wait(writeStep(i), deleteStep(j))
		default:
			p.wait(writeStep(i), writeStep(j))
			waitsForName[writeStep(i)] = writeStep(j)
		}
	}
	if len(waitsForName) == 0 {
		return nil
	}

	var err error
	postorder(len(p.steps), func(s int) []int { return p.steps[s].after }, func(cycle []int) {
		if err != nil {
			return
		}
		for k, s := range cycle {
			if next, ok := waitsForName[s]; ok && next == cycle[(k+1)%len(cycle)] {
				taker, holder := p.nodes[s/stepsPerVertex].key, p.nodes[next/stepsPerVertex].key
				err = invalid("Name still in use", taker, "",
					"%[1]s takes the name of %[2]s, which cannot change until %[1]s has. "+
						"Give %[2]s an unused name in one apply, and make the rest of the change in the next.",
					quote(taker), quote(holder))
				return
			}
		}
	})
	return err
}

func (p *planner[T]) deleteCall(n *vertex[T]) func(context.Context) error {
	return func(ctx context.Context) error {
		err := n.call("delete", func(ctx context.Context) (T, error) {
			return n.current, p.Delete(ctx, n.key, n.current)
		})(ctx)
		n.exists = err != nil
		return err
	}
}

func (p *planner[T]) writeCall(n *vertex[T]) func(context.Context) error {
	refs := func() map[string]T {
		refs := make(map[string]T, len(n.refs))
		for _, j := range n.refs {
			refs[p.nodes[j].key] = p.nodes[j].current
		}
		return refs
	}
	if n.action == Update {
		return n.call("update", func(ctx context.Context) (T, error) {
			return p.Update(ctx, n.key, n.current, n.planned, refs())
		})
	}
	return n.call("create", func(ctx context.Context) (T, error) {
		return p.Create(ctx, n.key, n.planned, refs())
	})
}
