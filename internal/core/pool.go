package core

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A pool holds the stored elements of a set that have no partner yet. Terraform tries each
// with each. The pool gives the same pairs, but tries only those that agree in what is configured.
//
// What is configured differs from element to element, so there are two levels of keys. The first
// leaves out each Computed attribute that any element leaves unset, and mostly tells all apart.
// Where it does not, the second leaves out only those that the one element leaves unset.
type pool struct {
	element *schematree.Node
	stored  []tftypes.Value
	taken   []bool
	// anyUnset and alike are the first level.
	anyUnset Open
	alike    map[string][]int
	// narrowed is the second, by the first key and what is unset. It is filled on demand.
	narrowed map[[2]string]map[string][]int
}

func newPool(element *schematree.Node, stored, configured []tftypes.Value) *pool {
	anyUnset := openWhere(element, configured, unset)
	return &pool{
		element: element, stored: stored, taken: make([]bool, len(stored)),
		anyUnset: anyUnset, alike: anyUnset.group(element, stored), narrowed: map[[2]string]map[string][]int{},
	}
}

func unset(n *schematree.Node, config tftypes.Value) bool { return n.Computed && config.IsNull() }

// take removes the first element that fits a configured one, and reports whether there is any.
func (p *pool) take(configured tftypes.Value, fits func(stored tftypes.Value) bool) bool {
	groups, key := p.groupsFor(configured)
	// Without this, a group of n elements would be passed over n times.
	for len(groups[key]) > 0 && p.taken[groups[key][0]] {
		groups[key] = groups[key][1:]
	}
	found := slices.IndexFunc(groups[key], func(i int) bool { return !p.taken[i] && fits(p.stored[i]) })
	if found >= 0 {
		p.taken[groups[key][found]] = true
	}
	return found >= 0
}

// groupsFor returns stored elements by key, and the key of those that may fit a configured one.
func (p *pool) groupsFor(configured tftypes.Value) (groups map[string][]int, key string) {
	key = p.anyUnset.Key(p.element, configured, tfvalue.Key)
	if len(p.alike[key]) <= 1 {
		return p.alike, key
	}
	open := openWhere(p.element, []tftypes.Value{configured}, unset)
	id := [2]string{key, open.id(p.element)}
	if p.narrowed[id] == nil {
		p.narrowed[id] = map[string][]int{}
		for _, i := range p.alike[key] {
			narrow := open.Key(p.element, p.stored[i], tfvalue.Key)
			p.narrowed[id][narrow] = append(p.narrowed[id][narrow], i)
		}
	}
	return p.narrowed[id], open.Key(p.element, configured, tfvalue.Key)
}
