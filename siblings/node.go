package siblings

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A node is an element of a Resource's map. Plans are made from these and not
// from T, so that an unknown anywhere is no concern of the provider's.
type node struct {
	value  tftypes.Value
	config tftypes.Value // of a planned node only
	wrote  tftypes.Value // of the result of a successful write only: what was planned
}

func (l *layout) idOf(n node) string { return tfvalue.String(tfvalue.Child(n.value, l.id)) }

func (l *layout) withIDOf(other, n node) node {
	n.value = tfvalue.With(n.value, l.id, tfvalue.Child(other.value, l.id))
	return n
}

func (l *layout) keys(n node) []string {
	var keys []string
	for _, name := range l.refs {
		keys = append(keys, texts(tfvalue.Child(n.value, name))...)
	}
	return keys
}

func (l *layout) relink(n node, to func(string) string) node {
	for _, name := range l.refs {
		n.value = tfvalue.With(n.value, name, mapTexts(tfvalue.Child(n.value, name), to))
	}
	return n
}

func (l *layout) changed(prior, planned node) bool {
	return !l.untouched(prior, planned).Equal(prior.value)
}

func (l *layout) replaces(prior, planned node) bool {
	if len(l.replace) == 0 {
		return false
	}
	before, after := tfvalue.Entries(prior.value), tfvalue.Entries(l.untouched(prior, planned))
	anyNode := tftypes.NewAttributePath().WithAttributeName(l.attribute).WithElementKeyString("")
	return slices.ContainsFunc(l.replace, func(name string) bool {
		return !l.same(anyNode.WithAttributeName(name), before[name], after[name])
	})
}

// untouched returns planned with the prior values of its computed attributes,
// which the framework makes unknown in all nodes when any one changes.
func (l *layout) untouched(prior, planned node) tftypes.Value {
	return transform(planned.value, func(p *tftypes.AttributePath, v tftypes.Value) tftypes.Value {
		if v.IsFullyKnown() {
			return v
		}
		switch old, ok := tfvalue.At(prior.value, p); {
		case !ok:
		case !v.IsKnown() && planned.omits(p) && !l.wasConfigured(p, old):
			return old
		case v.Type().Is(tftypes.Set{}) && l.configurable(p, v).Equal(l.configurable(p, old)):
			// The elements of a set have no path to pair them by.
			return old
		case v.Type().Is(tftypes.Set{}) && planned.knows(p) && l.mayStay(p, v, old):
			return old
		}
		return v
	})
}

// configurable returns v, the value at p, with null for the attributes that
// only the API sets.
func (l *layout) configurable(p *tftypes.AttributePath, v tftypes.Value) tftypes.Value {
	return transform(v, func(below *tftypes.AttributePath, v tftypes.Value) tftypes.Value {
		if len(below.Steps()) > 0 && setByAPI(l.attributeAt(slices.Concat(p.Steps(), below.Steps()))) {
			return tfvalue.Null(v.Type())
		}
		return v
	})
}

// mayStay reports whether old, at p, is what v can turn out to be, given that all its unknown
// values are computed ones.
func (l *layout) mayStay(p *tftypes.AttributePath, v, old tftypes.Value) bool {
	switch {
	case !v.IsKnown():
		return !l.wasConfigured(p, old)
	case v.IsFullyKnown() || old.IsNull():
		return tfvalue.Equal(v, old)
	}
	if entries := tfvalue.Entries(v); len(entries) > 0 {
		for name, entry := range entries {
			at := p.WithAttributeName(name)
			if v.Type().Is(tftypes.Map{}) {
				at = p.WithElementKeyString(name)
			}
			if was, ok := tfvalue.Entries(old)[name]; !ok || !l.mayStay(at, entry, was) {
				return false
			}
		}
		return len(entries) == len(tfvalue.Entries(old))
	}
	elements, olds := tfvalue.Elements(v), tfvalue.Elements(old)
	fits := func(i, j int) bool { return l.mayStay(p.WithElementKeyInt(i), elements[i], olds[j]) }
	switch {
	case len(elements) != len(olds):
		return false
	case !v.Type().Is(tftypes.Set{}):
		return !slices.ContainsFunc(matching.InOrder(len(olds)), func(i int) bool { return !fits(i, i) })
	}
	key := func(among []tftypes.Value) matching.Key {
		return func(i int) string { return l.keyWithoutComputed(p.WithElementKeyInt(i), among[i]) }
	}
	pairs := matching.New(len(elements), len(olds))
	pairs.Greedy(pairs.FreeLefts(), key(elements), key(olds), fits)
	pairs.Augment(key(elements), key(olds), fits)
	return pairs.Done()
}

// keyWithoutComputed returns a key that an element at p shares with whatever it can turn out to be.
func (l *layout) keyWithoutComputed(p *tftypes.AttributePath, element tftypes.Value) string {
	var parts []string
	for name, part := range tfvalue.Entries(element) {
		a := l.attributeAt(p.WithAttributeName(name).Steps())
		if a != nil && !a.Holds(func(n *schematree.Node) bool { return n.Computed }) {
			parts = append(parts, tfvalue.Join(name, tfvalue.Key(part)))
		}
	}
	return tfvalue.JoinSorted(parts)
}

// knows reports whether the configuration at p is there, and holds no unknown value.
func (n node) knows(p *tftypes.AttributePath) bool {
	v, ok := tfvalue.At(n.config, p)
	return ok && v.IsFullyKnown()
}

// withWriteOnly returns n with each write-only attribute as it is in source. A plan holds
// none of them, and neither may state.
func (l *layout) withWriteOnly(n node, source tftypes.Value) node {
	if !l.element.Holds(func(a *schematree.Node) bool { return a.WriteOnly }) {
		return n
	}
	n.value = transform(n.value, func(p *tftypes.AttributePath, v tftypes.Value) tftypes.Value {
		if a := l.attributeAt(p.Steps()); a == nil || !a.WriteOnly {
			return v
		}
		if given, ok := tfvalue.At(source, p); ok {
			return given
		}
		return tfvalue.Null(v.Type())
	})
	return n
}

func (n node) omits(p *tftypes.AttributePath) bool {
	v, ok := tfvalue.At(n.config, p)
	return ok && v.IsNull()
}

// wasConfigured reports whether old, the prior value of an omitted attribute,
// has a part that only a configuration can have set. Terraform then takes the
// omission for a change.
func (l *layout) wasConfigured(p *tftypes.AttributePath, old tftypes.Value) bool {
	a := l.attributeAt(p.Steps())
	return a != nil && a.Optional && core.WasConfigured(a, old)
}

// anew returns the plan for a node that is about to be created: what a plan
// modifier carried over from old, or from its absence, is unknown again.
func (l *layout) anew(old tftypes.Value, planned node) node {
	planned.value = transform(planned.value, func(p *tftypes.AttributePath, v tftypes.Value) tftypes.Value {
		if !v.IsKnown() || !planned.omits(p) {
			return v
		}
		was, _ := tfvalue.At(old, p)
		if carriedOver := v.IsNull() || was.Equal(v); !carriedOver {
			return v
		}
		if a := l.attributeAt(p.Steps()); a != nil && a.Computed && !a.HasDefault() {
			return tfvalue.Unknown(v.Type())
		}
		return v
	})
	return planned
}

// asWritten returns n with the configurable values of its successful write in
// place of the API's spelling of them. The framework skips semantic equality
// when an apply fails, so one node's failure would otherwise have the others
// updated or replaced. The next refresh compares the two spellings.
func (l *layout) asWritten(n node) node {
	if !tfvalue.Present(n.wrote) {
		return n
	}
	return l.withIDOf(n, node{value: transform(n.value, func(p *tftypes.AttributePath, v tftypes.Value) tftypes.Value {
		if a := l.attributeAt(p.Steps()); a != nil && !setByAPI(a) {
			if wrote, ok := tfvalue.At(n.wrote, p); ok && tfvalue.Present(wrote) && wrote.IsFullyKnown() {
				return wrote
			}
		}
		return v
	})})
}

// attributeAt returns the attribute at a path within a node. It returns nil for an
// element, and for a part of an attribute's type.
func (l *layout) attributeAt(steps []tftypes.AttributePathStep) *schematree.Node {
	if a := schematree.At(l.element, steps); a != nil && a.Kind != schematree.Object && a.Kind != schematree.Inner {
		return a
	}
	return nil
}

// setByAPI reports whether a is an attribute that no configuration can set.
func setByAPI(a *schematree.Node) bool { return a != nil && a.Computed && !a.Optional }
