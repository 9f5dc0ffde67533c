package planmodifier

import (
	"context"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// A cursor is one place in a resource, with what each side holds there. A side
// that does not reach so far holds null.
type cursor struct {
	*node
	parent *cursor
	path   path.Path // stops at a plain attribute
	key    string    // in an object or a map

	config tftypes.Value
	value  tftypes.Value // planned, or about to be saved
	prior  tftypes.Value
}

// rootCursor returns a cursor on a whole resource.
func rootCursor(ctx context.Context, config tftypes.Value, data tfsdk.State, prior tftypes.Value) cursor {
	return cursor{node: compile(ctx, data), path: path.Empty(), config: config, value: data.Raw, prior: prior}
}

// locate returns the cursor on the attribute that req is about.
func locate(ctx context.Context, req StringRequest) (cursor, error) {
	c := rootCursor(ctx, req.Config.Raw, tfsdk.State(req.Plan), req.State.Raw)
	for _, step := range req.Path.Steps() {
		switch step := step.(type) {
		case path.PathStepAttributeName:
			c = c.member(string(step))
		case path.PathStepElementKeyString:
			c = c.member(string(step))
		case path.PathStepElementKeyInt:
			c = c.index(int(step))
		case path.PathStepElementKeyValue:
			value, err := step.ToTerraformValue(ctx)
			if err != nil {
				return c, err
			}
			config, prior := pairOne(c, value)
			c = c.setElement(ctx, config, value, prior)
		}
	}
	return c, nil
}

// child returns a cursor one level down, where pick finds each side's part.
func (c cursor) child(n *node, pick func(tftypes.Value) (tftypes.Value, bool)) cursor {
	if n == nil { // inside a dynamic value or a tuple
		n = &node{typ: tftypes.DynamicPseudoType}
	}
	part := func(whole tftypes.Value) tftypes.Value {
		if !whole.IsKnown() {
			return n.unknown()
		}
		if value, ok := pick(whole); ok {
			return value
		}
		return n.null()
	}
	return cursor{node: n, parent: &c, path: c.path, config: part(c.config), value: part(c.value), prior: part(c.prior)}
}

// member steps into an object or a map.
func (c cursor) member(key string) cursor {
	n, at := c.fields[key], c.path.AtName
	if c.element != nil {
		n, at = c.element, c.path.AtMapKey
	}
	child := c.child(n, func(whole tftypes.Value) (tftypes.Value, bool) {
		value, ok := members(whole)[key]
		return value, ok
	})
	child.key = key
	if child.def != nil {
		child.path = at(key)
	}
	return child
}

// index steps into a list or a tuple.
func (c cursor) index(i int) cursor {
	child := c.child(c.element, func(whole tftypes.Value) (tftypes.Value, bool) {
		if all := elements(whole); 0 <= i && i < len(all) {
			return all[i], true
		}
		return tftypes.Value{}, false
	})
	if child.def != nil {
		child.path = c.path.AtListIndex(i)
	}
	return child
}

// setElement steps into a set of nested objects, whose sides are already paired.
func (c cursor) setElement(ctx context.Context, config, value, prior tftypes.Value) cursor {
	child := cursor{node: c.element, parent: &c, path: c.path, config: config, value: value, prior: prior}
	// The framework has made the same conversion, and reported any failure.
	if key, err := child.attrType().ValueFromTerraform(ctx, value); err == nil {
		child.path = c.path.AtSetValue(key)
	}
	return child
}

// children returns the parts of a known value, members in the order of their keys.
func (c cursor) children(ctx context.Context) []cursor {
	var children []cursor
	if isSet(c.typ) && c.nested() {
		configs, priors := pairAll(c)
		for i, value := range elements(c.value) {
			children = append(children, c.setElement(ctx, configs[i], value, priors[i]))
		}
		return children
	}
	for i := range elements(c.value) {
		children = append(children, c.index(i))
	}
	for _, key := range slices.Sorted(maps.Keys(members(c.value))) {
		children = append(children, c.member(key))
	}
	return children
}

// rewrite returns c's value with each attribute, block or object directly
// below it replaced by what edit returns.
func (c cursor) rewrite(ctx context.Context, edit func(cursor) tftypes.Value) tftypes.Value {
	if !c.nested() || !c.value.IsKnown() || c.value.IsNull() {
		return c.value
	}
	children := c.children(ctx)
	if isKeyed(c.typ) {
		edited := make(map[string]tftypes.Value, len(children))
		for _, child := range children {
			edited[child.key] = edit(child)
		}
		return tftypes.NewValue(c.typ, edited)
	}
	edited := make([]tftypes.Value, len(children))
	for i, child := range children {
		edited[i] = edit(child)
	}
	return tftypes.NewValue(c.typ, edited)
}

// lineage returns the cursors from the root down to c: one more than its path has steps.
func (c cursor) lineage() []cursor {
	if c.parent == nil {
		return []cursor{c}
	}
	return append(c.parent.lineage(), c)
}

// before returns the same place in the prior state.
func (c cursor) before() cursor {
	c.config, c.value = c.prior, c.prior
	if c.parent != nil {
		c.parent = new(c.parent.before())
	}
	return c
}
