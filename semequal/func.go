package semequal

import (
	"context"
	"fmt"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"golang.org/x/text/unicode/norm"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

// Func turns a rule into the SemanticEqualityFunc of a [StringType]. The prior
// string is kept when rule.Accepts(prior, proposed), so one-way rules work. Text
// that the rule cannot parse equals only itself, and is no error. The rule sees
// both strings in Unicode's normalization form C, as Terraform does.
//
// A rule that was built wrongly fails terraform validate, and every comparison.
//
// This is the usual way into the wrapper types, which run on the framework's own
// server:
//
//	CustomType: semequal.StringType{SemanticEqualityFunc: semequal.Func(equiv.JSON())}
//
// The model's field is then a [String]. The framework compares after Create, Update
// and Read, but never while planning, and never when one side is null. So a user
// who respells a value gets one update, which an attribute rule such as [By] would
// spare. Under a parent type that derives the types of its children from a model,
// use [StringOf].
func Func(rule equiv.Rule) SemanticEqualityFunc[basetypes.StringValuable] {
	if err := rule.Err(); err != nil {
		return brokenRule{err}.compare
	}
	return func(ctx context.Context, prior, proposed basetypes.StringValuable) (bool, diag.Diagnostics) {
		wrote, diags := prior.ToStringValue(ctx)
		got, more := proposed.ToStringValue(ctx)
		diags.Append(more...)
		if diags.HasError() || !hasKnownContent(ctx, wrote) || !hasKnownContent(ctx, got) {
			return false, diags
		}
		return rule.Accepts(norm.NFC.String(wrote.ValueString()), norm.NFC.String(got.ValueString())), diags
	}
}

type brokenRule struct{ err error }

func (r brokenRule) compare(_ context.Context, _, _ basetypes.StringValuable) (bool, diag.Diagnostics) {
	return false, diag.Diagnostics{diag.NewErrorDiagnostic("Invalid Equivalence Rule", fmt.Sprintf(
		"The rule that compares this attribute's values cannot be used: %s.\n\n"+
			"This is a bug in the provider: please report it to the provider's developers.", r.err))}
}

// isBroken reports whether [Func] made f from a rule with an error. A func has
// nothing but its code to tell it by, and the author's own must not be called to find out.
func isBroken[V attr.Value](f SemanticEqualityFunc[V]) bool {
	return reflect.ValueOf(f).Pointer() == reflect.ValueOf(brokenRule{}.compare).Pointer()
}
