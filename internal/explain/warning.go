package explain

import (
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/diag"
)

// Warning returns the finding as Terraform's user sees it. It has no path, since Terraform
// would print that line of the configuration. The summary names the attribute instead,
// which also keeps Terraform from folding the warnings of two attributes into one.
func (f Finding) Warning(typeName string) diag.Diagnostic {
	detail := f.Advice + "\n\nThis explains the error \"Provider produced inconsistent result after apply\", " +
		"and is meant for the provider's developers."
	if len(f.Declarations) > 0 {
		detail += " Unless stated otherwise, a declaration goes into the attribute's Validators. It is a guess from " +
			"one answer, so check it against the API's documentation: a rule that is too wide hides real changes."
	}
	return diag.NewWarningDiagnostic(fmt.Sprintf("Unexpected Value of %s in %s", f.Node, typeName), detail)
}
