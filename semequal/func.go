package semequal

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

// Func turns a rule into the SemanticEqualityFunc of a [StringType]. The prior
// string is kept when rule.Accepts(prior, proposed), so one-way rules work.
// Text that the rule cannot parse equals only itself, and is no error.
//
// A rule that was built wrongly is an error at every comparison, even of
// identical strings, so that a provider's first test finds it. The first comparison
// follows Create; [Parses] reports the mistake at validation.
func Func(rule equiv.Rule) SemanticEqualityFunc[basetypes.StringValuable] {
	return func(ctx context.Context, prior, proposed basetypes.StringValuable) (bool, diag.Diagnostics) {
		if err := rule.Err(); err != nil {
			return false, diag.Diagnostics{diag.NewErrorDiagnostic("Invalid Equivalence Rule", fmt.Sprintf(
				"The rule that compares values of %s cannot be used: %s.\n\n"+
					"This is a bug in the provider: please report it to the provider's developers.",
				describePath(comparedPath(ctx)), err))}
		}
		wrote, diags := prior.ToStringValue(ctx)
		got, more := proposed.ToStringValue(ctx)
		diags.Append(more...)
		if diags.HasError() || !hasKnownContent(ctx, wrote) || !hasKnownContent(ctx, got) {
			return false, diags
		}
		return rule.Accepts(wrote.ValueString(), got.ValueString()), diags
	}
}
