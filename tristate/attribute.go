package tristate

import (
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Attribute returns a copy of a that is Optional and whose model field is a
// [Bool]. Its descriptions, validators and plan modifiers are kept.
//
// Computed, a Default or another CustomType is a mistake, and fails validation
// of any configuration that holds the attribute's resource or block.
func Attribute(a schema.BoolAttribute) schema.BoolAttribute {
	check := definitionCheck{mistake: mistakeIn(a)}
	a.Validators = slices.Concat(a.Validators, []validator.Bool{check})
	a.CustomType = BoolType{}
	a.Optional, a.Required = true, false
	// The framework answers a Default by asking for Computed, before any validator runs.
	a.Default = nil
	return a
}

const (
	computedMistake = "is Computed. Terraform plans nothing when a Computed attribute is removed " +
		"from the configuration, so it could never go back to unset. Remove Computed; " +
		"if the API answers with a default, read it with tristate.EchoesDefault or a tristate.Learner."
	defaultMistake = "has a Default, which would be sent in place of unset. Remove Default and Computed; " +
		"if the API answers with that default, read it with tristate.EchoesDefault."
	customTypeMistake = "has a CustomType, but its type has to be tristate.BoolType. Remove CustomType."
)

func mistakeIn(a schema.BoolAttribute) string {
	switch {
	case a.Default != nil:
		return defaultMistake
	case a.Computed:
		return computedMistake
	case a.CustomType != nil && !(BoolType{}).Equal(a.CustomType):
		return customTypeMistake
	default:
		return ""
	}
}

// definitionCheck is a validator because the framework's own hook for checking
// a schema has internal types.
type definitionCheck struct {
	mistake string
}

func (definitionCheck) Description(context.Context) string {
	return "value may be true, false or unset"
}

func (c definitionCheck) MarkdownDescription(ctx context.Context) string { return c.Description(ctx) }

// CheckSchema implements [schematree.Checker]. It reports what validation does of the attributes that it reaches.
func (c definitionCheck) CheckSchema(ctx context.Context, n *schematree.Node) diag.Diagnostics {
	if c.mistake == "" && n.Computed {
		c.mistake = computedMistake
	}
	var resp validator.BoolResponse
	c.ValidateBool(ctx, validator.BoolRequest{Path: n.AnyPath()}, &resp)
	return resp.Diagnostics
}

func (c definitionCheck) ValidateBool(ctx context.Context, req validator.BoolRequest, resp *validator.BoolResponse) {
	if c.mistake == "" && madeComputedLater(ctx, req) {
		c.mistake = computedMistake
	}
	if c.mistake == "" {
		return
	}
	resp.Diagnostics.AddAttributeError(req.Path, "Invalid Tristate Attribute",
		fmt.Sprintf("%s\n\nThe tristate attribute %s %s", providerFault, tfvalue.Describe(req.Path), c.mistake))
}

// madeComputedLater catches a change to the value that Attribute returned.
func madeComputedLater(ctx context.Context, req validator.BoolRequest) bool {
	if req.Config.Schema == nil {
		return false
	}
	a, diags := req.Config.Schema.AttributeAtPath(ctx, req.Path)
	return !diags.HasError() && a.IsComputed()
}

const providerFault = "This is a fault in the provider; please report it to its developers."
