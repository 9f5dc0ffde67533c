package planmodifier

import (
	"context"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A cursor is one place in a resource, with what each side holds there. A side
// that does not reach so far holds null.
type cursor struct {
	node   *node
	parent *cursor
	path   path.Path // stops at a plain attribute
	key    string    // in an object or a map

	config tftypes.Value
	value  tftypes.Value // planned, or about to be saved
	prior  tftypes.Value
}

// rootCursor returns a cursor on a whole resource.
func rootCursor(ctx context.Context, config tftypes.Value, data tfsdk.State, prior tftypes.Value) cursor {
	root := schematree.Compile(data.Schema.GetAttributes(), data.Schema.GetBlocks(), data.Schema.Type)
	root.ResolveTypes(ctx)
	return cursor{node: root, path: path.Empty(), config: config, value: data.Raw, prior: prior}
}

// valueCursor returns a cursor on a value that no schema declares.
func valueCursor(ctx context.Context, value attr.Value) (cursor, error) {
	raw, err := value.ToTerraformValue(ctx)
	if err != nil {
		return cursor{}, err
	}
	n := &node{Kind: schematree.Inner, Type: value.Type(ctx)}
	n.ResolveTypes(ctx)
	return cursor{node: n, config: raw, value: raw, prior: raw}, nil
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
		n = &node{Kind: schematree.Inner, Raw: tftypes.DynamicPseudoType}
	}
	part := func(whole tftypes.Value) tftypes.Value {
		if !whole.IsKnown() {
			return tfvalue.Unknown(n.Raw)
		}
		if value, ok := pick(whole); ok {
			return value
		}
		return tfvalue.Null(n.Raw)
	}
	return cursor{node: n, parent: &c, path: c.path, config: part(c.config), value: part(c.value), prior: part(c.prior)}
}

// member steps into an object or a map.
func (c cursor) member(key string) cursor {
	n, at := c.node.Attribute(key), c.path.AtName
	if c.node.Element != nil {
		n, at = c.node.Element, c.path.AtMapKey
	}
	child := c.child(n, func(whole tftypes.Value) (tftypes.Value, bool) {
		value, ok := tfvalue.Entries(whole)[key]
		return value, ok
	})
	child.key = key
	if child.node.Kind != schematree.Inner {
		child.path = at(key)
	}
	return child
}

// index steps into a list or a tuple.
func (c cursor) index(i int) cursor {
	child := c.child(c.node.Element, func(whole tftypes.Value) (tftypes.Value, bool) {
		if all := tfvalue.Elements(whole); 0 <= i && i < len(all) {
			return all[i], true
		}
		return tftypes.Value{}, false
	})
	if child.node.Kind != schematree.Inner {
		child.path = c.path.AtListIndex(i)
	}
	return child
}

// setElement steps into a set of nested objects, whose sides are already paired.
func (c cursor) setElement(ctx context.Context, config, value, prior tftypes.Value) cursor {
	child := cursor{node: c.node.Element, parent: &c, path: c.path, config: config, value: value, prior: prior}
	// The framework has made the same conversion, and reported any failure.
	if key, err := child.node.Type.ValueFromTerraform(ctx, value); err == nil {
		child.path = c.path.AtSetValue(key)
	}
	return child
}

// children returns the parts of a known value, members in the order of their keys.
func (c cursor) children(ctx context.Context) []cursor {
	var children []cursor
	if isSet(c.node.Raw) && nested(c.node) {
		configs, priors := pairAll(c)
		for i, value := range tfvalue.Elements(c.value) {
			children = append(children, c.setElement(ctx, configs[i], value, priors[i]))
		}
		return children
	}
	for i := range tfvalue.Elements(c.value) {
		children = append(children, c.index(i))
	}
	for _, key := range slices.Sorted(maps.Keys(tfvalue.Entries(c.value))) {
		children = append(children, c.member(key))
	}
	return children
}

// rewrite returns c's value with each attribute, block or object directly
// below it replaced by what edit returns.
func (c cursor) rewrite(ctx context.Context, edit func(cursor) tftypes.Value) tftypes.Value {
	if !nested(c.node) || !tfvalue.Present(c.value) {
		return c.value
	}
	children := c.children(ctx)
	if isKeyed(c.node.Raw) {
		edited := make(map[string]tftypes.Value, len(children))
		for _, child := range children {
			edited[child.key] = edit(child)
		}
		return tftypes.NewValue(c.node.Raw, edited)
	}
	edited := make([]tftypes.Value, len(children))
	for i, child := range children {
		edited[i] = edit(child)
	}
	return tftypes.NewValue(c.node.Raw, edited)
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
