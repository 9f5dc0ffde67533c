package planmodifier

import (
	"cmp"
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// This file decides what is planned for a digest. Three facts shape it.
//
// Any planned value other than the stored one, even an unknown, is an update. That is
// how UpdateTriggeredBy works, and it is what a Digest must never cause by itself.
//
// Terraform plans again during the apply, when more is known, and fails if a value
// that was known in the first plan has changed. It does not say which plan is which.
// So an answer that an unknown could overturn must itself be unknown.
//
// The framework runs modifiers in no order, and each gets the plan as it was before
// any had run. So to learn what a source will be, as under UseStateForUnknown or when
// it is another digest, we run the source's modifiers ourselves.

type (
	// planningKey holds, in a context, the digests that wait for the one being planned.
	planningKey struct{}
	// tentativeKey marks the context of an update that only an unknown trigger has forced.
	tentativeKey struct{}
)

func (m digestModifier) PlanModifyString(ctx context.Context, req StringRequest, resp *StringResponse) {
	if req.Plan.Raw.IsNull() || !req.ConfigValue.IsNull() {
		return
	}
	c, err := rootCursor(ctx, req.Config.Raw, asState(req.Plan), req.State.Raw).locate(ctx, req.Path)
	if err != nil {
		resp.Diagnostics.Append(wrongType(c))
		return
	}
	d, problem := m.inspect(c)
	waiting, _ := ctx.Value(planningKey{}).([]string)
	if slices.Contains(waiting, c.node.String()) {
		problem = misuse(c, circular)
	}
	if problem != nil {
		resp.Diagnostics.Append(problem)
		return
	}
	ctx = context.WithValue(ctx, planningKey{}, append(slices.Clip(waiting), c.node.String()))
	d.history = historyOf(ctx, c.root())
	d.config, d.doubted = req.Config, d.recallDoubt(ctx, req.Private)
	d.settle = func(source cursor) tftypes.Value {
		out := runModifiers(ctx, req, source)
		relay(c, &resp.Diagnostics, out.Diagnostics.Errors()) // The framework's own run gives the warnings.
		return out.Value
	}

	// The framework, or MarkComputedUnknown, makes the digest unknown if anything else changes.
	updating := req.PlanValue.IsUnknown() || d.isNew()
	now := reading{unknown: true}
	switch {
	case !d.triggers && !d.inState() && !updating:
		// Whatever the sources hold, the stored digest stays. So no file is read, unless it needs an alias.
		if d.isRespelled(ctx) {
			d.outlastsRespelling(ctx, d.read(ctx))
		}
	case d.local && awaitsUpstream(c.root()):
		resp.PlanValue = types.StringUnknown()
	default:
		now = d.read(ctx)
		resp.Diagnostics.Append(now.diags...)
		planned, err := d.plan(ctx, now, updating)
		if err != nil {
			resp.Diagnostics.Append(hashFailure(c, err))
		}
		resp.PlanValue = planned
	}
	if d.replaces {
		d.planReplacement(ctx, now, updating, resp)
	}
}

// plan returns the planned digest of sources that read as now. The first case that
// applies decides.
func (d digest) plan(ctx context.Context, now reading, updating bool) (types.String, error) {
	if now.unknown {
		return types.StringUnknown(), nil
	}
	stored := d.stored()
	// A passive digest is a Digest whose sources show no edit in this plan. If it moved,
	// that move would be the only reason for an update.
	passive := !d.triggers && !d.isNew() && (!d.inState() || d.unchanged(ctx, now))
	// It may still be out of date, as when a file has changed or the user has adopted a
	// remote change, and it catches up if the resource is updated anyway. But where state
	// holds null or a later release's format, nothing shows that it is out of date.
	catchesUp := updating && (!d.inState() || isOurs(stored.ValueString()))
	overwritten := d.doubted != "" && !now.matches(d.doubted)
	stands := d.outlastsRespelling(ctx, now)

	switch {
	case d.undecided() && !d.upToDate(ctx, now):
		return types.StringUnknown(), nil
	case passive && !catchesUp && !d.mayBeMispaired():
		return stored, nil
	case !overwritten && (stands || d.upToDate(ctx, now)):
		return stored, nil
	case d.triggers && !now.present:
		return d.ofNothing(ctx, now, updating), nil
	case d.salted:
		// The two plans would draw different salts, so FillDigests draws it.
		return types.StringUnknown(), nil
	case overwritten && d.upToDate(ctx, now):
		// Only another form of the same digest can bring about the upload.
		return types.StringValue(md5Prefix + now.md5), nil
	case passive && d.updateMayVanish(ctx):
		// The second plan would then keep the stored digest.
		return types.StringUnknown(), nil
	}
	text, err := now.unsalted()
	return types.StringValue(text), err
}

// ofNothing returns the planned digest of a trigger whose sources are all null. That is null,
// unless RefreshChecksum has given a digest to an object that never had a file. It may do so in
// every Read, so dropping that digest must not be the only reason for an update, unless it
// shows that the object's string has been overwritten.
func (d digest) ofNothing(ctx context.Context, now reading, updating bool) types.String {
	switch {
	case d.at.prior.IsNull() || !d.isOfOneFile() || !d.unchanged(ctx, now):
		return types.StringNull()
	case d.inlineOverwritten(ctx) && !updating:
		return types.StringNull()
	case !updating:
		return d.stored()
	case d.updateMayVanish(ctx):
		return types.StringUnknown()
	}
	return types.StringNull()
}

// isNew reports whether the resource, or the element that holds the digest, is being created.
func (d digest) isNew() bool { return d.at.parent.prior.IsNull() }

func (d digest) stored() types.String {
	if d.at.prior.IsNull() {
		return types.StringNull()
	}
	return types.StringValue(tfvalue.String(d.at.prior))
}

// unchanged reports whether the prior state holds the sources as they read now. It
// compares values, not digests, so it holds even if a rule's key has been corrected.
func (d digest) unchanged(ctx context.Context, now reading) bool {
	return !d.isNew() && now.same(d.asStored().read(ctx))
}

// asStored returns the same digest in the prior state.
func (d digest) asStored() digest {
	return digest{digestModifier: d.digestModifier, at: cmp.Or(d.storedAt, &d.at).before()}
}

// upToDate reports whether the stored digest is one of the sources as they read now.
func (d digest) upToDate(ctx context.Context, now reading) bool {
	return d.isUpToDate(ctx, now, d.stored().ValueString())
}

// isUpToDate is upToDate for any stored digest, or an alias of one.
func (d digest) isUpToDate(ctx context.Context, now reading, stored string) bool {
	if !d.salted {
		return now.matches(stored)
	}
	// A plain hash from before the source was a Secret must not stay in state.
	return isSalted(stored) && (now.matches(stored) || d.onlyLacksWriteOnly(ctx, now, stored))
}

// updateMayVanish reports whether the update rests on an unknown, which may turn
// out to be the value that state already holds.
func (d digest) updateMayVanish(ctx context.Context) bool {
	return ctx.Value(tentativeKey{}) != nil || !d.at.root().config.IsFullyKnown()
}

// mayBeMispaired reports whether the digest is in a partly unknown element of a set.
// The second plan may pair that with another prior element, whose digest is another.
func (d digest) mayBeMispaired() bool {
	return slices.ContainsFunc(d.at.lineage()[1:], func(ancestor cursor) bool {
		return isSet(ancestor.parent.node.Raw) && !ancestor.config.IsFullyKnown()
	})
}
