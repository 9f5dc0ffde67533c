package siblings

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
)

// Resource runs a [Graph] for a resource whose nodes are the elements of one
// schema.MapNestedAttribute. Embed it, and add Metadata and Schema: it brings
// ValidateConfig, ModifyPlan, Create, Read, Update and Delete. T is the struct
// that models one element.
//
// The resource's other attributes are saved as planned, with null for unknown.
// To fill one in, define the method yourself, call the embedded one, and then
// set the attribute unless the response's state is null. A ValidateConfig or
// ModifyPlan of your own must call the embedded one too.
type Resource[T any] struct {
	// Attribute is the name of the map, a top-level attribute that is not
	// Computed.
	Attribute string

	// Refs names the attributes of a node that hold keys of other nodes. Each
	// is a string, or a list, set or map of strings, and is Computed only if it
	// has a default.
	Refs []string

	// ID names the string attribute by which the API identifies a node. An
	// update keeps it, with no plan modifier. The default is "id". If the user
	// sets it, list it in Replace, unless references follow a change of it.
	ID string

	// Replace names the attributes that the API cannot update. A change to one
	// replaces that node alone, whereas RequiresReplace would replace them all.
	// An edit that means nothing under the attribute's rules is an update.
	Replace []string

	// Name, if set, names a string attribute that the API requires to be
	// unique. See the field of the same name in [Graph].
	Name string

	// Parallelism limits the calls in flight. Zero or less means 10.
	Parallelism int

	// API is called once at the start of Create, Read, Update and Delete. values
	// holds the resource's planned values, or else its state, for an API that
	// needs one of them, such as the id of the organization that owns the nodes.
	API func(ctx context.Context, values tfsdk.State) (API[T], diag.Diagnostics)
}

// API makes the calls for single nodes. Create, Update and Delete are as in
// [Graph], and may call [Record]. All four are called concurrently.
type API[T any] interface {
	Create(ctx context.Context, key string, planned T, refs map[string]T) (T, error)
	Update(ctx context.Context, key string, prior, planned T, refs map[string]T) (T, error)
	Delete(ctx context.Context, key string, prior T) error

	// Read returns the node as it exists, or [ErrNotFound]. After an import,
	// prior holds nothing but its id.
	//
	// keyOf turns an id that the node points at into the value for a reference
	// attribute: a key, null for "", and for an object outside the map a text
	// that matches no key, so that the plan shows the drift.
	Read(ctx context.Context, key string, prior T, keyOf func(id string) types.String) (T, error)
}

// ErrNotFound is how the Read of an [API] says that a node no longer exists.
var ErrNotFound = errors.New("not found")

// A layout is a Resource's description of its nodes, checked against the schema.
type layout struct {
	attribute, id, name string
	refs, replace       []string

	resource tfsdk.State // for its schema
	nodeType attr.Type
	object   tftypes.Object
	same     hook.Same
}

func (r Resource[T]) layout(ctx context.Context, resource tfsdk.State) (*layout, diag.Diagnostics) {
	l := &layout{
		attribute: r.Attribute, id: cmp.Or(r.ID, "id"), name: r.Name,
		refs: r.Refs, replace: r.Replace, resource: resource, same: hook.SameIn(ctx),
	}
	nested, ok := resource.Schema.GetAttributes()[r.Attribute].(schema.MapNestedAttribute)
	if !ok || nested.Computed {
		return nil, l.misuse("siblings.Resource: Attribute %q is not a top-level schema.MapNestedAttribute, or is Computed", r.Attribute)
	}
	l.nodeType = nested.NestedObject.Type()
	l.object, _ = l.nodeType.TerraformType(ctx).(tftypes.Object)
	return l, l.check()
}

func (l *layout) check() diag.Diagnostics {
	of := l.object.AttributeTypes
	isString := func(t tftypes.Type) bool { return t != nil && t.Is(tftypes.String) }
	switch {
	case !isString(of[l.id]):
		return l.misuse("siblings.Resource: ID %q is not a string attribute of a node", l.id)
	case l.name != "" && !isString(of[l.name]):
		return l.misuse("siblings.Resource: Name %q is not a string attribute of a node", l.name)
	}
	for _, name := range l.refs {
		if of[name] == nil || !slices.ContainsFunc(refTypes, of[name].Equal) {
			return l.misuse("siblings.Resource: %q in Refs is not a string attribute of a node, nor a list, set or map of strings", name)
		}
		if a := l.attributeAt([]tftypes.AttributePathStep{tftypes.AttributeName(name)}); a != nil && a.IsComputed() && !hasDefault(a) {
			return l.misuse("siblings.Resource: %q in Refs is Computed without a default, so the plan cannot know it", name)
		}
	}
	for _, name := range l.replace {
		if of[name] == nil {
			return l.misuse("siblings.Resource: %q in Replace is not an attribute of a node", name)
		}
	}
	return nil
}

var refTypes = []tftypes.Type{
	tftypes.String,
	tftypes.List{ElementType: tftypes.String},
	tftypes.Set{ElementType: tftypes.String},
	tftypes.Map{ElementType: tftypes.String},
}

func (l *layout) misuse(format string, args ...any) diag.Diagnostics {
	return Diagnostics(path.Root(l.attribute), misuse(fmt.Sprintf(format, args...)))
}

// graph returns everything of a Graph but its API calls.
func (l *layout) graph() Graph[node] {
	return Graph[node]{
		Refs:    l.keys,
		Changed: l.changed,
		Relink:  l.relink,
		Replace: l.replaces,
		Name:    func(n node) string { return text(members(n.value)[l.name]) },
	}
}

// nodes returns the elements of the map in a whole resource's value, each with
// its part of config.
func (l *layout) nodes(resource, config tftypes.Value) map[string]node {
	values, configs := members(members(resource)[l.attribute]), members(members(config)[l.attribute])
	nodes := make(map[string]node, len(values))
	for key, value := range values {
		nodes[key] = node{value: value, config: configs[key]}
	}
	return nodes
}

// with returns a whole resource's value with other nodes in its map.
func (l *layout) with(resource tftypes.Value, nodes map[string]node) tftypes.Value {
	old := members(resource)[l.attribute]
	if len(nodes) == 0 && old.IsNull() {
		return resource
	}
	values := make(map[string]tftypes.Value, len(nodes))
	for key, n := range nodes {
		values[key] = n.value
	}
	return withMember(resource, l.attribute, tftypes.NewValue(old.Type(), values))
}

// diagnose is Diagnostics, down to the attribute that holds a faulty reference.
func (l *layout) diagnose(nodes map[string]node, err error) diag.Diagnostics {
	root := path.Root(l.attribute)
	return diagnose(root, err, func(e *Error) path.Path {
		for _, name := range l.refs {
			if e.Ref != "" && slices.Contains(texts(members(nodes[e.Key].value)[name]), e.Ref) {
				return root.AtMapKey(e.Key).AtName(name)
			}
		}
		return root.AtMapKey(e.Key)
	})
}
