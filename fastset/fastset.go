// Package fastset makes a provider's time grow in proportion to the size of a set,
// where on the framework alone it grows with the square. The schema that Terraform
// sees, the state, and the [types.Set] in your model stay as they are.
//
// Put [Linear] into the Validators of the set, serve the provider with this library's
// providerserver, and build large sets with [ValueFrom].
//
// Terraform's own time stays quadratic. In a new schema, a map or an unordered list
// is still the better choice for thousands of elements.
package fastset

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/linear"
)

type declared = hook.Declared

// A Declaration goes into the Validators of a set attribute or a set block, at any depth
// of a resource or data source. It rejects no configuration.
//
// On the framework's own server, inside another validator, or on anything but a set,
// it fails terraform validate and names the fix.
type Declaration struct{ declared }

var _ validator.Set = Declaration{}

// Linear declares that a set may be large. It is then validated, planned, read and applied
// in linear time, and so are Get and Set on the request's Config, Plan and State. GetAttribute
// into a [types.Set] is not: give it an [attr.Value].
//
// Validators, plan modifiers, defaults and custom types run as before, and get the same
// paths. The plan is the framework's, except where that mistakes one element for another.
func Linear() Declaration { return Declaration{hook.Declare(linear.Declaration())} }

// ValueFrom is [types.SetValueFrom] in linear time. A nil slice gives a null set. Duplicate
// elements are an error, which does not quote them, since they may be sensitive.
//
// It needs neither [Linear] nor this library's server.
func ValueFrom(ctx context.Context, elementType attr.Type, elements any) (types.Set, diag.Diagnostics) {
	var value attr.Value // For a types.Set, the framework would look for duplicates again.
	diags := tfsdk.ValueFrom(ctx, elements, linear.SetOf(elementType), &value)
	set, ok := value.(types.Set)
	if !ok && !diags.HasError() {
		diags.AddError("Unable to Convert Set Value",
			"fastset.ValueFrom needs a slice or a types.Set. Please report this to the provider's developers.")
	}
	if diags.HasError() {
		return types.SetUnknown(elementType), diags
	}
	return set, diags
}
