package planmodifier

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// No diagnostic quotes a value, not even a file's name: a provider cannot see
// what the user has marked with sensitive().

const reportIt = "This is a fault in the provider; please report it to its developers."

// misuse reports a mistake in the declaration of the attribute at c. The
// format completes a sentence about the attribute, and says how to mend it.
func misuse(c cursor, format string, args ...any) diag.Diagnostic {
	return diag.NewAttributeErrorDiagnostic(c.path, "Invalid Digest Declaration",
		fmt.Sprintf("The attribute %q %s.\n\n%s", c.node, fmt.Sprintf(format, args...), reportIt))
}

// failure reports a source that could not be digested.
func failure(c cursor, cause string) diag.Diagnostic {
	const summary = "Cannot Compute Digest"
	detail := cause + "\n\n" + reportIt
	if len(c.path.Steps()) == 0 {
		return diag.NewErrorDiagnostic(summary, detail)
	}
	return diag.NewAttributeErrorDiagnostic(c.path, summary, detail)
}

func wrongType(c cursor) diag.Diagnostic {
	return diag.NewAttributeErrorDiagnostic(c.path, "Invalid Planned Value",
		fmt.Sprintf("A value of %q does not have the type that the schema declares.\n\n%s", c.node, reportIt))
}

// unreadable reports the file that the attribute at c names.
func unreadable(c cursor, err error) diag.Diagnostic {
	for c.node.Kind == schematree.Inner {
		c = *c.parent
	}
	return diag.NewAttributeErrorDiagnostic(c.path, "Cannot Read File",
		fmt.Sprintf("The file that %q names cannot be read: %s.\n\n"+
			"Give the name of a regular file that Terraform may read. A relative name starts at Terraform's working directory.",
			c.node, withoutName(err)))
}

// withoutName strips the file's name from an error of package os.
func withoutName(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
