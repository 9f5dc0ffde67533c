package tristate

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// CheckUnset adds an error for each [Bool] that was planned as unset but has a
// value in the new state, as happens when an API ignores a request to remove
// it. Call it last in Update, after saving the state.
//
// Terraform rejects such a result anyway, but only as "Provider produced
// inconsistent result after apply". CheckUnset leaves values inside sets to that
// message, and adds nothing to a response that already has an error.
func CheckUnset(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	if resp.Diagnostics.HasError() {
		return
	}
	// Walk fails only when its callback does.
	_ = tftypes.Walk(resp.State.Raw, func(at *tftypes.AttributePath, got tftypes.Value) (bool, error) {
		if got.IsNull() || got.Type().Is(tftypes.Set{}) {
			return false, nil
		}
		if got.Type().Is(tftypes.Bool) {
			planned, enclosed := boolAt(req.Plan.Raw, at)
			if enclosed && planned.IsNull() && isTristate(ctx, resp.State, at) {
				resp.Diagnostics.Append(notUnset(frameworkPath(at), ""))
			}
		}
		return true, nil
	})
}

const mayBeDefault = " If the value is in fact the API's default, apply the opposite value once " +
	"and then remove the attribute again, so that the provider sees it reset."

func notUnset(p path.Path, moreAdvice string) diag.Diagnostic {
	return diag.NewAttributeErrorDiagnostic(p, "Attribute Was Not Unset", fmt.Sprintf(
		"The configuration leaves %s unset, but the API still has a value for it after the update. "+
			"Some APIs keep a value once it has been set.\n\n"+
			"Set the attribute to the value that you want, or replace the resource.%s", schemaName(p), moreAdvice))
}
