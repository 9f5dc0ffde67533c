package linear

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/ptr"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Objects are those of one request, as they are encoded. Any may be nil.
type Objects struct {
	Config, Prior *tfprotov6.DynamicValue
	// Proposed is set in a plan, and Planned in an apply.
	Proposed, Planned *tfprotov6.DynamicValue
}

// An Exchange is one request on its way through the second server.
type Exchange struct {
	// Objects are the request's, as that server must get them.
	Objects
	// Replace has the paths for which the taken attributes' modifiers ask for a replacement.
	Replace []*tftypes.AttributePath

	*Type
	// These are whole objects. The taken values of result are the answer so far.
	configured, prior, result tftypes.Value
	// changing is the result of a plan if the framework finds a change, and defaulting has the defaults' diagnostics.
	changing   tftypes.Value
	defaulting diag.Diagnostics
	// unmodified is the plan that every modifier sees, once the first has asked for it.
	unmodified *tftypes.Value
}

type exchangeKey struct{}

// exchangeOf returns the request's exchange. The context is all that the framework passes from us to our adapters.
func exchangeOf(ctx context.Context) *Exchange { return ctx.Value(exchangeKey{}).(*Exchange) }

// The values of the stand-in. It is never configured, so the framework makes it unknown
// exactly when it would do so for the computed attributes that it stands for.
var (
	unset     = tfvalue.Null(tfvalue.StringType)
	unchanged = tftypes.NewValue(tfvalue.StringType, "unchanged")
	changed   = tftypes.NewValue(tfvalue.StringType, "changed")
)

// Begin takes the values out of a request. The second server must be called with the
// context that it returns. The exchange is nil for a request that cannot be decoded.
func (t *Type) Begin(ctx context.Context, in Objects) (context.Context, *Exchange) {
	ok := true
	decode := func(wire *tfprotov6.DynamicValue) tftypes.Value {
		if wire == nil {
			return tfvalue.Null(t.whole)
		}
		whole, err := wire.Unmarshal(t.whole)
		ok = ok && err == nil
		return t.editBlocks(whole, noBlocksAsNull)
	}
	encode := func(given *tfprotov6.DynamicValue, whole, standIn tftypes.Value) *tfprotov6.DynamicValue {
		if given == nil {
			return nil
		}
		wire, err := tfprotov6.NewDynamicValue(t.reduced, t.reduce(whole, standIn))
		ok = ok && err == nil
		return &wire
	}
	x := &Exchange{Type: t, configured: decode(in.Config), prior: decode(in.Prior), result: decode(in.Planned)}
	proposed := decode(in.Proposed)
	if !ok {
		return ctx, nil
	}
	// The stand-in is the same in the prior state and in a plan, so by itself it never looks like an edit.
	x.Config, x.Prior = encode(in.Config, x.configured, unset), encode(in.Prior, x.prior, unchanged)
	x.Planned = encode(in.Planned, x.result, unchanged)
	if in.Proposed != nil {
		x.Proposed = encode(in.Proposed, proposed, x.propose(ctx, proposed))
	}
	if !ok {
		return ctx, nil
	}
	return context.WithValue(ctx, exchangeKey{}, x), x
}

// propose applies the defaults, and returns the stand-in that tells the framework whether they leave a change.
func (x *Exchange) propose(ctx context.Context, proposed tftypes.Value) (standIn tftypes.Value) {
	standIn = unchanged
	changing := map[string]tftypes.Value{}
	// Both forms of each value are made now. Only the framework can say which counts, since a kept attribute
	// may change.
	x.result = x.rewrite(proposed, func(at *place, v tftypes.Value) tftypes.Value {
		p := at.propose(ctx, tfvalue.Child(x.configured, at.Name), v, &x.defaulting)
		v, changing[at.Name] = withoutWriteOnly(at.node, p.idle), withoutWriteOnly(at.node, p.changing)
		if !tfvalue.Equal(v, tfvalue.Child(x.prior, at.Name)) {
			standIn = changed
		}
		return v
	})
	x.changing = x.rewrite(proposed, func(at *place, _ tftypes.Value) tftypes.Value { return changing[at.Name] })
	return standIn
}

// Finish puts the taken values into the second server's answer.
func (x *Exchange) Finish(answer *tfprotov6.DynamicValue) (*tfprotov6.DynamicValue, diag.Diagnostics) {
	if answer == nil {
		return nil, nil
	}
	kept, err := answer.Unmarshal(x.reduced)
	var wire tfprotov6.DynamicValue
	if err == nil {
		wire, err = tfprotov6.NewDynamicValue(x.whole, x.editBlocks(x.expand(kept, x.result), noBlocksAsEmpty))
	}
	if err != nil { // Its text may quote a value.
		return nil, diag.Diagnostics{diag.NewErrorDiagnostic("Unable to Convert State", "The state does not have the "+
			"schema's type.\n\nThis is a bug in the provider: please report it to the provider's developers.")}
	}
	return &wire, nil
}

// config, state and plan return what the author's code sees in place of the framework's object.

func (x *Exchange) config(config tfsdk.Config) tfsdk.Config {
	config.Schema, config.Raw = x.author.Schema, x.expand(config.Raw, x.configured)
	return config
}

func (x *Exchange) state(state tfsdk.State) tfsdk.State {
	state.Schema, state.Raw = x.author.Schema, x.expand(state.Raw, x.prior)
	return state
}

func (x *Exchange) plan(plan tfsdk.Plan) tfsdk.Plan {
	plan.Schema, plan.Raw = x.author.Schema, x.expand(plan.Raw, x.result)
	return plan
}

// reveal changes the objects in a plan modifier's request to those that the author's code sees.
func (x *Exchange) reveal(config *tfsdk.Config, state *tfsdk.State, plan *tfsdk.Plan) {
	if x.unmodified == nil {
		// An unknown stand-in says that the framework has found a change, here or in a kept attribute.
		if !tfvalue.Child(plan.Raw, x.standIn()).IsKnown() {
			x.result = x.changing
		}
		x.unmodified = ptr.To(x.plan(*plan).Raw)
	}
	*config, *state = x.config(*config), x.state(*state)
	plan.Schema, plan.Raw = x.author.Schema, *x.unmodified
}

// keep takes the author's answer, and returns the part of it that is the framework's.
func (x *Exchange) keep(answer tftypes.Value) tftypes.Value {
	x.result = answer
	return x.reduce(answer, unchanged)
}

// store is [Exchange.keep] for a state that was read or written. Unless that failed,
// it first does what the framework would do next, given what was there before.
func (x *Exchange) store(ctx context.Context, state *tfsdk.State, wrote tftypes.Value, diags *diag.Diagnostics) {
	if !diags.HasError() {
		var r respelling
		state.Raw = x.rewrite(x.editBlocks(state.Raw, noBlocksAsNull), func(at *place, got tftypes.Value) tftypes.Value {
			found := at.check(ctx, got)
			r.diags, r.failed = append(r.diags, found...), r.failed || found.HasError()
			respelled := r.respell(ctx, at.node, tfvalue.Child(wrote, at.Name), got)
			// After an error the framework stores the answer as it is.
			if !r.failed {
				got = respelled
			}
			return withoutWriteOnly(at.node, got)
		})
		diags.Append(r.diags...)
	}
	state.Schema, state.Raw = x.framework.Schema, x.keep(state.Raw)
}

// standIn is the stand-in's validator and plan modifier, which run those of the taken attributes.
type standIn struct{}

func (standIn) Description(context.Context) string         { return "fastset.Linear()" }
func (standIn) MarkdownDescription(context.Context) string { return "fastset.Linear()" }

// ValidateString runs when the framework comes to the stand-in, so the diagnostics arrive with those of the
// kept attributes.
func (standIn) ValidateString(ctx context.Context, req validator.StringRequest, resp *validator.StringResponse) {
	x := exchangeOf(ctx)
	req.Config = x.config(req.Config)
	for _, n := range x.taken {
		at := &place{node: n}
		resp.Diagnostics = append(resp.Diagnostics, at.validateAll(ctx, req, tfvalue.Child(x.configured, n.Name))...)
	}
}

// PlanModifyString runs after the framework has decided whether anything changes, which is when it would run
// the modifiers of the taken attributes. It leaves the stand-in's own value alone.
func (standIn) PlanModifyString(
	ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse,
) {
	x := exchangeOf(ctx)
	x.reveal(&req.Config, &req.State, &req.Plan)
	// A Default that failed is reported here, since no diagnostic could be returned before.
	m := modifying{request: req, diags: x.defaulting, failed: x.defaulting.HasError()}
	// The framework checks a value's type when it reads it for the modifiers, and when it stores their answer.
	check := func(at *place, v tftypes.Value) {
		if !m.failed {
			found := at.check(ctx, v)
			m.diags, m.failed = append(m.diags, found...), found.HasError()
		}
	}
	x.result = x.rewrite(x.result, func(at *place, v tftypes.Value) tftypes.Value {
		check(at, v)
		if at.modifies && !m.failed {
			v = m.modify(ctx, at, tfvalue.Child(x.configured, at.Name), tfvalue.Child(x.prior, at.Name), v)
			check(at, v)
		}
		return v
	})
	x.Replace, resp.Diagnostics = m.replace, m.diags
}
