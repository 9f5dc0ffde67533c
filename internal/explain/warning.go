package explain

import (
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
)

// A Symptom is what Terraform's user sees of a fault.
type Symptom struct {
	// Name starts a warning's summary, as in "Unexpected Value" of name in example_user.
	Name string
	// Seen continues "This explains".
	Seen string
}

// The symptoms that more than one caller may explain.
var (
	InconsistentResult = Symptom{"Unexpected Value", `the error "Provider produced inconsistent result after apply"`}
	LastingDiff        = Symptom{"Lasting Diff", "a change that shows in every plan"}
	LastingReplacement = Symptom{"Lasting Replacement", "a replacement that shows in every plan"}
)

// Warning returns the finding as Terraform's user sees it. It has no path, since Terraform would
// print that line of the configuration. Terraform folds warnings that share a summary into one, so
// the summary has the attribute's name, and the declarations or the verdict.
func (f Finding) Warning(typeName string, symptom Symptom) diag.Diagnostic {
	outcome := f.Verdict
	detail := f.Advice + "\n\nThis explains " + symptom.Seen + ", and is meant for the provider's developers."
	if len(f.Declarations) > 0 {
		outcome = strings.Join(f.Declarations, ", ")
		detail += " Unless stated otherwise, a declaration goes into the attribute's Validators. It is a guess from " +
			"one answer, so check it against the API's documentation: a rule that is too wide hides real changes."
	}
	return diag.NewWarningDiagnostic(fmt.Sprintf("%s of %s in %s: %s", symptom.Name, f.Node, typeName, outcome), detail)
}
