package siblings

import (
	"maps"
	"slices"
	"strconv"
)

// Action is what [Graph.Apply] does to one node.
type Action int

// The actions, and what a plan can say about the node's computed values.
const (
	Keep    Action = iota // No call: every computed value stays.
	Create                // Every computed value is unknown.
	Update                // The id stays; other computed values may change.
	Replace               // Delete, then Create: every computed value is unknown.
	Delete                // The key leaves the map.
)

// String returns the action's name in lower case.
func (a Action) String() string {
	if a < Keep || a > Delete {
		return "Action(" + strconv.Itoa(int(a)) + ")"
	}
	return [...]string{"keep", "create", "update", "replace", "delete"}[a]
}

// Change is the plan for one node.
type Change[T any] struct {
	Action Action

	// Prior is the existing node, with its references following any change of
	// keys. For Keep it is the value to plan. For Create it is zero.
	Prior T
}

// A vertex is one key, on either side of the plan.
type vertex[T any] struct {
	key    string
	action Action

	planned T
	name    string
	refs    []int // the vertices that planned names

	prior    T
	held     []int // the existing vertices that prior names
	dangling bool  // prior also names something that does not exist

	// While steps run, only this vertex's own steps write these two.
	current T
	exists  bool
}

// doomed reports whether the object that exists now is to be deleted.
func (n *vertex[T]) doomed() bool { return n.action == Delete || n.action == Replace }

// A planner does all the work of one call that needs no API.
type planner[T any] struct {
	Graph[T]

	nodes  []vertex[T]    // the planned keys, sorted, and then the removed ones
	index  map[string]int // by key
	named  map[string]int // by planned name
	holder map[string]int // by prior name
	order  []int          // the planned vertices, each after those it names
	steps  []step

	visiting string // the key to blame for a panic
}

func (p *planner[T]) visit(i int) *vertex[T] {
	p.visiting = p.nodes[i].key
	return &p.nodes[i]
}

func (p *planner[T]) guard(f func() error) (err error) {
	defer func() {
		if v := recover(); v != nil {
			err = failed("examine", p.visiting, panicked(v))
		}
	}()
	return f()
}

// keysIn returns the keys that node names, sorted and without repeats.
func (p *planner[T]) keysIn(node T) []string {
	keys := slices.Clone(p.Refs(node))
	slices.Sort(keys)
	keys = slices.Compact(keys)
	if len(keys) > 0 && keys[0] == "" {
		return keys[1:]
	}
	return keys
}

// adopt gives each prior node a vertex, and resolves its references.
func (p *planner[T]) adopt(prior map[string]T) {
	home := make(map[string]int, len(prior))
	p.holder = map[string]int{}
	for _, key := range slices.Sorted(maps.Keys(prior)) {
		home[key] = p.place(key, prior)
	}

	to := func(key string) string {
		if i, ok := home[key]; ok && key != "" {
			return p.nodes[i].key
		}
		return p.unusedKey(key, prior)
	}
	for i := range p.nodes {
		n := p.visit(i)
		if !n.exists {
			continue
		}
		keys := p.keysIn(n.prior)
		for _, key := range keys {
			if j, ok := home[key]; ok {
				n.held = append(n.held, j)
			} else {
				n.dangling = true
			}
		}
		slices.Sort(n.held)
		if p.Relink != nil && slices.ContainsFunc(keys, func(key string) bool { return to(key) != key }) {
			n.prior = p.Relink(n.prior, to)
		}
		n.current = n.prior
	}
}

// place puts a prior node in the vertex of its key, or else in that of a new
// key with its name, or else in a vertex of its own, to be deleted.
func (p *planner[T]) place(key string, prior map[string]T) int {
	p.visiting = key
	name := p.nameOf(prior[key])
	i, ok := p.index[key]
	if !ok {
		if i, ok = p.named[name]; ok {
			_, old := prior[p.nodes[i].key]
			ok = !old && !p.nodes[i].exists
		}
	}
	if !ok {
		i = len(p.nodes)
		p.index[key] = i
		p.nodes = append(p.nodes, vertex[T]{key: key, action: Delete})
	}
	p.nodes[i].prior, p.nodes[i].exists = prior[key], true
	if name != "" {
		p.holder[name] = i
	}
	return i
}

func (p *planner[T]) nameOf(node T) string {
	if p.Name == nil {
		return ""
	}
	return p.Name(node)
}

// unusedKey spells a reference to a lost object so that it cannot pass for a
// reference to the object that takes its key.
func (p *planner[T]) unusedKey(key string, prior map[string]T) string {
	for {
		_, now := p.index[key]
		_, before := prior[key]
		if taken := now || before; key == "" || !taken {
			return key
		}
		key += " (gone)"
	}
}

// decide sets the action of each planned vertex, after those that it names.
func (p *planner[T]) decide() {
	for _, i := range p.order {
		n := p.visit(i)
		switch {
		case !n.exists:
			n.action = Create
		case p.Replace != nil && p.Replace(p.withoutReplaced(n), n.planned):
			n.action = Replace
		case n.dangling || p.differs(n, n.prior, n.held):
			n.action = Update
		}
	}
}

// differs reports whether node, which points at held, still needs an Update.
func (p *planner[T]) differs(n *vertex[T], node T, held []int) bool {
	return !slices.Equal(held, n.refs) || slices.ContainsFunc(held, p.replaced) || p.Changed(node, n.planned)
}

func (p *planner[T]) replaced(i int) bool { return p.nodes[i].action == Replace }

// withoutReplaced lets Replace see that a reference is about to lose its
// object, so that a node whose reference cannot change is replaced in turn.
func (p *planner[T]) withoutReplaced(n *vertex[T]) T {
	if !slices.ContainsFunc(n.held, p.replaced) {
		return n.prior
	}
	return p.Relink(n.prior, func(key string) string {
		if i, ok := p.index[key]; ok && p.replaced(i) {
			return p.unusedKey(key, nil)
		}
		return key
	})
}
