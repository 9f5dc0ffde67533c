package semequal

//go:generate go run ../internal/wrappergen

import (
	"context"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// SemanticEqualityFunc reports whether proposed, which the provider has just put in
// state, means the same as prior. If so, state keeps prior.
//
// Prior is the planned value after Create and Update, the stored value after a
// resource's Read, and the configured value after a data source's Read. The
// framework never compares at plan time.
//
// Both arguments hold the wrapper's value type, such as [String]. Neither is null,
// and neither is or contains an unknown value; the members of a collection or
// object may be null. Text in proposed has been put into Unicode's normalization
// form C, in which Terraform keeps prior. Identical values are equal even if the
// func says no. The func may be called concurrently.
//
// An error fails the operation, which taints a new resource, so return plain false
// for a value that does not parse. A panic counts as false, and becomes a warning.
// The attribute's name is added to the text of each diagnostic. Its path is not
// attached, since Terraform would then print that line of HCL.
//
// The name goes as far as the first set element. The framework exposes it only as a
// log field in the context, so a comparison that is called outside a provider
// server has none. The warning for a panic names the function, file and line, and
// not the panic's message.
//
// Under [Float32Type] and [Float64Type], two numbers that round to the same Go
// float are equal even if the func says no. A plain map pairs its entries before
// any func runs, so give it a [MapType] if the API decomposes its keys and also
// respells its values.
//
// If the func of a collection or object says "equal", all of prior is kept and no
// member's func is called. So if it ignores a computed member, state never gets
// that member's new value. It is skipped while the plan holds an unknown member,
// such as an id during Create.
type SemanticEqualityFunc[V attr.Value] func(ctx context.Context, prior, proposed V) (bool, diag.Diagnostics)

// typeFuncs is what a wrapper type hands to each value that it builds.
type typeFuncs[V attr.Value] struct {
	equal    SemanticEqualityFunc[V]
	validate ValidateFunc[V]
}

// errMissingField refuses a container type that does not say what it holds. To
// Terraform, such an object has no attributes, and it drops those configured.
func errMissingField(wrapper, field string) error {
	return fmt.Errorf("semequal.%s needs its own %s: "+
		"the framework ignores an attribute's other types once CustomType is set", wrapper, field)
}

// wrapperName turns the name of a framework type into that of its wrapper.
func wrapperName(base attr.Type) string {
	_, name, _ := strings.Cut(base.String(), ".")
	return "semequal." + name
}

func wrapTerraformValue[Base, Wrapper attr.Value](
	ctx context.Context, base attr.Type, in tftypes.Value, wrap func(Base) Wrapper,
) (attr.Value, error) {
	v, err := base.ValueFromTerraform(ctx, in)
	if err != nil {
		return nil, err
	}
	return wrap(v.(Base)), nil
}

// askFuncs calls each func in turn until one says "equal" or fails. Short of a
// failure, values that Terraform cannot tell apart are equal whatever the funcs say.
func askFuncs[V attr.Value](
	ctx context.Context, prior, proposed V, funcs ...SemanticEqualityFunc[V],
) (bool, diag.Diagnostics) {
	// "Equal" keeps the whole of prior, and Terraform rejects an unknown value
	// left in state. The framework goes on to compare the known members.
	wrote, priorKnown := knownValue(ctx, prior)
	got, proposedKnown := knownValue(ctx, proposed)
	if !priorKnown || !proposedKnown {
		return false, nil
	}
	if wrote.IsNull() || got.IsNull() {
		return wrote.IsNull() && got.IsNull(), nil
	}
	// Prior has been through Terraform, which composes Unicode. The API's answer has not.
	got, recomposed := tfvalue.Composed(got)
	if recomposed {
		rebuilt, _ := proposed.Type(ctx).ValueFromTerraform(ctx, got)
		if typed, ok := rebuilt.(V); ok {
			// The framework would pair a map's entries by the keys as they came.
			proposed, funcs = typed, append(funcs, sameMembers[V])
		}
	}
	var (
		equal bool
		diags diag.Diagnostics
	)
	for _, f := range funcs {
		if f == nil || equal || diags.HasError() {
			continue
		}
		var more diag.Diagnostics
		if site, panicked := panics.Catch(func() { equal, more = f(ctx, prior, proposed) }); panicked {
			more.Append(equalityPanicWarning(site))
		}
		diags.Append(more...)
	}
	if len(diags) > 0 {
		diags = naming(comparedAttribute(ctx), diags...)
	}
	equal = equal || tfvalue.Equal(wrote, got)
	return equal && !diags.HasError(), diags
}

// knownValue returns v as Terraform has it, which sees through a dynamic value, and
// reports whether it is known at every depth.
func knownValue(ctx context.Context, v attr.Value) (tftypes.Value, bool) {
	if v == nil {
		return tftypes.Value{}, false
	}
	if v.IsNull() { // A null collection may lack the types that its conversion needs.
		return tfvalue.Null(tfvalue.DynamicType), true
	}
	raw, err := v.ToTerraformValue(ctx)
	return raw, err == nil && raw.IsFullyKnown()
}

// hasKnownContent reports whether v is not null and is known at every depth.
func hasKnownContent(ctx context.Context, v attr.Value) bool {
	raw, known := knownValue(ctx, v)
	return known && !raw.IsNull()
}

// Terraform parses 0.1 to 512 bits, and a Go float cannot give that back. The
// framework's float types forgive the lost digits, so their wrappers must too.

func sameFloat32(ctx context.Context, prior, proposed basetypes.Float32Valuable) (bool, diag.Diagnostics) {
	wrote, diags := prior.ToFloat32Value(ctx)
	got, more := proposed.ToFloat32Value(ctx)
	return !wrote.Equal(got) && wrote.ValueFloat32() == got.ValueFloat32(), append(diags, more...)
}

func sameFloat64(ctx context.Context, prior, proposed basetypes.Float64Valuable) (bool, diag.Diagnostics) {
	wrote, diags := prior.ToFloat64Value(ctx)
	got, more := proposed.ToFloat64Value(ctx)
	return !wrote.Equal(got) && wrote.ValueFloat64() == got.ValueFloat64(), append(diags, more...)
}
