package providertest_test

import (
	"fmt"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providertest"
)

// Exploration.Run returns a report like this one, and Exploration.Test prints it.
func ExampleReport() {
	const rejected = "inconsistent result after apply"
	trim := []string{"semequal.By(equiv.Trim())"}
	fold := []string{"semequal.By(equiv.Fold())"}
	fmt.Print(providertest.Report{
		Address: "example_user.test",
		Tried:   12,
		Findings: []providertest.Finding{
			{Attribute: "email", Variant: "upper case", Outcome: rejected, Declarations: fold},
			{Attribute: "title", Variant: "spaces around it", Outcome: rejected, Declarations: trim, Proved: true},
			{Attribute: "title", Variant: "a final newline", Outcome: rejected, Declarations: trim, Proved: true},
		},
		Skipped: []providertest.Finding{{Attribute: "email", Variant: "spaces around it", Outcome: "the API refuses it"}},
		Lines: []providertest.Line{{
			Attribute: "email", Remark: "It hides a change that the API stores (upper case).",
			Go: `providerserver.Declare("example_user", "email", semequal.By(equiv.Fold())), // If ...`,
		}, {
			Attribute: "title", Proved: true,
			Go: `providerserver.Declare("example_user", "title", semequal.By(equiv.Trim())), // If ...`,
		}},
	})
	// Output:
	// `example_user.test`: 3 findings in 12 variants, of which 1 skipped.
	//
	// | Attribute | Variant | What happens | If the API means the same by it, declare | Line |
	// |---|---|---|---|---|
	// | `email` | upper case | inconsistent result after apply | `semequal.By(equiv.Fold())` | not proved |
	// | `title` | spaces around it; a final newline | inconsistent result after apply | `semequal.By(equiv.Trim())` | proved |
	//
	// | Attribute | Skipped variant | Why |
	// |---|---|---|
	// | `email` | spaces around it | the API refuses it |
	//
	// For the provider's `ConfigValidators`:
	//
	// ```go
	// // Not proved. It hides a change that the API stores (upper case).
	// // providerserver.Declare("example_user", "email", semequal.By(equiv.Fold())), // If ...
	// // Proved.
	// providerserver.Declare("example_user", "title", semequal.By(equiv.Trim())), // If ...
	// ```
}
