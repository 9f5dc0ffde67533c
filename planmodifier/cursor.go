package planmodifier

import (
	"cmp"
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/ptr"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

type node = schematree.Node

// A cursor is one place in a resource, with what each side holds there. A side
// that does not reach so far holds null.
type cursor struct {
	node   *node
	parent *cursor
	path   path.Path // stops at a plain attribute
	sides
}

type sides struct {
	config tftypes.Value
	value  tftypes.Value // planned, or about to be saved
	prior  tftypes.Value
	given  tftypes.Value // only in ModifyPlan: value, before ModifyPlan edited it
}

// rootCursor returns a cursor on a whole resource, whose value is data.
func rootCursor(ctx context.Context, config tftypes.Value, data tfsdk.State, prior tftypes.Value) cursor {
	root := schematree.Compile(data.Schema.GetAttributes(), data.Schema.GetBlocks(), data.Schema.Type)
	root.ResolveTypes(ctx)
	return cursor{node: root, path: path.Empty(), sides: sides{config: config, value: data.Raw, prior: prior}}
}

func asState(plan tfsdk.Plan) tfsdk.State {
	//nolint:staticcheck // A conversion would stop compiling if the framework added a field to one of the two.
	return tfsdk.State{Schema: plan.Schema, Raw: plan.Raw}
}

// valueCursor returns a cursor on a value that no schema declares.
func valueCursor(ctx context.Context, value attr.Value) (cursor, error) {
	raw, err := value.ToTerraformValue(ctx)
	if err != nil {
		return cursor{}, err
	}
	n := &node{Kind: schematree.Inner, Type: value.Type(ctx)}
	n.ResolveTypes(ctx)
	return cursor{node: n, sides: sides{value: raw}}, nil
}

// locate returns the cursor that a path leads to from the root c.
func (c cursor) locate(ctx context.Context, at path.Path) (cursor, error) {
	for _, step := range at.Steps() {
		switch step := step.(type) {
		case path.PathStepAttributeName:
			c = c.child(tfvalue.Named(string(step)))
		case path.PathStepElementKeyString:
			c = c.child(tfvalue.Named(string(step)))
		case path.PathStepElementKeyInt:
			c = c.child(tfvalue.Nth(int(step)))
		case path.PathStepElementKeyValue:
			value, err := step.ToTerraformValue(ctx)
			if err != nil {
				return c, err
			}
			set := c
			c = cursor{node: set.node.Element, parent: &set, path: set.path.AtSetValue(step.Value)}
			c.sides = set.find(ctx, value)
		}
	}
	return c, nil
}

// child steps into any value but a set of nested objects.
func (c cursor) child(slot tfvalue.Slot) cursor {
	child := cursor{node: nodeAt(c.node, slot), parent: &c, path: c.path, sides: sides{
		config: tfvalue.Part(c.config, slot), value: tfvalue.Part(c.value, slot),
		prior: tfvalue.Part(c.prior, slot), given: tfvalue.Part(c.given, slot),
	}}
	switch {
	case child.node.Kind == schematree.Inner:
	case slot.Index >= 0:
		child.path = c.path.AtListIndex(slot.Index)
	case c.node.Element != nil:
		child.path = c.path.AtMapKey(slot.Name)
	default:
		child.path = c.path.AtName(slot.Name)
	}
	return child
}

// undeclared stands for everything inside a dynamic value or a tuple.
var undeclared = &node{Kind: schematree.Inner, Raw: tfvalue.DynamicType}

func nodeAt(n *node, slot tfvalue.Slot) *node {
	return cmp.Or(n.Element, n.Attribute(slot.Name), undeclared)
}

// children returns the way to step into any part of c's value.
func (c cursor) children(ctx context.Context) func(tfvalue.Slot) cursor {
	if !isSet(c.node.Raw) || !c.node.Nested() {
		return c.child
	}
	elements := c.elements(ctx)
	return func(slot tfvalue.Slot) cursor {
		element := elements[slot.Index]
		return cursor{node: c.node.Element, parent: &c, path: c.pathTo(ctx, element.value), sides: element}
	}
}

// pathTo returns the path of an element of the set at c.
func (c cursor) pathTo(ctx context.Context, element tftypes.Value) path.Path {
	key, err := c.node.Element.Type.ValueFromTerraform(ctx, element)
	if err != nil {
		return c.path // The framework makes the same conversion, and reports the failure.
	}
	return c.path.AtSetValue(key)
}

// rewrite returns c's value with each attribute, block or object directly
// below it replaced by what edit returns.
func (c cursor) rewrite(ctx context.Context, edit func(cursor) tftypes.Value) tftypes.Value {
	if !c.node.Nested() {
		return c.value
	}
	child := c.children(ctx)
	edited, _ := tfvalue.Rewrite(c.value, func(slot tfvalue.Slot, _ tftypes.Value) (tftypes.Value, bool) {
		return edit(child(slot)), true
	})
	return edited
}

// rewriteAll is rewrite for the outermost places, at any depth, whose nodes pass test.
func (c cursor) rewriteAll(ctx context.Context, test func(*node) bool, edit func(cursor) tftypes.Value) tftypes.Value {
	switch {
	case test(c.node):
		return edit(c)
	case !c.node.Holds(test):
		return c.value
	}
	return c.rewrite(ctx, func(child cursor) tftypes.Value { return child.rewriteAll(ctx, test, edit) })
}

// all returns the places that rewriteAll would edit, in no order.
func (c cursor) all(ctx context.Context, test func(*node) bool) (found []cursor) {
	c.rewriteAll(ctx, test, func(place cursor) tftypes.Value {
		found = append(found, place)
		return place.value
	})
	return found
}

// lineage returns the cursors from the root down to c: one more than its path has steps.
func (c cursor) lineage() []cursor {
	if c.parent == nil {
		return []cursor{c}
	}
	return append(c.parent.lineage(), c)
}

func (c cursor) root() cursor { return c.lineage()[0] }

// before returns the same place in the prior state.
func (c cursor) before() cursor {
	c.config, c.value = c.prior, c.prior
	if c.parent != nil {
		c.parent = ptr.To(c.parent.before())
	}
	return c
}

func isObject(typ tftypes.Type) bool { return typ.Is(tftypes.Object{}) }
func isSet(typ tftypes.Type) bool    { return typ.Is(tftypes.Set{}) }
