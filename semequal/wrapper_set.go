package semequal

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// sameSetElements reports whether the elements of two sets pair off one to one
// under their own semantic equality.
//
// Left to itself, the framework pairs an element with the first prior one that
// respells any part of it, so [{a, "tcp"}, {b, "TCP"}] swaps protocols even
// when the API echoes it. An answer of "equal" keeps that pass from running.
func sameSetElements(ctx context.Context, prior, proposed basetypes.SetValuable) (bool, diag.Diagnostics) {
	wrote, diags := prior.ToSetValue(ctx)
	got, more := proposed.ToSetValue(ctx)
	c := memberComparison{diags: append(diags, more...)}
	if !canRespell(ctx, got.ElementType(ctx)) {
		return false, c.diags
	}
	equal := c.sameUnordered(ctx, wrote.Elements(), got.Elements())
	return equal, c.diags
}

// unlessMerged guards the set that the framework rebuilds, through the type of
// source, after its own pairing. That pairing can respell one element into a
// copy of another. Terraform would drop the copy, and an element added remotely
// would never reach a plan. So such a result gives way to source, as it came.
func unlessMerged(ctx context.Context, rebuilt basetypes.SetValue, source *basetypes.SetValue) basetypes.SetValue {
	if source == nil {
		return rebuilt
	}
	raw, err := rebuilt.ToTerraformValue(ctx)
	if err != nil || len(rebuilt.Elements()) != len(source.Elements()) {
		return rebuilt
	}
	if raw, _ = tfvalue.Composed(raw); !tfvalue.Distinct(tfvalue.Elements(raw)) {
		return *source
	}
	return rebuilt
}

// ifRespellable returns set if the framework's pairing could merge its elements.
func ifRespellable(ctx context.Context, set basetypes.SetValue) *basetypes.SetValue {
	if set.IsNull() || set.IsUnknown() || !canRespell(ctx, set.ElementType(ctx)) {
		return nil
	}
	return &set
}
