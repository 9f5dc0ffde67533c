package tristate

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schemacheck"
)

func init() { schemacheck.Checkers = append(schemacheck.Checkers, checkSchema) }

// checkSchema reports of every [Attribute] what validation reports of those that it reaches.
func checkSchema(ctx context.Context, subject schemacheck.Subject) diag.Diagnostics {
	var resp validator.BoolResponse
	for n := range subject.Root.All() {
		for _, v := range n.Validators {
			if check, ok := v.(definitionCheck); ok {
				if check.mistake == "" && n.Computed {
					check.mistake = computedMistake
				}
				check.ValidateBool(ctx, validator.BoolRequest{Path: n.AnyPath()}, &resp)
			}
		}
	}
	return resp.Diagnostics
}
