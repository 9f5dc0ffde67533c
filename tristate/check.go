package tristate

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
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
	root := schematree.Of(ctx, resp.State.Schema)
	kept := keptValues(root, path.Empty(), req.Plan.Raw, resp.State.Raw)
	resp.Diagnostics.Append(schematree.Discreet(root, kept...)...)
}

// keptValues returns an error for each Bool in got, the value at n and p, that the
// whole plan leaves unset.
func keptValues(n *schematree.Node, p path.Path, plan, got tftypes.Value) diag.Diagnostics {
	if isTristate(n) && !got.IsNull() {
		at, _ := tfvalue.Path(p)
		if planned, enclosed := boolAt(plan, at); enclosed && planned.IsNull() {
			return diag.Diagnostics{notUnset(p, "")}
		}
	}
	if n == nil || n.Raw.Is(tftypes.Set{}) {
		return nil
	}
	var diags diag.Diagnostics
	for slot, part := range tfvalue.Parts(got) {
		child, at := descend(n, p, slot)
		diags = append(diags, keptValues(child, at, plan, part)...)
	}
	return diags
}

const mayBeDefault = " If the value is in fact the API's default, apply the opposite value once " +
	"and then remove the attribute again, so that the provider sees it reset."

func notUnset(p path.Path, moreAdvice string) diag.Diagnostic {
	return diag.NewAttributeErrorDiagnostic(p, "Attribute Was Not Unset", fmt.Sprintf(
		"The configuration leaves %s unset, but the API still has a value for it after the update. "+
			"Some APIs keep a value once it has been set.\n\n"+
			"Set the attribute to the value that you want, or replace the resource.%s",
		tfvalue.Describe(p), moreAdvice))
}
