package semequal

import (
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
)

func equalityPanicWarning(site string) diag.Diagnostic {
	return diag.NewWarningDiagnostic("Semantic Equality Function Panicked", fmt.Sprintf(
		"Comparing two values panicked in %s, so only identical ones count as equal.\n\n%s", site, panics.Advice))
}

func validationPanicWarning(at path.Path, site string) diag.Diagnostic {
	return diag.NewWarningDiagnostic("Validation Function Panicked", fmt.Sprintf(
		"Validating %s panicked in %s, so the value was not checked.\n\n%s", describePath(at), site, panics.Advice))
}
