package planmodifier

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// MarkComputedUnknown lets Update change computed attributes when it was a plan
// modifier, such as [UpdateTriggeredBy], that brought the update about. The
// framework makes them unknown only for changes that it sees before modifiers
// run, and Terraform rejects an Update that departs from a known value.
//
// Call it in the resource's ModifyPlan, after any change of your own that
// forces an update and before you plan computed values of your own. If
// resp.Plan is an update, every attribute that is Computed, null in the
// configuration and without a Default becomes unknown, at any depth, and then
// goes through its own plan modifiers again, so UseStateForUnknown holds. It
// does nothing to a create, a destroy or an empty plan.
//
// It never asks for a replacement. An attribute whose modifiers would do so on
// seeing it unknown keeps the value that it had.
func MarkComputedUnknown(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.State.Raw.IsNull() || resp.Plan.Raw.IsNull() || resp.Diagnostics.HasError() || tfvalue.Equal(resp.Plan.Raw, req.State.Raw) {
		return
	}
	root := rootCursor(ctx, req.Config.Raw, tfsdk.State(resp.Plan), req.State.Raw)
	if hasUnknownTrigger(ctx, root) {
		ctx = context.WithValue(ctx, tentativeKey{}, true)
	}
	replanner := replanner{
		resource: StringRequest{
			Config:  req.Config,
			Plan:    tfsdk.Plan{Schema: resp.Plan.Schema, Raw: marked(ctx, root)},
			State:   req.State,
			Private: resp.Private,
		},
		diags: &resp.Diagnostics,
	}
	resp.Plan.Raw = replanner.replan(ctx, root)
}

func hasUnknownTrigger(ctx context.Context, c cursor) bool {
	if digest, ok := digestAt(c.node); ok {
		return digest.triggers && !c.value.IsKnown()
	}
	return nested(c.node) && !c.value.IsFullyKnown() &&
		slices.ContainsFunc(c.children(ctx), func(child cursor) bool { return hasUnknownTrigger(ctx, child) })
}

// marked returns c's value as the framework would hand it to plan modifiers in an update.
func marked(ctx context.Context, c cursor) tftypes.Value {
	switch {
	case settled(c):
		return c.value
	case providerDecides(c):
		return tfvalue.Unknown(c.node.Raw)
	}
	return c.rewrite(ctx, func(child cursor) tftypes.Value { return marked(ctx, child) })
}

// providerDecides reports whether neither the user nor a default gives c its value.
func providerDecides(c cursor) bool {
	return c.node.Computed && (c.config.IsNull() || !c.node.Optional) && !hasDefault(c.node)
}

// settled reports whether planning c again can add nothing. The framework has
// marked an object that is new, and a trigger has already read its sources.
func settled(c cursor) bool {
	if digest, ok := digestAt(c.node); ok && digest.triggers {
		return true
	}
	isNew := isObject(c.node.Raw) && nested(c.node) && !c.node.Computed && c.prior.IsNull()
	return isNew || !c.value.IsKnown() || !holds(c.node, func(n *node) bool { return n.Computed })
}

// A replanner marks values as marked does, and runs their modifiers.
type replanner struct {
	resource StringRequest
	diags    *diag.Diagnostics
}

func (r replanner) replan(ctx context.Context, c cursor) tftypes.Value {
	if settled(c) {
		return c.value
	}
	planned := c.value
	if providerDecides(c) {
		c.value = tfvalue.Unknown(c.node.Raw)
	} else {
		if c.parent != nil && isSet(c.parent.node.Raw) {
			// Modifiers look their path up in the marked plan.
			c.path = c.parent.setElement(ctx, c.config, marked(ctx, c), c.prior).path
		}
		c.value = c.rewrite(ctx, func(child cursor) tftypes.Value { return r.replan(ctx, child) })
		if c.parent == nil || !nested(c.node) {
			return c.value
		}
	}
	out := runModifiers(ctx, r.resource, c)
	r.diags.Append(out.diags...)
	if out.replace && providerDecides(c) {
		return planned
	}
	return out.value
}
