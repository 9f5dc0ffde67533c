package explain

import (
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// cannotHoldUnknown is in the framework's error for a model whose field has no room for an unknown value.
const cannotHoldUnknown = "target type cannot handle unknown values"

// Failure returns a warning for a Create or Update whose errors a declaration would have prevented, or nil.
func Failure(typeName string, planned tftypes.Value, reported diag.Diagnostics) diag.Diagnostic {
	unknown := func(d diag.Diagnostic) bool { return strings.Contains(d.Detail(), cannotHoldUnknown) }
	if !slices.ContainsFunc(reported.Errors(), unknown) || planned.IsFullyKnown() {
		return nil
	}
	return diag.NewWarningDiagnostic("Model of "+typeName+" Cannot Hold an Unknown Value",
		"If the model holds a Computed attribute as a Go pointer, slice or map, declare `computed.UnknownAsNull()`. "+
			"That goes into the resource's ConfigValidators. Create and Update then get null for each unknown value."+
			"\n\nThis explains the error \"Value Conversion Error\", and is meant for the provider's developers.")
}
