package siblings

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schemacheck"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

func init() { schemacheck.Checkers = append(schemacheck.Checkers, checkSchema) }

// checkSchema holds a [Resource], which the author's type embeds, against its schema.
func checkSchema(ctx context.Context, subject schemacheck.Subject) (diags diag.Diagnostics) {
	if r, ok := subject.Resource.(interface {
		layout(context.Context, *schematree.Node) (*layout, diag.Diagnostics)
	}); ok {
		_, diags = r.layout(ctx, subject.Root)
	}
	return diags
}
