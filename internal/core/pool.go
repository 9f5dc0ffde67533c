package core

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A pool holds the stored elements of a set that have no partner yet. Terraform tries each
// with each. The pool gives the same pairs, but tries only those that agree in what is configured.
//
// What is configured differs from element to element, so there are two levels of keys. The first
// leaves out whatever may differ in any pair, and mostly tells all elements apart. Where it does
// not, the second leaves out only what may differ for the one configured element.
type pool struct {
	element *schematree.Node
	stored  []tftypes.Value
	taken   []bool
	// partial says that a stored element may lack nested parts that its partner has.
	partial bool

	// anyOpen and alike are the first level.
	anyOpen Open
	alike   map[string][]int
	// narrowed is the second, by the first key and what is unset. It is filled on demand.
	narrowed map[[2]string][]shapeGroup
}

// A shapeGroup has, by key, the stored elements with the same nested parts as example.
type shapeGroup struct {
	example tftypes.Value
	byKey   map[string][]int
}

func newPool(element *schematree.Node, stored, configured []tftypes.Value, partial bool) *pool {
	anyOpen := openWhere(element, configured, func(n *schematree.Node, v tftypes.Value) bool {
		return unset(n, v) || (partial && n != element && hasAddresses(n))
	})
	return &pool{
		element: element, stored: stored, taken: make([]bool, len(stored)), partial: partial,
		anyOpen: anyOpen, alike: anyOpen.group(element, stored), narrowed: map[[2]string][]shapeGroup{},
	}
}

// take removes the first element that fits a configured one and returns it, if there is any.
func (p *pool) take(configured tftypes.Value, fits func(stored tftypes.Value) bool) (tftypes.Value, bool) {
	key := p.anyOpen.Key(p.element, configured, tfvalue.Key)
	first := len(p.stored)
	if len(p.alike[key]) <= 1 {
		first = p.firstFit(p.alike, key, fits)
	} else {
		open := openWhere(p.element, []tftypes.Value{configured}, unset)
		for _, group := range p.narrow(key, open) {
			first = min(first, p.firstFit(group.byKey, p.keyAlong(open, p.element, group.example, configured), fits))
		}
	}
	if first == len(p.stored) {
		return tftypes.Value{}, false
	}
	p.taken[first] = true
	return p.stored[first], true
}

// firstFit returns the index of the first free element with a key that fits, or one past the end.
func (p *pool) firstFit(byKey map[string][]int, key string, fits func(tftypes.Value) bool) int {
	// Without this, n elements with one key would be passed over n times.
	for len(byKey[key]) > 0 && p.taken[byKey[key][0]] {
		byKey[key] = byKey[key][1:]
	}
	for _, i := range byKey[key] {
		if !p.taken[i] && fits(p.stored[i]) {
			return i
		}
	}
	return len(p.stored)
}

// narrow returns the elements that share a key of the first level, by keys that leave out less.
func (p *pool) narrow(key string, open Open) []shapeGroup {
	id := [2]string{key, open.id(p.element)}
	if p.narrowed[id] != nil {
		return p.narrowed[id]
	}
	byShape := map[string]shapeGroup{}
	for _, i := range p.alike[key] {
		shape := p.shape(p.element, p.stored[i])
		if byShape[shape].byKey == nil {
			byShape[shape] = shapeGroup{p.stored[i], map[string][]int{}}
		}
		byKey, narrow := byShape[shape].byKey, p.keyAlong(open, p.element, p.stored[i], p.stored[i])
		byKey[narrow] = append(byKey[narrow], i)
	}
	p.narrowed[id] = slices.Collect(maps.Values(byShape))
	return p.narrowed[id]
}

// shape returns text that says which nested parts v has, if that matters.
func (p *pool) shape(n *schematree.Node, v tftypes.Value) string {
	if !p.partial || !hasAddresses(n) {
		return ""
	}
	var parts []string
	for _, slot := range tfvalue.Slots(v) {
		parts = append(parts, slot.Name, p.shape(n.Below(slot), tfvalue.Part(v, slot)))
	}
	return tfvalue.Join(parts...)
}

// keyAlong returns the key of those nested parts of v that example has too.
func (p *pool) keyAlong(open Open, n *schematree.Node, example, v tftypes.Value) string {
	if !p.partial || !hasAddresses(n) || open[n] {
		return open.Key(n, v, tfvalue.Key)
	}
	var parts []string
	for _, slot := range tfvalue.Slots(example) {
		parts = append(parts, p.keyAlong(open, n.Below(slot), tfvalue.Part(example, slot), tfvalue.Part(v, slot)))
	}
	return tfvalue.Join(parts...)
}
