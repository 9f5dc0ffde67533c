package semequal

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr/xattr"
	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schemacheck"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/wrapperfuncs"
)

func init() { schemacheck.Checkers = append(schemacheck.Checkers, checkSchema) }

// parsesProbe holds, in a context, a func that each [Parses] calls as it describes itself.
// That finds one inside other validators too.
type parsesProbe struct{}

// checkSchema reports of every wrapper type and [Parses] what validation reports of those that it reaches.
func checkSchema(ctx context.Context, subject schemacheck.Subject) (diags diag.Diagnostics) {
	for n := range subject.Root.All() {
		probe := context.WithValue(ctx, parsesProbe{}, func(p parses) {
			if broken := p.broken(); broken != nil {
				diags.Append(schematree.Naming(n.String(), broken))
			}
		})
		for _, v := range n.Validators {
			if v != nil {
				v.Description(probe)
			}
		}
		if _, isWrapper := wrapperfuncs.Of(n.Type); isWrapper {
			diags.Append(checkWrapper(ctx, n)...)
		}
	}
	return diags
}

// checkWrapper validates a null, for which no func of the author's is called.
func checkWrapper(ctx context.Context, n *schematree.Node) (diags diag.Diagnostics) {
	var resp xattr.ValidateAttributeResponse
	null, err := n.Type.ValueFromTerraform(ctx, tfvalue.Null(n.Raw))
	if err != nil {
		resp.Diagnostics.AddError("Invalid Wrapper Type", err.Error()+".")
	} else if value, ok := null.(xattr.ValidateableAttribute); ok {
		value.ValidateAttribute(ctx, xattr.ValidateAttributeRequest{}, &resp)
	}
	for _, d := range resp.Diagnostics {
		diags.Append(schematree.Naming(n.String(), d))
	}
	return diags
}
