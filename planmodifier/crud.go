package planmodifier

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// FillDigests computes the digests that are still unknown in Create or Update,
// if their sources are known in data. Only two kinds can be.
//
// For a salted digest, pass &req.Plan before reading the plan into a model and
// before calling the API. For a digest of a Computed attribute, pass
// &resp.State once that is set. A file that still does not exist is an error.
func FillDigests[T tfsdk.Plan | tfsdk.State](ctx context.Context, config tfsdk.Config, data *T) diag.Diagnostics {
	var diags diag.Diagnostics
	state := tfsdk.State(*data)
	// A digest may be the source of another, so each one filled in can make more of them known.
	for again := true; again && !diags.HasError() && !state.Raw.IsFullyKnown(); {
		again = false
		state.Raw = rewriteLeaves(ctx, rootCursor(ctx, config.Raw, state, state.Raw), func(c cursor) tftypes.Value {
			m, ok := digestAt(c.node)
			if !ok || c.value.IsKnown() {
				return c.value
			}
			digest := m.fill(ctx, c, config, &diags)
			again = again || digest.IsKnown()
			return digest
		})
	}
	*data = T(state)
	return diags
}

func (m digestModifier) fill(ctx context.Context, c cursor, config tfsdk.Config, diags *diag.Diagnostics) tftypes.Value {
	t, problem := m.inspect(c)
	if problem != nil {
		diags.Append(problem)
		return c.value
	}
	now := encoder{digest: c, config: config}.read(ctx, m.sources)
	diags.Append(now.diags...)
	diags.Append(now.missing)
	switch {
	case now.unknown:
		return c.value
	case m.triggers && !now.present:
		return tfvalue.Null(c.node.Raw)
	case !t.salted:
		return tftypes.NewValue(tftypes.String, now.plain())
	}
	digest, err := now.salted()
	if err != nil {
		diags.Append(failure(c, "PBKDF2 failed: "+err.Error()+"."))
		return c.value
	}
	return tftypes.NewValue(tftypes.String, digest)
}

// RefreshDigests brings each [Digest] up to date at the end of Read, once
// resp.State is set. With it, an imported or upgraded resource has its digest
// at once, and a remote change that the user adopts reaches whatever follows
// the digest. It leaves alone the digests of [UpdateTriggeredBy], which record
// what was last sent, and any that is salted or has a source outside state.
//
// It sees the state before semantic equality has run. If the API respells a
// source, give that source the same rule with [Source.By].
func RefreshDigests(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	if resp.Diagnostics.HasError() {
		return
	}
	root := rootCursor(ctx, resp.State.Raw, resp.State, req.State.Raw)
	resp.State.Raw = rewriteLeaves(ctx, root, func(c cursor) tftypes.Value {
		return digestFromState(ctx, c, c.prior.IsNull(), &resp.Diagnostics)
	})
}

// KeepTriggersOnError makes the next apply retry an Update that has failed. It
// puts the prior [TriggersAttribute] and [UpdateTriggeredBy] digests back into
// resp.State, and makes each [Digest] agree with what is saved. It does nothing
// unless resp holds an error.
//
// An Update that sets state only on success does not need it. One that saves
// partial progress should defer it first thing.
func KeepTriggersOnError(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	if !resp.Diagnostics.HasError() {
		return
	}
	root := rootCursor(ctx, req.Config.Raw, resp.State, req.State.Raw)
	root.value = rewriteLeaves(ctx, root, func(c cursor) tftypes.Value {
		if _, ok := digestAt(c.node); ok || isTriggerList(c.node) {
			return c.prior
		}
		return c.value
	})
	resp.State.Raw = rewriteLeaves(ctx, root, func(c cursor) tftypes.Value {
		return digestFromState(ctx, c, false, &resp.Diagnostics)
	})
}

// digestFromState returns the value for c, computed anew if c is a digest that
// state alone determines. Unless always is set, the prior digest stands while
// its sources do.
func digestFromState(ctx context.Context, c cursor, always bool, diags *diag.Diagnostics) tftypes.Value {
	m, ok := digestAt(c.node)
	if !ok || m.triggers {
		return c.value
	}
	// Planning reports a faulty declaration; here it would only block a destroy.
	if t, problem := m.inspect(c); problem != nil || t.salted || t.unseen {
		return c.value
	}
	now := encoder{digest: c}.read(ctx, m.sources)
	diags.Append(now.diags...)
	if now.unknown || !always && m.unchanged(ctx, c, now) {
		return c.prior
	}
	return tftypes.NewValue(tftypes.String, now.plain())
}

// rewriteLeaves applies edit to every attribute below c that nests no others.
func rewriteLeaves(ctx context.Context, c cursor, edit func(cursor) tftypes.Value) tftypes.Value {
	if !nested(c.node) {
		return edit(c)
	}
	return c.rewrite(ctx, func(child cursor) tftypes.Value { return rewriteLeaves(ctx, child, edit) })
}
