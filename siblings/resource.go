package siblings

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Resource runs a [Graph] for a resource whose nodes are the elements of one
// schema.MapNestedAttribute. Embed it, and add Metadata and Schema: it brings
// ValidateConfig, ModifyPlan, Create, Read, Update and Delete. T is the struct that
// models one element.
//
// The resource's other attributes are saved as planned, with null for unknown. To
// fill one in, define the method yourself, call the embedded one, and then set the
// attribute unless the response's state is null. A ValidateConfig or ModifyPlan of
// your own must call the embedded one too.
//
// # Diagnostics
//
// Terraform prints the HCL at an error's path. So if the map is Sensitive, or its
// nodes have a Sensitive or write-only attribute, errors have no path and name the
// attribute in their text. The warning about replaced nodes never has a path, since
// a provider cannot see sensitive(). If the map is Sensitive, it counts the nodes
// in place of naming them. A panic is reported with its file and line, and without
// its value.
//
// # State after a failure
//
// A reference to a node that was deleted outside Terraform is stored as "a (gone)",
// and one to an object that is not in the map as "id-7 (unmanaged)". The suffix is
// repeated if a real key has the same text. It is never parsed: a node is updated
// whenever it refers to a key that state lacks.
//
// When an apply fails, the framework does not ask custom types whether the API only
// respelled a value. So each node that was written is saved with its planned
// spelling, and the next refresh compares that with the API's.
type Resource[T any] struct {
	friends

	// Attribute is the name of the map, a top-level attribute that is not
	// Computed.
	Attribute string

	// Refs names the attributes of a node that hold keys of other nodes. Each
	// is a string, or a list, set or map of strings, and is Computed only if it
	// has a default.
	Refs []string

	// ID names the string attribute by which the API identifies a node. An
	// update keeps it, with no plan modifier. The default is "id". If the user
	// sets it, list it in Replace. You may leave it out if the API can change it,
	// and then updates the references to it by itself.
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
//
// In Create and Update, planned has the node's write-only values, which never reach
// state.
type API[T any] interface {
	Create(ctx context.Context, key string, planned T, refs map[string]T) (T, error)
	Update(ctx context.Context, key string, prior, planned T, refs map[string]T) (T, error)
	Delete(ctx context.Context, key string, prior T) error

	// Read returns the node as it exists, or [ErrNotFound]. After an import,
	// prior holds nothing but its id.
	//
	// keyOf turns an id that the node points at into the value for a reference
	// attribute. That is the key of the node with that id, or null for "". For an
	// object that is not in the map it is a text that matches no key, so that the
	// plan shows the difference.
	Read(ctx context.Context, key string, prior T, keyOf func(id string) types.String) (T, error)
}

// ErrNotFound is how the Read of an [API] says that a node no longer exists.
// It is the same value as semequal.ErrNotFound, which semequal.Find returns.
var ErrNotFound = matching.ErrNotFound

// A layout is a Resource's description of its nodes, checked against the schema.
type layout struct {
	attribute, id, name string
	refs, replace       []string

	root, element *schematree.Node // the resource, and one node
	same          hook.Same
}

func (r Resource[T]) layout(ctx context.Context, root *schematree.Node) (*layout, diag.Diagnostics) {
	l := &layout{
		attribute: r.Attribute, id: cmp.Or(r.ID, "id"), name: r.Name,
		refs: r.Refs, replace: r.Replace, root: root, same: hook.SameIn(ctx),
	}
	nodes := l.root.Attribute(r.Attribute)
	if nodes == nil || nodes.Kind != schematree.NestedAttribute || !nodes.Raw.Is(tftypes.Map{}) || nodes.Computed {
		return nil, l.misuse("Attribute %q is not a top-level schema.MapNestedAttribute, or is Computed", r.Attribute)
	}
	l.element = nodes.Element
	return l, l.check()
}

func (l *layout) check() diag.Diagnostics {
	of := l.element.Attribute
	isString := func(a *schematree.Node) bool { return a != nil && a.Raw.Is(tftypes.String) }
	switch {
	case !isString(of(l.id)):
		return l.misuse("ID %q is not a string attribute of a node", l.id)
	case l.name != "" && !isString(of(l.name)):
		return l.misuse("Name %q is not a string attribute of a node", l.name)
	}
	for _, name := range l.refs {
		switch a := of(name); {
		case a == nil || !slices.ContainsFunc(refTypes, a.Raw.Equal):
			return l.misuse("%q in Refs is not a string attribute of a node, nor a list, set or map of strings", name)
		case a.Computed && !a.HasDefault():
			return l.misuse("%q in Refs is Computed without a default, so the plan cannot know it", name)
		}
	}
	for _, name := range l.replace {
		if of(name) == nil {
			return l.misuse("%q in Replace is not an attribute of a node", name)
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
	return l.diagnose(nil, misuse("siblings.Resource: "+fmt.Sprintf(format, args...)))
}

// graph returns everything of a Graph but its API calls.
func (l *layout) graph() Graph[node] {
	return Graph[node]{
		Refs:    l.keys,
		Changed: l.changed,
		Relink:  l.relink,
		Replace: l.replaces,
		Name:    func(n node) string { return tfvalue.String(tfvalue.Child(n.value, l.name)) },
	}
}

// nodes returns the elements of the map in a whole resource's value, each with
// its part of config.
func (l *layout) nodes(resource, config tftypes.Value) map[string]node {
	values := tfvalue.Entries(tfvalue.Child(resource, l.attribute))
	configs := tfvalue.Entries(tfvalue.Child(config, l.attribute))
	nodes := make(map[string]node, len(values))
	for key, value := range values {
		nodes[key] = node{value: value, config: configs[key]}
	}
	return nodes
}

// with returns a whole resource's value with other nodes in its map.
func (l *layout) with(resource tftypes.Value, nodes map[string]node) tftypes.Value {
	old := tfvalue.Child(resource, l.attribute)
	if len(nodes) == 0 && old.IsNull() {
		return resource
	}
	values := make(map[string]tftypes.Value, len(nodes))
	for key, n := range nodes {
		values[key] = n.value
	}
	return tfvalue.With(resource, l.attribute, tftypes.NewValue(old.Type(), values))
}

// diagnose is Diagnostics, down to the attribute that holds a faulty reference,
// and without a path where that could show a secret.
func (l *layout) diagnose(nodes map[string]node, err error) diag.Diagnostics {
	root := path.Root(l.attribute)
	return schematree.Discreet(l.root, diagnose(root, err, func(e *Error) path.Path {
		for _, name := range l.refs {
			if e.Ref != "" && slices.Contains(texts(tfvalue.Child(nodes[e.Key].value, name)), e.Ref) {
				return root.AtMapKey(e.Key).AtName(name)
			}
		}
		return root.AtMapKey(e.Key)
	})...)
}
