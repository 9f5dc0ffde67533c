package providerserver

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

func append5(to []*tfprotov5.Diagnostic, diags diag.Diagnostics) []*tfprotov5.Diagnostic {
	for _, d := range diags {
		severity := tfprotov5.DiagnosticSeverityWarning
		if d.Severity() == diag.SeverityError {
			severity = tfprotov5.DiagnosticSeverityError
		}
		to = append(to, &tfprotov5.Diagnostic{Severity: severity, Summary: d.Summary(), Detail: d.Detail(), Attribute: attributeOf(d)})
	}
	return to
}

func append6(to []*tfprotov6.Diagnostic, diags diag.Diagnostics) []*tfprotov6.Diagnostic {
	for _, d := range diags {
		severity := tfprotov6.DiagnosticSeverityWarning
		if d.Severity() == diag.SeverityError {
			severity = tfprotov6.DiagnosticSeverityError
		}
		to = append(to, &tfprotov6.Diagnostic{Severity: severity, Summary: d.Summary(), Detail: d.Detail(), Attribute: attributeOf(d)})
	}
	return to
}

func failed5(diags []*tfprotov5.Diagnostic) bool {
	return slices.ContainsFunc(diags, func(d *tfprotov5.Diagnostic) bool { return d.Severity == tfprotov5.DiagnosticSeverityError })
}

func failed6(diags []*tfprotov6.Diagnostic) bool {
	return slices.ContainsFunc(diags, func(d *tfprotov6.Diagnostic) bool { return d.Severity == tfprotov6.DiagnosticSeverityError })
}

// attributeOf returns d's path as far as the protocol can carry it, which is up
// to the first set.
func attributeOf(d diag.Diagnostic) *tftypes.AttributePath {
	withPath, ok := d.(diag.DiagnosticWithPath)
	if !ok {
		return nil
	}
	converted, _ := tfvalue.Path(withPath.Path())
	return converted
}
