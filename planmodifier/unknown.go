package planmodifier

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schemacall"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// MarkComputedUnknown lets Update change computed attributes when it was a plan
// modifier, such as [UpdateTriggeredBy], that brought the update about. The
// framework makes them unknown only for changes that it sees before modifiers
// run, and Terraform rejects an Update that departs from a known value.
//
// Call it last in the resource's ModifyPlan. If resp.Plan is an update, every
// attribute that is Computed, null in the configuration and without a Default
// becomes unknown, at any depth. It then goes through its own plan modifiers again,
// so UseStateForUnknown holds. A create, a destroy and an empty plan stay as they are.
//
// A value that ModifyPlan has changed stays too, so you can plan a value to force an
// update. Setting a value to what req.Plan already holds is no change: to keep such a
// value known, give it UseStateForUnknown, or set it after the call.
//
// It never asks for a replacement. An attribute whose modifiers would do so on
// seeing it unknown keeps the value that it had.
func MarkComputedUnknown(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	isUpdate := !req.State.Raw.IsNull() && !resp.Plan.Raw.IsNull() && !tfvalue.Equal(resp.Plan.Raw, req.State.Raw)
	if !isUpdate || resp.Diagnostics.HasError() {
		return
	}
	root := rootCursor(ctx, req.Config.Raw, asState(resp.Plan), req.State.Raw)
	root.given = req.Plan.Raw
	if slices.ContainsFunc(root.all(ctx, isTrigger), func(c cursor) bool { return !c.value.IsKnown() }) {
		ctx = context.WithValue(ctx, tentativeKey{}, true)
	}
	replanner := replanner{diags: &resp.Diagnostics}
	schemacall.CopyFields(&replanner.resource, req)
	replanner.resource.Plan.Raw, replanner.resource.Private = marked(ctx, root), resp.Private
	resp.Plan.Raw = replanner.replan(ctx, root)
}

func isTrigger(n *node) bool {
	digest, ok := digestAt(n)
	return ok && digest.triggers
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

// providerDecides reports whether neither the user, a default nor ModifyPlan gives c its value.
func providerDecides(c cursor) bool {
	// Our server puts a value that package computed keeps known into the configuration.
	return c.node.Computed && c.config.IsNull() && !c.node.HasDefault() && !edited(c)
}

// edited reports whether ModifyPlan has changed c's value.
func edited(c cursor) bool { return tfvalue.Key(c.value) != tfvalue.Key(c.given) }

// settled reports whether planning c again can add nothing. The framework has
// marked an object that is new, and a trigger has already read its sources.
func settled(c cursor) bool {
	isNew := isObject(c.node.Raw) && c.node.Nested() && !c.node.Computed && c.prior.IsNull()
	return isTrigger(c.node) || isNew || !c.value.IsKnown() || !c.node.Holds(func(n *node) bool { return n.Computed })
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
	planned, becomesUnknown := c.value, providerDecides(c)
	if becomesUnknown {
		c.value = tfvalue.Unknown(c.node.Raw)
	} else {
		if c.parent != nil && isSet(c.parent.node.Raw) {
			// Modifiers look their path up in the marked plan.
			c.path = c.parent.pathTo(ctx, marked(ctx, c))
		}
		c.value = c.rewrite(ctx, func(child cursor) tftypes.Value { return r.replan(ctx, child) })
		if c.parent == nil || !c.node.Nested() {
			return c.value
		}
	}
	out := runModifiers(ctx, r.resource, c)
	relay(c, r.diags, out.Diagnostics)
	if out.Replace && becomesUnknown {
		return planned
	}
	return out.Value
}
