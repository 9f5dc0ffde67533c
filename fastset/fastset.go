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

// Linear declares that a set may be large. It is then validated, planned, read and
// applied in linear time, and so are Get, Set and SetAttribute on the request's Config,
// Plan and State.
//
// Validators, plan modifiers, defaults and custom types run as before, and get the same
// paths. The plan is the framework's, except where that mistakes one element for another.
//
// In a request's Schema, the set and its parents have types that embed the framework's.
// So do not assert that a result of Schema.TypeAtPath is a types.SetType: use
// attr.TypeWithElementType, or ask the value for its type.
//
// Validation fails if some other top-level attribute of the schema, or a part of one, has
// a Go type of your own that keeps its validators or plan modifiers outside the
// framework's fields. Custom value types are fine. A pattern of providerserver.Declare
// passes over such a schema.
//
// # What stays quadratic
//
//   - Terraform's own time.
//   - GetAttribute into a types.Set, since the framework then checks for duplicates pair
//     by pair. Use Get, or read into an attr.Value and assert that it is a types.Set.
//   - Code that searches the set. GetAttribute with a path into an element searches for
//     that element, so a validator or modifier that does this for every element, such as
//     ConflictsWith on a nested attribute, is quadratic. So are Equal on two sets, which
//     RequiresReplace on the set itself calls, and types.SetValueFrom or tfsdk.ValueFrom
//     in your code.
//   - A custom type on the set or above it, since its own Validate runs, and that usually
//     calls the framework's check for duplicates.
//   - A custom type's equality, if the API respells the only attributes that tell
//     elements apart, or if such a value has really changed in many elements at once.
//     Attribute rules do not have that cost.
//   - A diagnostic for every element, such as that of a deprecated attribute. The
//     framework compares each with all the others.
//
// # How it works
//
// The framework never sees the top-level attribute that holds the set. Requests for that
// type go to a second framework server, in whose schema one string stands in for it. The
// library does the framework's steps for the set itself, pairing elements by a hash, and
// puts the set back wherever your code runs. The provider is configured once.
//
// If a later framework keeps its configuration elsewhere, providerserver.Check fails and
// validation warns. The framework then serves the set, with its cost and its faults.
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
