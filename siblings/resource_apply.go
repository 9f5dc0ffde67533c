package siblings

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Create creates every node. If it fails after making some, they are saved and
// Terraform taints the resource; if it made none, nothing is saved.
func (r Resource[T]) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	c := r.connect(ctx, tfsdk.State{Schema: req.Plan.Schema, Raw: req.Plan.Raw}, &resp.Diagnostics)
	if c == nil {
		return
	}
	nodes, diags := c.apply(ctx, nil, c.nodes(req.Plan.Raw, req.Config.Raw))
	if len(nodes) > 0 || !diags.HasError() {
		resp.State.Raw = tfvalue.WithoutUnknowns(c.with(req.Plan.Raw, nodes))
		diags = withTaintAdvice(diags)
	}
	resp.Diagnostics.Append(diags...)
}

// withTaintAdvice adds the way out of a taint to the last of errs. A warning in
// place of the error would avoid the taint, but Terraform would then go on to the
// resources that depend on this one, with null for the ids that are missing.
func withTaintAdvice(errs diag.Diagnostics) diag.Diagnostics {
	if len(errs) == 0 {
		return nil
	}
	last := errs[len(errs)-1]
	var advised diag.Diagnostic = diag.NewErrorDiagnostic(last.Summary(), last.Detail()+"\n\n"+
		"The items made so far are saved, but the resource is now tainted, so the next apply would delete them all "+
		`and start again. To keep them, first run "terraform untaint" or "tofu untaint" on this resource.`)
	if located, ok := last.(diag.DiagnosticWithPath); ok {
		advised = diag.WithPath(located.Path(), advised)
	}
	return append(errs[:len(errs)-1], advised)
}

// Update applies the plan. If it fails, state holds the nodes that exist and
// the prior values of the resource's other attributes.
func (r Resource[T]) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	c := r.connect(ctx, tfsdk.State{Schema: req.Plan.Schema, Raw: req.Plan.Raw}, &resp.Diagnostics)
	if c == nil {
		return
	}
	nodes, diags := c.apply(ctx, c.nodes(req.State.Raw, tftypes.Value{}), c.nodes(req.Plan.Raw, req.Config.Raw))
	resp.Diagnostics.Append(diags...)
	rest := req.Plan.Raw
	if diags.HasError() {
		rest = req.State.Raw
	}
	resp.State.Raw = tfvalue.WithoutUnknowns(c.with(rest, nodes))
}

// Delete deletes every node. If it fails, state holds those that remain.
func (r Resource[T]) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	c := r.connect(ctx, req.State, &resp.Diagnostics)
	if c == nil {
		return
	}
	nodes, diags := c.apply(ctx, c.nodes(req.State.Raw, tftypes.Value{}), nil)
	resp.Diagnostics.Append(diags...)
	resp.State.Raw = c.with(req.State.Raw, nodes)
}

// A client speaks to an API in terms of nodes.
type client[T any] struct {
	*layout
	api         API[T]
	parallelism int
}

// connect returns nil after adding an error to diags.
func (r Resource[T]) connect(ctx context.Context, values tfsdk.State, diags *diag.Diagnostics) *client[T] {
	l, problems := r.layout(ctx, schematree.Of(ctx, values.Schema))
	if diags.Append(problems...); problems.HasError() {
		return nil
	}
	if r.API == nil {
		diags.Append(l.misuse("API is nil")...)
		return nil
	}
	defer func() {
		if v := recover(); v != nil {
			diags.Append(l.diagnose(nil, panicked(v))...)
		}
	}()
	api, problems := r.API(ctx, values)
	if diags.Append(problems...); problems.HasError() {
		return nil
	}
	return &client[T]{layout: l, api: api, parallelism: r.Parallelism}
}

func (c *client[T]) apply(ctx context.Context, prior, planned map[string]node) (map[string]node, diag.Diagnostics) {
	g := c.graph()
	g.Parallelism = c.parallelism
	g.Create = func(ctx context.Context, key string, planned node, refs map[string]node) (node, error) {
		return c.write(ctx, planned, func(ctx context.Context) (T, error) {
			return c.api.Create(ctx, key, c.request(ctx, planned), c.models(ctx, refs))
		})
	}
	g.Update = func(ctx context.Context, key string, prior, planned node, refs map[string]node) (node, error) {
		// The plan has no id if the provider's own ModifyPlan hides ours.
		if c.idOf(planned) == "" {
			planned = c.withIDOf(prior, planned)
		}
		return c.write(ctx, planned, func(ctx context.Context) (T, error) {
			return c.api.Update(ctx, key, c.model(ctx, prior), c.request(ctx, planned), c.models(ctx, refs))
		})
	}
	g.Delete = func(ctx context.Context, key string, prior node) error {
		return c.api.Delete(c.recording(ctx, prior), key, c.model(ctx, prior))
	}
	nodes, err := g.Apply(ctx, prior, planned)
	if err != nil {
		for key, n := range nodes {
			nodes[key] = c.asWritten(n)
		}
	}
	return nodes, c.diagnose(planned, err)
}

// write runs a Create or an Update. An object that exists stays in state even
// if the model that describes it cannot be converted.
func (c *client[T]) write(ctx context.Context, planned node, call func(context.Context) (T, error)) (node, error) {
	model, err := call(c.recording(ctx, planned))
	if err != nil {
		return node{}, err
	}
	n, err := c.node(ctx, model, planned)
	Record(ctx, n)
	n.wrote = planned.value
	return n, err
}

// recording returns a context in which Record takes a T.
func (c *client[T]) recording(ctx context.Context, like node) context.Context {
	return withRecorder(ctx, func(model T) {
		n, _ := c.node(ctx, model, like) // a record may be sketchy; only a result must convert in full
		Record(ctx, n)
	})
}
