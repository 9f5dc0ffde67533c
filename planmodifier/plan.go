package planmodifier

import (
	"context"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// planningKey holds, in a context, the positions of the digests being planned.
type planningKey struct{}

func (m digestModifier) PlanModifyString(ctx context.Context, req StringRequest, resp *StringResponse) {
	if req.Plan.Raw.IsNull() || !req.ConfigValue.IsNull() {
		return
	}
	c, err := locate(ctx, req)
	if err != nil {
		resp.Diagnostics.Append(wrongType(c))
		return
	}
	t, problem := m.inspect(c)
	planning, _ := ctx.Value(planningKey{}).([]string)
	if slices.Contains(planning, c.node.String()) {
		problem = misuse(c, "is among the sources of its own sources. Take one of the digests out of the other")
	}
	if problem != nil {
		resp.Diagnostics.Append(problem)
		return
	}
	ctx = context.WithValue(ctx, planningKey{}, append(slices.Clip(planning), c.node.String()))

	// req.Plan is the plan before any modifier has run, so those of the sources run here too.
	settle := func(source cursor) tftypes.Value {
		out := runModifiers(ctx, req, source)
		resp.Diagnostics.Append(out.diags.Errors()...)
		return out.value
	}
	updating := req.PlanValue.IsUnknown() || c.parent.prior.IsNull()
	switch {
	case !m.triggers && t.unseen && !updating:
		return
	case t.local && awaitsUpstream(c.lineage()[0]):
		resp.PlanValue = types.StringUnknown()
		return
	}
	now := encoder{digest: c, config: req.Config, settle: settle}.read(ctx, m.sources)
	resp.Diagnostics.Append(now.diags...)
	resp.PlanValue = m.plan(ctx, c, t, now, updating)
}

// plan decides the digest at c. Terraform asks again while it applies, when
// more is known, and an answer that was known must not have changed by then.
func (m digestModifier) plan(ctx context.Context, c cursor, t traits, now reading, updating bool) types.String {
	if now.unknown {
		return types.StringUnknown()
	}
	if m.triggers && !now.present {
		return types.StringNull()
	}
	stored := storedDigest(c)
	// A Digest that has no reason of its own to change does so only along with an update.
	passive := !m.triggers && !c.parent.prior.IsNull() && (t.unseen || m.unchanged(ctx, c, now))
	correctable := updating && (t.unseen || strings.HasPrefix(stored.ValueString(), version))
	switch {
	case passive && !correctable && !mayBeMispaired(c):
		return stored
	case (!t.salted || isSalted(stored.ValueString())) && now.matches(stored.ValueString()):
		return stored
	case t.salted, passive && mayComeToNothing(ctx, c):
		return types.StringUnknown()
	}
	return types.StringValue(now.plain())
}

// tentativeKey marks the context of an update that an unknown trigger has forced.
type tentativeKey struct{}

// mayComeToNothing reports whether the update rests on an unknown, which may
// turn out to be the value that state already holds.
func mayComeToNothing(ctx context.Context, c cursor) bool {
	return ctx.Value(tentativeKey{}) != nil || !c.lineage()[0].config.IsFullyKnown()
}

// unchanged reports whether the prior state holds the sources as they are now.
func (m digestModifier) unchanged(ctx context.Context, c cursor, now reading) bool {
	return !c.parent.prior.IsNull() && now.same(encoder{digest: c.before()}.read(ctx, m.sources))
}

// mayBeMispaired reports whether c is in an element of a set that could still
// prove to be another than the prior element that it was paired with.
func mayBeMispaired(c cursor) bool {
	return slices.ContainsFunc(c.lineage()[1:], func(ancestor cursor) bool {
		return isSet(ancestor.parent.node.Raw) && !ancestor.config.IsFullyKnown()
	})
}

func storedDigest(c cursor) types.String {
	var stored *string
	_ = c.prior.As(&stored) // state holds a string or null here
	return types.StringPointerValue(stored)
}
