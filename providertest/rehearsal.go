package providertest

import (
	"cmp"
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/explain"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

// A rehearsal plays Terraform's part for one instance of a resource, on a server of its own.
// After the first error, which it keeps, its results mean nothing.
type rehearsal struct {
	subject
	ctx    context.Context
	server tfprotov6.ProviderServer
	err    error

	// answer is what the API holds.
	answer  tftypes.Value
	state   tftypes.Value
	private []byte
}

func rehearse(ctx context.Context, p provider.Provider, s subject, providerConfig Values) *rehearsal {
	r := &rehearsal{subject: s, ctx: ctx, state: tfvalue.Null(s.root.Raw)}
	r.server = providerserver.NewProtocol6(standInProvider{p, s, &r.answer})()
	if providerConfig != nil {
		var resp provider.SchemaResponse
		p.Schema(ctx, provider.SchemaRequest{}, &resp)
		root := schematree.Of(ctx, resp.Schema)
		req := &tfprotov6.ConfigureProviderRequest{Config: r.encode(root, r.object(root, providerConfig))}
		r.check("configuring the provider", call(r, r.server.ConfigureProvider, req).Diagnostics)
	}
	return r
}

// call makes one request, unless an earlier step has failed.
func call[Req, Resp any](r *rehearsal, method func(context.Context, *Req) (*Resp, error), req *Req) *Resp {
	if r.err == nil {
		resp, err := method(r.ctx, req)
		if r.err = err; err == nil {
			return resp
		}
	}
	return new(Resp)
}

func (r *rehearsal) check(step string, diags []*tfprotov6.Diagnostic) {
	if err := failure(diags); err != nil {
		r.err = fmt.Errorf("%s failed: %w", step, err)
	}
}

func (r *rehearsal) object(root *schematree.Node, values Values) tftypes.Value {
	value, err := values.object(root)
	if r.err = cmp.Or(r.err, err); err != nil {
		return tfvalue.Null(root.Raw)
	}
	return value
}

func (r *rehearsal) encode(root *schematree.Node, value tftypes.Value) *tfprotov6.DynamicValue {
	wire, err := tfprotov6.NewDynamicValue(root.Raw, sorted(value))
	r.err = cmp.Or(r.err, err)
	return &wire
}

// A plan is the server's answer to one configuration.
type plan struct {
	config, planned tftypes.Value
	private         []byte
	action          Action
}

func (r *rehearsal) plan(values Values) plan {
	p := plan{config: sorted(r.object(r.root, values)), action: Update}
	config := r.encode(r.root, p.config)
	r.check("validation", call(r, r.server.ValidateResourceConfig, &tfprotov6.ValidateResourceConfigRequest{
		TypeName: r.typeName, Config: config,
		ClientCapabilities: &tfprotov6.ValidateResourceConfigClientCapabilities{WriteOnlyAttributesAllowed: true},
	}).Diagnostics)
	resp := call(r, r.server.PlanResourceChange, &tfprotov6.PlanResourceChangeRequest{
		TypeName: r.typeName, Config: config, PriorState: r.encode(r.root, r.state), PriorPrivate: r.private,
		ProposedNewState: r.encode(r.root, proposed(r.root, r.state, p.config)),
	})
	r.check("the plan", resp.Diagnostics)
	p.planned, p.private = r.decode(resp.PlannedState), resp.PlannedPrivate

	if n := refused(r.root, r.state, p.config, p.planned); n != nil && r.err == nil {
		r.err = fmt.Errorf("the plan of %s is invalid to Terraform: a plan modifier or ModifyPlan may "+
			"plan the configured value, or the stored one if neither is null, and nothing else", n)
	}
	if hook.Replaces(r.root, r.state, p.planned, resp.RequiresReplace) {
		p.action = Replace
	} else if tfvalue.Equal(r.state, p.planned) {
		p.action = Nothing
	}
	return p
}

// create applies a first configuration and refreshes. The API answers as planned, but for
// the attributes in got. It returns why Terraform would reject the result, if it would.
func (r *rehearsal) create(wrote, got Values) []explain.Finding {
	p, answered := r.plan(wrote), r.object(r.root, got)
	if r.err != nil {
		return nil
	}
	r.answer = tfvalue.WithoutUnknowns(p.planned)
	for name := range got {
		r.answer = tfvalue.With(r.answer, name, tfvalue.Child(answered, name))
	}
	applied := call(r, r.server.ApplyResourceChange, &tfprotov6.ApplyResourceChangeRequest{
		TypeName: r.typeName, Config: r.encode(r.root, p.config), PriorState: r.encode(r.root, r.state),
		PlannedState: r.encode(r.root, p.planned), PlannedPrivate: p.private,
	})
	r.check("the apply", applied.Diagnostics)
	result := r.decode(applied.NewState)
	read := call(r, r.server.ReadResource, &tfprotov6.ReadResourceRequest{
		TypeName: r.typeName, CurrentState: applied.NewState, Private: applied.Private,
	})
	r.check("the refresh", read.Diagnostics)
	r.state, r.private = sorted(r.decode(read.NewState)), read.Private
	return explain.Explain(r.root, explain.Write{Config: p.config, Planned: p.planned, Result: result})
}
