package siblings

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"golang.org/x/text/unicode/norm"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Read refreshes every node, and drops those that are gone so that the next
// apply creates them again. If any read fails, state stays as it was.
func (r Resource[T]) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	c := r.connect(ctx, req.State, &resp.Diagnostics)
	if c == nil {
		return
	}
	nodes := c.nodes(req.State.Raw, tftypes.Value{})
	keys := slices.Sorted(maps.Keys(nodes))
	keyOf := c.keyOf(nodes, keys)

	fresh, steps := make([]node, len(keys)), make([]step, len(keys))
	for i, key := range keys {
		steps[i].do = func(ctx context.Context) error {
			return attempt("read", key, func() (err error) {
				fresh[i], err = c.read(ctx, key, nodes[key], keyOf)
				return err
			})
		}
	}
	if errs := run(ctx, steps, c.parallelism); len(errs) > 0 {
		resp.Diagnostics.Append(c.diagnose(nil, errors.Join(errs...))...)
		return
	}

	for i, key := range keys {
		if nodes[key] = fresh[i]; !tfvalue.Present(fresh[i].value) {
			delete(nodes, key)
		}
	}
	resp.State.Raw = c.with(req.State.Raw, nodes)
}

// read returns the zero node for one that is gone.
func (c *client[T]) read(ctx context.Context, key string, prior node, keyOf func(string) types.String) (node, error) {
	model, err := c.api.Read(ctx, key, c.model(ctx, prior), keyOf)
	if errors.Is(err, ErrNotFound) {
		return node{}, nil
	}
	if err != nil {
		return node{}, err
	}
	return c.node(ctx, model, prior)
}

func (l *layout) keyOf(nodes map[string]node, keys []string) func(id string) types.String {
	byID := make(map[string]string, len(nodes))
	for _, key := range keys {
		byID[l.idOf(nodes[key])] = key
	}
	return func(id string) types.String {
		if id == "" {
			return types.StringNull()
		}
		id = norm.NFC.String(id) // as Terraform has saved it
		key, ok := byID[id]
		for taken := !ok; taken; _, taken = nodes[key] {
			id += " (unmanaged)"
			key = id
		}
		return types.StringValue(key)
	}
}

// Import is for a resource's ImportState. It puts a node in state for each key
// and id in ids, which Read then fills in. Set any other attribute that API
// needs as usual.
func (r Resource[T]) Import(ctx context.Context, ids map[string]string, resp *resource.ImportStateResponse) {
	l, diags := r.layout(ctx, schematree.Of(ctx, resp.State.Schema))
	if resp.Diagnostics.Append(diags...); diags.HasError() {
		return
	}
	empty := filled(l.element, tfvalue.Null)
	values := make(map[string]tftypes.Value, len(ids))
	for key, id := range ids {
		values[key] = tfvalue.With(empty, l.id, tftypes.NewValue(tftypes.String, id))
	}
	if resp.State.Raw.IsNull() {
		resp.State.Raw = filled(l.root, tfvalue.Null)
	}
	resp.State.Raw = tfvalue.With(resp.State.Raw, l.attribute, tftypes.NewValue(l.element.Parent.Raw, values))
}
