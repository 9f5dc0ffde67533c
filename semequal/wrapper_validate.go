package semequal

import (
	"context"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/attr/xattr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
)

// ValidateFunc checks a value of a wrapper type. It is not called for a value that
// is null, or that is or contains an unknown one. A panic becomes a warning.
//
// An error gets the attribute's path, as with any validator, so Terraform prints
// that line of HCL. A warning gets only the attribute's name, in its text.
//
// The framework validates a custom type whenever it reads one, from state as well
// as from configuration, so the func must accept all that the API can return. A
// limit on what users may write belongs in the schema's Validators.
//
// It also sees the arguments of provider functions. terraform validate does not
// look at the elements of a plain ListAttribute, SetAttribute, MapAttribute or
// ObjectAttribute. Give the container a wrapper type too, and it validates them.
type ValidateFunc[V attr.Value] func(ctx context.Context, value V) diag.Diagnostics

func (f typeFuncs[V]) validateAt(ctx context.Context, at path.Path, value V) diag.Diagnostics {
	if isBroken(f.equal) { // Even for null, so that a computed attribute reports it before Create.
		_, diags := f.equal(ctx, value, value)
		return asValidator(at, diags)
	}
	if value.IsNull() || value.IsUnknown() {
		return nil
	}
	diags := validateByType(ctx, at, value)
	diags.Append(validateMembers(ctx, at, value)...)
	if f.validate == nil || diags.HasError() || !hasKnownContent(ctx, value) {
		return diags
	}
	var own diag.Diagnostics
	if site, panicked := panics.Catch(func() { own = f.validate(ctx, value) }); panicked {
		return append(diags, validationPanicWarning(at, site))
	}
	return append(diags, asValidator(at, own)...)
}

func (f typeFuncs[V]) validateArgument(ctx context.Context, position int64, value V) *function.FuncError {
	err := function.FuncErrorFromDiags(ctx, f.validateAt(ctx, path.Empty(), value))
	if err == nil {
		return nil
	}
	return function.NewArgumentFuncError(position, err.Text)
}

// validateByType runs the checks of the wrapped type, such as that for
// duplicates in a set. The framework skips them for a value that can validate
// itself.
func validateByType(ctx context.Context, at path.Path, value attr.Value) diag.Diagnostics {
	// This is the deprecated xattr.TypeWithValidate, which the framework's own types still implement.
	typ, ok := value.Type(ctx).(interface {
		Validate(context.Context, tftypes.Value, path.Path) diag.Diagnostics
	})
	if !ok {
		return nil
	}
	raw, err := value.ToTerraformValue(ctx)
	if err != nil {
		return nil // The framework reports this when it converts the value.
	}
	return typ.Validate(ctx, raw, at)
}

// validateMembers validates what a collection or object holds, which the
// framework leaves until provider code reads the members one by one.
func validateMembers(ctx context.Context, at path.Path, value attr.Value) diag.Diagnostics {
	var diags diag.Diagnostics
	check := func(at path.Path, member attr.Value) {
		self, ok := member.(xattr.ValidateableAttribute)
		if !ok {
			diags.Append(validateMembers(ctx, at, member)...)
			return
		}
		var resp xattr.ValidateAttributeResponse
		self.ValidateAttribute(ctx, xattr.ValidateAttributeRequest{Path: at}, &resp)
		diags.Append(resp.Diagnostics...)
	}
	checkNamed := func(step func(string) path.Path, members map[string]attr.Value) {
		for _, name := range slices.Sorted(maps.Keys(members)) {
			check(step(name), members[name])
		}
	}
	switch value := value.(type) {
	case listMembers:
		for i, element := range value.Elements() {
			check(at.AtListIndex(i), element)
		}
	case setMembers:
		for _, element := range value.Elements() {
			check(at.AtSetValue(element), element)
		}
	case mapMembers:
		checkNamed(at.AtMapKey, value.Elements())
	case objectMembers:
		checkNamed(at.AtName, value.Attributes())
	}
	return diags
}
