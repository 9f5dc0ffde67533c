package supply

import (
	"context"
	"errors"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// From is what derive makes of other attributes.
func From[V attr.Value](
	derive func(context.Context, []attr.Value) (V, diag.Diagnostics), sources []path.Expression,
) Source {
	d := derivation{zero: *new(V), expressions: sources}
	if derive != nil {
		d.derive = func(ctx context.Context, values []attr.Value) (attr.Value, diag.Diagnostics) {
			return derive(ctx, values)
		}
	}
	return d
}

type derivation struct {
	derive      func(context.Context, []attr.Value) (attr.Value, diag.Diagnostics)
	zero        attr.Value
	expressions []path.Expression
}

func (d derivation) bind(ctx context.Context, r *resource, a *attribute) error {
	switch {
	case r.dataSource:
		return errors.New("is about plans, which a data source never has. Set the value in Read")
	case d.derive == nil:
		return refusal("has no func. Give it one that returns the value")
	case len(d.expressions) == 0:
		return refusal("names no source. Give it a path expression, or use a Default")
	}
	for _, expression := range d.expressions {
		source, err := refer(a.node, expression)
		if err != nil {
			return err
		}
		a.sources = append(a.sources, source)
	}
	a.derivation = &d
	return checkResult(ctx, d.zero, a.node)
}

// inReadingOrder puts each attribute after those that it reads, and returns apart those that have no such place.
func inReadingOrder(waiting []*attribute) (ordered, circular []*attribute) {
	for {
		i := slices.IndexFunc(waiting, func(a *attribute) bool { return !slices.ContainsFunc(waiting, a.reads) })
		if i < 0 {
			return ordered, waiting
		}
		ordered = append(ordered, waiting[i])
		waiting = slices.Delete(waiting, i, i+1)
	}
}

func (a *attribute) reads(other *attribute) bool {
	return slices.ContainsFunc(a.sources, func(source reference) bool {
		return source.target.Touches(func(n *node) bool { return n == other.node })
	})
}

// followsAPI reports whether a has a source that only the API sets. A plan mends the drift of any other.
func (r *resource) followsAPI(a *attribute) bool {
	isTheAPIs := func(n *node) bool {
		supplied := slices.ContainsFunc(r.settings, func(other *attribute) bool { return other.node == n })
		return n.Computed && !n.Optional && !n.HasDefault() && !supplied
	}
	return slices.ContainsFunc(a.sources, func(source reference) bool { return source.target.Touches(isTheAPIs) })
}

// awaitsFramework reports whether a configuration leaves a part of a source to the provider.
func (a *attribute) awaitsFramework(config *place) bool {
	return slices.ContainsFunc(a.sources, func(source reference) bool {
		at := source.from(config)
		for above := at.parent; above != nil; above = above.parent {
			if above.Computed && above.value.IsNull() {
				return true
			}
		}
		return leavesUnset(at.node, at.value)
	})
}

// leavesUnset reports whether config lacks a computed value at n or below.
func leavesUnset(n *node, config tftypes.Value) bool {
	if n.Nested() {
		for slot, part := range tfvalue.Parts(config) {
			if leavesUnset(n.Below(slot), part) {
				return true
			}
		}
	}
	return n.Computed && config.IsNull()
}

// A deriver calls the funcs of one request. A func may read a large file, so each is asked a question once.
type deriver struct {
	ctx     context.Context
	diags   *diag.Diagnostics
	answers map[question]tftypes.Value
}

type question struct {
	*attribute
	sources string
}

func newDeriver(ctx context.Context, diags *diag.Diagnostics) deriver {
	return deriver{ctx, diags, map[question]tftypes.Value{}}
}

func valueSide(at *place) tftypes.Value { return at.value }
func otherSide(at *place) tftypes.Value { return at.other }

// derive returns a's value for the sources on one side of a place. It is unknown after an error.
func (d deriver) derive(a *attribute, at *place, side func(*place) tftypes.Value) tftypes.Value {
	sources, keys := make([]tftypes.Value, len(a.sources)), make([]string, len(a.sources))
	for i, source := range a.sources {
		sources[i] = side(source.from(at))
		if !sources[i].IsFullyKnown() {
			return tfvalue.Unknown(a.Raw)
		}
		keys[i] = tfvalue.Key(sources[i])
		if source.target.Raw.Is(tfvalue.DynamicType) {
			keys[i] += sources[i].Type().String()
		}
	}
	q := question{a, tfvalue.Join(keys...)}
	if _, asked := d.answers[q]; !asked {
		d.answers[q] = d.ask(a, sources)
	}
	return d.answers[q]
}

// ask converts the sources to their own types, and calls the author's func.
func (d deriver) ask(a *attribute, sources []tftypes.Value) tftypes.Value {
	values := make([]attr.Value, len(sources))
	for i, source := range a.sources {
		var err error
		// Terraform's two plans may send one set in two orders.
		values[i], err = source.target.Type.ValueFromTerraform(d.ctx, core.Sorted(sources[i]))
		if err != nil {
			d.diags.Append(a.site.Mistake("cannot read %s as its type", source.target))
			return tfvalue.Unknown(a.Raw)
		}
	}
	var diags diag.Diagnostics
	value, err := resultOf(d.ctx, a.node, func() (value attr.Value) {
		value, diags = a.derivation.derive(d.ctx, values)
		return value
	})
	for _, own := range diags {
		d.diags.Append(schematree.Naming(a.String(), own))
	}
	switch {
	case diags.HasError():
		return tfvalue.Unknown(a.Raw)
	case err != nil:
		d.diags.Append(a.site.Mistake("%v", err))
	}
	return value
}

// again returns a whole object in which a is derived from that object's own sources, wherever stale says so.
func (d deriver) again(a *attribute, object tftypes.Value, stale func(tftypes.Value) bool) (tftypes.Value, bool) {
	return rewrite(a.node, object, object, bySlot, func(at *place) (tftypes.Value, bool) {
		if !stale(at.value) {
			return at.value, false
		}
		value := d.derive(a, at, valueSide)
		return value, tfvalue.Key(value) != tfvalue.Key(at.value)
	})
}

func always(tftypes.Value) bool { return true }

func isUnknown(v tftypes.Value) bool { return !v.IsFullyKnown() }

// anyAt reports whether a whole object has a value at n that passes test.
func anyAt(n *node, object tftypes.Value, test func(tftypes.Value) bool) bool {
	for v := range n.Values(object) {
		if test(v) {
			return true
		}
	}
	return false
}
