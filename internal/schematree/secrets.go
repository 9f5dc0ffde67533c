package schematree

import (
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Discreet returns diags without the paths that lead into a top-level attribute or
// block of root that holds a Sensitive or write-only attribute. Terraform prints the
// lines of HCL at a path, and a neighbour may share them.
//
// It is for errors. A warning should never have a path: it can appear in the log of
// every run, and no provider can see what the user has marked with sensitive().
func Discreet(root *Node, diags ...diag.Diagnostic) diag.Diagnostics {
	diags = slices.Clone(diags)
	for i, d := range diags {
		located, ok := d.(diag.DiagnosticWithPath)
		if !ok || len(located.Path().Steps()) == 0 {
			continue
		}
		if top := At(root, located.Path().Steps()[:1]); top != nil && top.Secret() {
			diags[i] = Naming(tfvalue.Describe(located.Path()), d)
		}
	}
	return diags
}

// Naming returns d with no path, and with the attribute named in its text instead.
func Naming(attribute string, d diag.Diagnostic) diag.Diagnostic {
	detail := strings.TrimPrefix(d.Detail()+"\n\nAttribute: "+attribute, "\n\n")
	if d.Severity() == diag.SeverityWarning {
		return diag.NewWarningDiagnostic(d.Summary(), detail)
	}
	return diag.NewErrorDiagnostic(d.Summary(), detail)
}
