package providertest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/explain"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/supply"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/symptom"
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

	provider       provider.Provider
	providerConfig Values
	configured     *tfprotov6.ConfigureProviderRequest

	api     *api
	state   tftypes.Value
	private []byte
}

func rehearse(ctx context.Context, p provider.Provider, s subject, providerConfig Values) *rehearsal {
	r := &rehearsal{subject: s, ctx: ctx, provider: p, api: &api{}, state: tfvalue.Null(s.root.Raw)}
	r.providerConfig = providerConfig
	r.start(nil)
	return r
}

// start starts a new server, as each run of Terraform does, with edits to the provider's block. State stays.
func (r *rehearsal) start(edits Values) {
	r.server = providerserver.NewProtocol6(standInProvider{r.provider, r.subject, r.api})()
	if r.providerConfig != nil || edits != nil {
		root := r.providerRoot
		r.configured = &tfprotov6.ConfigureProviderRequest{Config: r.encode(root, r.object(root, r.providerConfig, edits))}
		r.check("configuring the provider", call(r, r.server.ConfigureProvider, r.configured).Diagnostics)
	}
}

// call makes one request, unless an earlier step has failed.
func call[Req, Resp any](r *rehearsal, method func(context.Context, *Req) (*Resp, error), req *Req) *Resp {
	if r.err == nil {
		resp, err := method(symptom.Rehearsal(r.ctx), req)
		if r.err = err; err == nil {
			return resp
		}
	}
	return new(Resp)
}

var errNoProviderConfig = errors.New("the provider supplies a value of this resource, so set ProviderConfig in the Table. " +
	"It takes the attributes of the provider's block, or providertest.Values{} for none")

func (r *rehearsal) check(step string, diags []*tfprotov6.Diagnostic) {
	err := failure(diags)
	switch {
	case err == nil:
	// The server takes this for a bug in the provider, since Terraform always configures one first.
	case strings.Contains(err.Error(), supply.ErrUnconfigured.Error()):
		r.err = errNoProviderConfig
	default:
		r.err = fmt.Errorf("%s failed: %w", step, err)
	}
}

// object returns a configuration in which each layer lies on top of those before it.
func (r *rehearsal) object(root *schematree.Node, layers ...Values) tftypes.Value {
	object := hollow(root)
	for _, layer := range layers {
		var err error
		object, err = converter{}.assign(root, object, layer)
		r.err = cmp.Or(r.err, err)
	}
	return object
}

func (r *rehearsal) encode(root *schematree.Node, value tftypes.Value) *tfprotov6.DynamicValue {
	wire, err := tfprotov6.NewDynamicValue(root.Raw, core.Sorted(value))
	r.err = cmp.Or(r.err, err)
	return &wire
}

// A plan is the server's answer to one configuration.
type plan struct {
	config, planned tftypes.Value
	private         []byte
	action          Action
}

// plan plans a configuration as "terraform apply" does: once, and again just before the write.
func (r *rehearsal) plan(config tftypes.Value) plan {
	config = core.Sorted(config)
	r.check("validation", call(r, r.server.ValidateResourceConfig, &tfprotov6.ValidateResourceConfigRequest{
		TypeName: r.typeName, Config: r.encode(r.root, config),
		ClientCapabilities: &tfprotov6.ValidateResourceConfigClientCapabilities{WriteOnlyAttributesAllowed: true},
	}).Diagnostics)
	prior, private := r.state, r.private
	first := r.planOnce(config, prior, private)
	action := first.action
	switch action {
	case Nothing:
		return first
	case Replace:
		prior, private = tfvalue.Null(r.root.Raw), nil
		first = r.planOnce(config, prior, private)
	}
	final := r.planOnce(config, prior, private)
	if r.err == nil && !tfvalue.Equal(first.planned, final.planned) && r.rejected(first, final.planned) != nil {
		r.err = errors.New("the final plan is inconsistent to Terraform: a Default, a plan modifier or " +
			"ModifyPlan plans another value each time. Plan that value as unknown")
	}
	final.action = action
	return final
}

func (r *rehearsal) planOnce(config, prior tftypes.Value, private []byte) plan {
	resp := call(r, r.server.PlanResourceChange, &tfprotov6.PlanResourceChangeRequest{
		TypeName: r.typeName, Config: r.encode(r.root, config), PriorState: r.encode(r.root, prior),
		PriorPrivate: private, ProposedNewState: r.encode(r.root, core.Proposed(r.root, prior, config)),
	})
	r.check("the plan", resp.Diagnostics)
	p := plan{config: config, planned: r.decode(resp.PlannedState), private: resp.PlannedPrivate, action: Update}
	if r.err != nil {
		return p
	}
	nowhere := func(at *tftypes.AttributePath) bool { return core.LeadsNowhere(prior, p.planned, at) }
	switch n := core.Invalid(r.root, prior, config, p.planned); {
	case n != nil:
		r.err = fmt.Errorf("the plan of %s is invalid to Terraform: a plan modifier or ModifyPlan may "+
			"plan the configured value, or the stored one if neither is null, and nothing else", n)
	case prior.IsNull():
	case slices.ContainsFunc(resp.RequiresReplace, nowhere):
		r.err = errors.New("the plan is invalid to Terraform: RequiresReplace has a path that is " +
			"neither in the state nor in the plan")
	case core.Replaces(r.root, prior, p.planned, resp.RequiresReplace):
		p.action = Replace
	case tfvalue.Equal(prior, core.Sorted(p.planned)):
		p.action = Nothing
	}
	return p
}

// rejected returns why Terraform would not take a result for a plan, or nil if it would.
func (r *rehearsal) rejected(p plan, result tftypes.Value) []explain.Finding {
	return explain.Explain(r.root, explain.Write{Config: p.config, Planned: p.planned, Result: result, Settings: r.settings(r.configured)})
}

// create applies a first configuration and refreshes. The API answers as planned, but for the
// values in got, which c converts. It returns why Terraform would reject the result, if it would.
func (r *rehearsal) create(wrote tftypes.Value, got Values, c converter) []explain.Finding {
	r.state, r.private = tfvalue.Null(r.root.Raw), nil
	p := r.plan(wrote)
	c.answers = true
	answer, err := c.assign(r.root, tfvalue.WithoutUnknowns(p.planned), got)
	if r.err = cmp.Or(r.err, err); r.err != nil {
		return nil
	}
	return r.rejected(p, r.store(p, answer))
}

// store applies the plan of a new object and refreshes. The API gives both the same answer.
func (r *rehearsal) store(p plan, answer tftypes.Value) (result tftypes.Value) {
	r.api.holds = answer
	result, r.private = r.apply(p)
	r.state = result
	r.refresh()
	return result
}

func (r *rehearsal) refresh() {
	read := call(r, r.server.ReadResource, &tfprotov6.ReadResourceRequest{
		TypeName: r.typeName, CurrentState: r.encode(r.root, withNumbers(r.state, saved)), Private: r.private,
	})
	r.check("the refresh", read.Diagnostics)
	r.state, r.private = core.Sorted(r.decode(read.NewState)), read.Private
}

// ignores reports whether a configuration would cause no write. It is not validated.
func (r *rehearsal) ignores(config tftypes.Value) bool {
	p := r.planOnce(core.Sorted(config), r.state, r.private)
	return p.action == Nothing || (p.action == Update && r.isQuiet(p))
}

// isQuiet applies an update, and reports whether that went without a call of Update.
func (r *rehearsal) isQuiet(p plan) bool {
	r.api.updated = false
	r.apply(p)
	return !r.api.updated
}

func (r *rehearsal) apply(p plan) (result tftypes.Value, private []byte) {
	applied := call(r, r.server.ApplyResourceChange, &tfprotov6.ApplyResourceChangeRequest{
		TypeName: r.typeName, Config: r.encode(r.root, p.config), PriorState: r.encode(r.root, r.state),
		PlannedState: r.encode(r.root, p.planned), PlannedPrivate: p.private,
	})
	r.check("the apply", applied.Diagnostics)
	return r.decode(applied.NewState), applied.Private
}
