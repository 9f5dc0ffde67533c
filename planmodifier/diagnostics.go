package planmodifier

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// No diagnostic quotes a value, not even a file's name: a provider cannot see
// what the user has marked with sensitive(). A name inside a directory is no value.

const reportIt = "This is a fault in the provider; please report it to its developers."

// misuse reports a mistake in the declaration of the attribute at c. The
// format completes a sentence about the attribute, and says how to mend it.
func misuse(c cursor, format string, args ...any) diag.Diagnostic {
	return errorAt(c, "Invalid Digest Declaration",
		fmt.Sprintf("The attribute %q %s.\n\n%s", c.node, fmt.Sprintf(format, args...), reportIt))
}

// failure reports a source that could not be digested. DigestOf has no attribute for c.
func failure(c cursor, cause string) diag.Diagnostic {
	if c.node != nil {
		cause = fmt.Sprintf("The attribute %q cannot be computed. %s", c.node, cause)
	}
	return errorAt(c, "Cannot Compute Digest", cause+"\n\n"+reportIt)
}

func hashFailure(c cursor, err error) diag.Diagnostic {
	return failure(c, "PBKDF2 failed: "+err.Error()+".")
}

func wrongType(c cursor) diag.Diagnostic {
	return errorAt(c, "Invalid Planned Value",
		fmt.Sprintf("A value of %q does not have the type that the schema declares.\n\n%s", c.node, reportIt))
}

// unreadable reports the file or directory that the attribute at c names.
func unreadable(c cursor, source Source, err error) diag.Diagnostic {
	for c.node.Kind == schematree.Inner {
		c = *c.parent
	}
	summary, kind, advice := "Cannot Read File", "file", "Give the name of a regular file that Terraform may read."
	if source.directory {
		summary, kind = "Cannot Read Directory", "directory"
		advice = "Give the name of a directory that Terraform may read. " +
			"Mend, remove or exclude what it cannot read inside."
	}
	if errors.Is(err, errOutside) {
		advice = "Put a copy in place of the link, or remove or exclude it."
	}
	return errorAt(c, summary, fmt.Sprintf("The %s that %q names cannot be read: %s.\n\n"+
		"%s A relative name starts at Terraform's working directory.", kind, c.node, err, advice))
}

// badPattern reports a user's pattern, which the digest at c finds at expression.
func badPattern(c cursor, expression path.Expression, err error) diag.Diagnostic {
	target, _, _ := c.node.Resolve(expression)
	return diag.NewErrorDiagnostic("Invalid Pattern", fmt.Sprintf("In %q, %s.", target, err))
}

// checksumNotUsed is a warning, because an error in Read would block every plan, even a destroy.
func checksumNotUsed(digest path.Path, cause string) diag.Diagnostic {
	return diag.NewWarningDiagnostic("Checksum Not Used",
		fmt.Sprintf("The API's checksum was not compared with %q, because %s", tfvalue.Describe(digest), cause))
}

// withoutName strips the file's name from an error of package os.
func withoutName(err error) error {
	var pathErr *fs.PathError
	if errors.As(err, &pathErr) {
		return pathErr.Err
	}
	return err
}

func errorAt(c cursor, summary, detail string) diag.Diagnostic {
	if c.node == nil || mayShowSecret(c, c.path) {
		return diag.NewErrorDiagnostic(summary, detail)
	}
	return diag.NewAttributeErrorDiagnostic(c.path, summary, detail)
}

// relay adds to diags what the author's own code reported when we ran it at c.
func relay(c cursor, diags *diag.Diagnostics, reported diag.Diagnostics) {
	for _, d := range reported {
		withPath, ok := d.(diag.DiagnosticWithPath)
		switch {
		case !ok || diags.Contains(d) || !mayShowSecret(c, withPath.Path()):
			diags.Append(d)
		case d.Severity() == diag.SeverityError:
			diags.AddError(d.Summary(), d.Detail())
		default:
			diags.AddWarning(d.Summary(), d.Detail())
		}
	}
}

// mayShowSecret reports whether a diagnostic at a path of c's resource could make
// Terraform print a secret. It prints all the HCL of the outermost attribute.
func mayShowSecret(c cursor, at path.Path) bool {
	steps := at.Steps()
	outermost := schematree.At(c.root().node, steps[:min(1, len(steps))])
	return outermost != nil && outermost.Holds(isSecret)
}

func isSecret(n *node) bool    { return n.Sensitive || n.WriteOnly }
func isWriteOnly(n *node) bool { return n.WriteOnly }
