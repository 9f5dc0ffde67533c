package planmodifier

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// FillDigests computes, in Create or Update, the digests that the plan had to leave
// unknown. There are two kinds:
//
//   - For a salted digest (see [Source.Secret]), pass &req.Plan. Do so first, before
//     you read the plan into a model or call the API.
//   - For a digest of a Computed attribute, pass &resp.State once you have set it.
//     Sources count as they will be stored, after semantic equality and attribute rules.
//
// A digest whose sources are still unknown in data stays unknown, so you can make both
// calls. A file that still does not exist is an error.
func FillDigests[T tfsdk.Plan | tfsdk.State](ctx context.Context, config tfsdk.Config, data *T) diag.Diagnostics {
	var diags diag.Diagnostics
	planned, nulled := plannedWithUnknowns(ctx)
	fill := func(c cursor, settle settler) tftypes.Value {
		if c.value.IsKnown() && (!nulled || !c.value.IsNull() || knownAt(planned, c.path)) {
			return c.value
		}
		d, problem := declaredAt(c)
		if diags.Append(problem); diags.HasError() {
			return c.value
		}
		d.config, d.settle = config, settle
		d.history = historyOf(ctx, c.root())
		return d.fill(ctx, &diags)
	}
	var prior tftypes.Value
	if call := updateUnderRules(ctx); call != nil {
		prior = call.Prior.Get()
	}
	switch data := any(data).(type) {
	case *tfsdk.Plan:
		if nulled { // A source that is still to come must not be digested as null.
			data.Raw = planned
			defer func() { data.Raw = tfvalue.WithoutUnknowns(data.Raw) }()
		}
		root := rootCursor(ctx, config.Raw, asState(*data), prior)
		data.Raw = rewriteDigests(ctx, root, func(plan tftypes.Value) tftypes.Value { return plan }, fill)
	case *tfsdk.State:
		// The plan is not at hand, but it holds what the configuration does.
		root := rootCursor(ctx, config.Raw, *data, prior)
		data.Raw = rewriteDigests(ctx, root, storing(ctx, root, config.Raw), fill)
	}
	return diags
}

// plannedWithUnknowns returns the plan as Terraform has it, if computed.UnknownAsNull has given the resource another.
func plannedWithUnknowns(ctx context.Context) (planned tftypes.Value, nulled bool) {
	if call := hook.CallIn(ctx); call != nil && call.UnknownAsNull {
		return call.Planned.Get(), true
	}
	return planned, false
}

// knownAt reports whether the value at a path is known. In a set, it answers for the whole set.
func knownAt(object tftypes.Value, at path.Path) bool {
	converted, _ := tfvalue.Path(at)
	v, _ := tfvalue.At(object, converted)
	return v.IsFullyKnown()
}

func (d digest) fill(ctx context.Context, diags *diag.Diagnostics) tftypes.Value {
	now := d.read(ctx)
	diags.Append(now.diags...)
	diags.Append(now.missing)
	switch {
	case now.unknown:
		return d.at.value
	case d.replaces && !now.present:
		return tftypes.NewValue(tftypes.String, noSources)
	case d.triggers && !now.present:
		return tfvalue.Null(tftypes.String)
	case d.outlastsRespelling(ctx, now):
		return d.at.prior
	}
	return d.anew(ctx, now, diags)
}

// anew returns a new digest of sources that read as now.
func (d digest) anew(ctx context.Context, now reading, diags *diag.Diagnostics) tftypes.Value {
	text, err := d.textOf(ctx, now)
	if err != nil {
		diags.Append(hashFailure(d.at, err))
		return d.at.value
	}
	return tftypes.NewValue(tftypes.String, text)
}

func (d digest) textOf(ctx context.Context, now reading) (string, error) {
	if d.salted {
		return d.salt(ctx, now)
	}
	return now.unsalted()
}

// RefreshDigests brings each [Digest] up to date. Call it at the end of Read, once
// resp.State is set. An imported or upgraded resource then has its digest at once, and
// a remote change that the user adopts reaches whatever follows the digest.
//
// A digest moves only if a source does. An answer that the API has merely respelled is no
// change, whether an attribute rule says so, a custom type's semantic equality, or the
// rule given to [Source.By].
//
// It leaves alone the digests of [UpdateTriggeredBy], which record what was last sent,
// and any that is salted or has a source that state does not hold.
func RefreshDigests(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	if resp.Diagnostics.HasError() {
		return
	}
	root := rootCursor(ctx, tfvalue.Null(resp.State.Raw.Type()), resp.State, req.State.Raw)
	refresh := func(c cursor, settle settler) tftypes.Value {
		return fromState(ctx, c, settle, c.prior.IsNull(), &resp.Diagnostics)
	}
	resp.State.Raw = rewriteDigests(ctx, root, storing(ctx, root, req.State.Raw), refresh)
}

// KeepTriggersOnError makes the next apply retry an Update that has failed. It puts
// the prior [TriggersAttribute] and [UpdateTriggeredBy] digests back into resp.State,
// and makes each [Digest] agree with what is saved. It does nothing unless resp holds
// an error.
//
// An Update that sets state only on success does not need it. One that saves partial
// progress should defer it first thing.
//
// When computed.ReadAfterWrite finds that a write was lost, it puts the same values
// back without this call.
func KeepTriggersOnError(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	if !resp.Diagnostics.HasError() {
		return
	}
	root := rootCursor(ctx, req.Config.Raw, resp.State, req.State.Raw)
	root.value = root.rewriteAll(ctx, isTriggerList, func(c cursor) tftypes.Value { return c.prior })
	// After an error the framework skips semantic equality.
	store := func(got tftypes.Value) tftypes.Value { return hook.Stored(ctx, got) }
	resp.State.Raw = rewriteDigests(ctx, root, store, func(c cursor, settle settler) tftypes.Value {
		c.value = c.prior
		return fromState(ctx, c, settle, false, &resp.Diagnostics)
	})
}

// storing returns the way from a successful answer to wrote, to the state that is stored.
func storing(ctx context.Context, root cursor, wrote tftypes.Value) func(tftypes.Value) tftypes.Value {
	return func(got tftypes.Value) tftypes.Value {
		return hook.Stored(ctx, afterSemanticEquality(ctx, root.node, wrote, got))
	}
}

// fromState returns the digest at c, computed anew if state alone determines it.
// Unless always is set, the prior digest stands while its sources do.
func fromState(ctx context.Context, c cursor, settle settler, always bool, diags *diag.Diagnostics) tftypes.Value {
	// Planning reports a faulty declaration; here it would only block a destroy.
	d, problem := declaredAt(c)
	if problem != nil || d.triggers || d.salted || !d.inState() {
		return c.value
	}
	d.settle = settle
	now := d.read(ctx)
	diags.Append(now.diags...)
	stands := func() bool {
		return d.unchanged(ctx, now) || d.unchanged(ctx, (&encoder{digest: d, accepts: true}).read(ctx))
	}
	if now.unknown || (!always && stands()) {
		return c.prior
	}
	return d.anew(ctx, now, diags)
}
