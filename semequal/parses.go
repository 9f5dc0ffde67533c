package semequal

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/rulecheck"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// Parses returns a validator that rejects text which rule cannot parse. Put it
// beside [By] or [Func] where the API reads more than the rule does. Such text
// equals only itself, so once the API has respelled it the apply fails, and
// Terraform taints the new object. A rule inside [equiv.AcceptOnly] must parse the
// text too, also where it is a step of an [equiv.Chain].
//
// It is an ordinary validator: it works on the framework's own server and inside
// other validators, and passes null and unknown. Its message gives the cause and
// never the text.
func Parses(rule equiv.Rule) validator.String { return parses{rule} }

type parses struct{ rule equiv.Rule }

func (p parses) Description(ctx context.Context) string {
	schematree.Announce(ctx, p)
	return "value must parse under the rule " + p.rule.String()
}

func (p parses) MarkdownDescription(ctx context.Context) string { return p.Description(ctx) }

// CheckSchema implements [schematree.Checker].
func (p parses) CheckSchema(_ context.Context, n *schematree.Node) diag.Diagnostics {
	if broken := p.broken(); broken != nil {
		return diag.Diagnostics{schematree.Naming(n.String(), broken)}
	}
	return nil
}

func (p parses) ValidateString(ctx context.Context, req validator.StringRequest, resp *validator.StringResponse) {
	var found validator.StringResponse
	if p.check(req, &found); found.Diagnostics.HasError() && req.Config.Schema != nil {
		found.Diagnostics = schematree.Discreet(schematree.Of(ctx, req.Config.Schema), found.Diagnostics...)
	}
	resp.Diagnostics.Append(found.Diagnostics...)
}

// broken returns the error for a rule that was built wrongly, or nil.
func (p parses) broken() diag.Diagnostic {
	if p.rule.Err() == nil {
		return nil
	}
	return diag.NewErrorDiagnostic("Invalid Equivalence Rule", fmt.Sprintf(
		"The rule that validates this attribute cannot be used: %s.\n\n"+
			"This is a bug in the provider: please report it to the provider's developers.", p.rule.Err()))
}

func (p parses) check(req validator.StringRequest, resp *validator.StringResponse) {
	if broken := p.broken(); broken != nil {
		resp.Diagnostics.Append(diag.WithPath(req.Path, broken))
		return
	}
	if req.ConfigValue.IsNull() || req.ConfigValue.IsUnknown() {
		return
	}
	var err error
	text := req.ConfigValue.ValueString()
	if site, panicked := panics.Catch(func() { err = rulecheck.Parse(p.rule, text) }); panicked {
		resp.Diagnostics.Append(validationPanicWarning(req.Path, site))
	} else if err != nil {
		resp.Diagnostics.AddAttributeError(req.Path, "Invalid Attribute Value",
			fmt.Sprintf("The value of %s cannot be read: %s.", describePath(req.Path), err))
	}
}
