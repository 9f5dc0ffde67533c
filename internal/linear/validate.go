package linear

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/attr/xattr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schemacall"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// selfChecking is the deprecated xattr.TypeWithValidate, which the framework's own types still implement.
type selfChecking interface {
	Validate(context.Context, tftypes.Value, path.Path) diag.Diagnostics
}

// check runs what the framework runs whenever it reads an attribute: the checks of its type.
func (p *place) check(ctx context.Context, v tftypes.Value) (diags diag.Diagnostics) {
	value, err := p.Type.ValueFromTerraform(ctx, v)
	// The error's text may quote the value.
	if err != nil && p.Secret() {
		return diag.Diagnostics{schemacall.WrongType(p.path(ctx))}
	} else if err != nil {
		diags.AddAttributeError(p.path(ctx), "Value Conversion Error",
			fmt.Sprintf("A value for %s does not fit its type: %s", p.name, err))
		return diags
	}
	// A value's own check takes the place of its type's.
	if self, ok := value.(xattr.ValidateableAttribute); ok {
		var resp xattr.ValidateAttributeResponse
		self.ValidateAttribute(ctx, xattr.ValidateAttributeRequest{Path: p.path(ctx)}, &resp)
		return resp.Diagnostics
	}
	if typ, ok := p.view.(selfChecking); ok {
		for _, d := range typ.Validate(ctx, v, p.path(ctx)) {
			diags = append(diags, discreet(d, p.Secret()))
		}
	}
	return diags
}

// validateAll validates a configured value, and all that is in it.
func (p *place) validateAll(
	ctx context.Context, req validator.StringRequest, v tftypes.Value,
) (diags diag.Diagnostics) {
	// An element is no attribute: it has been checked with its collection, and cannot be Required.
	if p.Kind != schematree.Object {
		diags = p.check(ctx, v)
		if diags.HasError() {
			return diags
		}
		diags = append(diags, p.checkPresence(ctx, req, v)...)
	}
	if p.validate != nil {
		req.Path = p.path(ctx)
		diags = append(diags, p.validate(ctx, req, p.Type, v)...)
	}
	// An element's attributes are validated even if the element has an error.
	if p.Nested() && v.IsKnown() && (p.Kind == schematree.Object || !diags.HasError()) {
		diags = append(diags, p.validateParts(ctx, req, v)...)
	}
	if part, ok := p.Definition.(interface{ GetDeprecationMessage() string }); ok && tfvalue.Present(v) {
		summary := "Attribute Deprecated"
		if p.Kind == schematree.Block {
			summary = "Block Deprecated"
		}
		if message := part.GetDeprecationMessage(); message != "" {
			diags = append(diags, diag.NewAttributeWarningDiagnostic(p.path(ctx), summary, message))
		}
	}
	return diags
}

// validateParts goes through elements by position. The framework looks each up by its value, which is the quadratic step.
func (p *place) validateParts(
	ctx context.Context, req validator.StringRequest, v tftypes.Value,
) (diags diag.Diagnostics) {
	if p.element != nil {
		for slot, element := range tfvalue.Parts(v) {
			diags = append(diags, p.below(slot, element).validateAll(ctx, req, element)...)
		}
	}
	// The framework looks into a single block that is absent, but not into a null attribute.
	if v.IsNull() && p.Kind == schematree.NestedAttribute {
		return diags
	}
	for _, child := range p.Attributes {
		part := tfvalue.Child(v, child.Name)
		diags = append(diags, p.below(tfvalue.Named(child.Name), part).validateAll(ctx, req, part)...)
	}
	return diags
}

// checkPresence holds a value to Required, Computed and WriteOnly, in the framework's words.
func (p *place) checkPresence(
	ctx context.Context, req validator.StringRequest, v tftypes.Value,
) (diags diag.Diagnostics) {
	attribute, ok := p.Definition.(interface{ IsRequired() bool })
	if !ok {
		return nil
	}
	secret := func() bool { return p.Top().Secret() }
	name := func() string {
		if secret() { // A path spells out the set elements on its way.
			return p.name
		}
		return p.path(ctx).String()
	}
	const refer = "Refer to the provider documentation or contact the provider developers for additional information "
	switch required := attribute.IsRequired(); {
	case (!required && !p.Optional && !p.Computed) || (p.WriteOnly && (p.Computed || (required && p.Optional))):
		diags.AddAttributeError(p.path(ctx), "Invalid Attribute Definition", "The attribute needs Required, Optional "+
			"or Computed, and with WriteOnly exactly one of the first two. This is always a problem with the provider "+
			"and should be reported to the provider developer.")
	case p.Computed && !p.Optional && !v.IsNull():
		diags.AddAttributeError(p.path(ctx), "Invalid Configuration for Read-Only Attribute", "Cannot set value for "+
			"this attribute as the provider has marked it as read-only. Remove the configuration line setting the "+
			"value.\n\n"+refer+"about configurable and read-only attributes that are supported.")
	case required && v.IsNull():
		diags.AddError("Missing Configuration for Required Attribute", fmt.Sprintf(
			"Must set a configuration value for the %s attribute as the provider has marked it as required.\n\n"+
				refer+"about configurable attributes that are required.", name()))
		if !secret() { // Terraform prints the line of the configuration that a path leads to.
			diags[0] = diag.WithPath(p.path(ctx), diags[0])
		}
	case p.WriteOnly && !v.IsNull() && !req.ClientCapabilities.WriteOnlyAttributesAllowed:
		diags.AddAttributeError(p.path(ctx), "WriteOnly Attribute Not Allowed", fmt.Sprintf(
			"The resource contains a non-null value for WriteOnly attribute %s. "+
				"Write-only attributes are only supported in Terraform 1.11 and later.", name()))
	}
	return diags
}
