package siblings

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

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

func (n node) omits(p *tftypes.AttributePath) bool {
	v, ok := tfvalue.At(n.config, p)
	return ok && v.IsNull()
}

// wasConfigured reports whether old, the prior value of an omitted attribute,
// has a part that only a configuration can have set. Terraform then takes the
// omission for a change.
func (l *layout) wasConfigured(p *tftypes.AttributePath, old tftypes.Value) bool {
	if a := l.attributeAt(p.Steps()); a == nil || !a.Optional {
		return false
	}
	found := false
	transform(old, func(below *tftypes.AttributePath, v tftypes.Value) tftypes.Value {
		if a := l.attributeAt(slices.Concat(p.Steps(), below.Steps())); a != nil && !a.Computed && !v.IsNull() {
			found = true
		}
		return v
	})
	return found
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
