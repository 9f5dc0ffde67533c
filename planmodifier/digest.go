package planmodifier

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Digest plans a Computed string as a digest of sources, for users to put in
// the [TriggersAttribute] of other resources. It is known at plan time if the
// sources are, and unknown otherwise. Give the attribute no other modifier.
//
// It never causes an update. While the sources are what they are in state, it
// keeps whatever state holds, even null, as it is after an import or when the
// attribute is new to the schema; [RefreshDigests] fills that in. A source that
// state does not hold, such as a [File], is read only when the resource is
// created or updated for another reason.
//
// If a source is Computed, and so may stay unknown until the API has answered,
// Create and Update must end with [FillDigests].
func Digest(sources ...Source) String {
	return digestModifier{sources: slices.Clone(sources)}
}

// UpdateTriggeredBy plans a Computed string as a digest of sources, and so an
// in-place update whenever they change. It is for sources that a plan does not
// show: a [File], write-only [Attributes] or a [Func]. Give the attribute no
// other modifier, and call [MarkComputedUnknown] in the resource's ModifyPlan.
//
// The digest is null while every source is null, and unknown while any is
// unknown. If state holds no digest that this version can check, as after an
// import, nothing shows that the remote object is current, and one update is
// planned.
//
// With a write-only source the digest is salted: see [Source.Secret].
func UpdateTriggeredBy(sources ...Source) String {
	return digestModifier{sources: slices.Clone(sources), triggers: true}
}

// DigestOf returns what [Digest] plans for the same values under the same
// rules, for a data source to report. Every source must come from [Values].
// The result is unknown if any value is. It is a plain hash: pass no secrets.
func DigestOf(ctx context.Context, sources ...Source) (types.String, diag.Diagnostics) {
	if len(sources) == 0 || slices.ContainsFunc(sources, func(s Source) bool { return len(s.values) == 0 || s.secret }) {
		return types.StringUnknown(), diag.Diagnostics{failure(cursor{},
			"DigestOf takes one or more sources made by Values, and none that is Secret: a salted digest is never the same twice.")}
	}
	for _, source := range sources {
		if err := source.rule.Err(); err != nil {
			return types.StringUnknown(), diag.Diagnostics{failure(cursor{}, "A source has a faulty rule: "+err.Error()+".")}
		}
	}
	now := encoder{}.read(ctx, sources)
	if now.unknown {
		return types.StringUnknown(), now.diags
	}
	return types.StringValue(now.plain()), now.diags
}

type digestModifier struct {
	sources  []Source
	triggers bool
}

// digestAt returns the digest declared at n.
func digestAt(n *node) (digestModifier, bool) {
	if def, ok := n.def.(interface{ StringPlanModifiers() []String }); ok {
		for _, modifier := range def.StringPlanModifiers() {
			if digest, ok := modifier.(digestModifier); ok {
				return digest, true
			}
		}
	}
	return digestModifier{}, false
}

func (m digestModifier) Description(context.Context) string {
	if m.triggers {
		return "A digest of content that the plan does not show. When that changes, the resource is updated in place."
	}
	return "A digest that changes when the content of this resource does."
}

func (m digestModifier) MarkdownDescription(ctx context.Context) string { return m.Description(ctx) }

// planningKey holds, in a context, the names of the digests being planned.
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
	if slices.Contains(planning, c.name) {
		problem = misuse(c, "is among the sources of its own sources. Take one of the digests out of the other")
	}
	if problem != nil {
		resp.Diagnostics.Append(problem)
		return
	}
	ctx = context.WithValue(ctx, planningKey{}, append(slices.Clip(planning), c.name))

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
	resp.PlanValue = m.plan(ctx, c, t, now)
}

// plan decides the digest at c. Terraform asks again while it applies, when
// more is known, and an answer that was known must not have changed by then.
func (m digestModifier) plan(ctx context.Context, c cursor, t traits, now reading) types.String {
	stored := storedDigest(c)
	switch {
	case now.unknown:
		return types.StringUnknown()
	case m.triggers && !now.present:
		return types.StringNull()
	case !m.triggers && !t.unseen && m.unchanged(ctx, c, now):
		if mayBeMispaired(c) && !now.matches(stored.ValueString()) {
			return types.StringUnknown()
		}
		return stored
	case now.matches(stored.ValueString()) && (!t.salted || isSalted(stored.ValueString())):
		return stored
	case t.salted:
		return types.StringUnknown()
	case !m.triggers && t.unseen && !c.parent.prior.IsNull() && !c.lineage()[0].config.IsFullyKnown():
		// The update may yet turn out to be none, and then the stored digest stays.
		return types.StringUnknown()
	}
	return types.StringValue(now.plain())
}

// unchanged reports whether the prior state holds the sources as they are now.
func (m digestModifier) unchanged(ctx context.Context, c cursor, now reading) bool {
	return !c.parent.prior.IsNull() && now.same(encoder{digest: c.before()}.read(ctx, m.sources))
}

// mayBeMispaired reports whether c is in an element of a set that could still
// prove to be another than the prior element that it was paired with.
func mayBeMispaired(c cursor) bool {
	return slices.ContainsFunc(c.lineage()[1:], func(ancestor cursor) bool {
		return isSet(ancestor.parent.typ) && !ancestor.config.IsFullyKnown()
	})
}

func storedDigest(c cursor) types.String {
	var stored *string
	_ = c.prior.As(&stored) // state holds a string or null here
	return types.StringPointerValue(stored)
}
