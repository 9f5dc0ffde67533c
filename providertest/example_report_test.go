package providertest_test

import (
	"fmt"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providertest"
)

// Exploration.Run returns a report like this one, and Exploration.Test prints it.
func ExampleReport() {
	const rejected = "inconsistent result after apply"
	trim := []string{"semequal.By(equiv.Trim())"}
	fmt.Print(providertest.Report{
		Address: "example_user.test",
		Tried:   12,
		Findings: []providertest.Finding{
			{Attribute: "title", Variant: "spaces around it", Outcome: rejected, Declarations: trim},
			{Attribute: "title", Variant: "a final newline", Outcome: rejected, Declarations: trim},
		},
		Skipped: []providertest.Finding{{Attribute: "email", Variant: "spaces around it", Outcome: "the API refuses it"}},
	})
	// Output:
	// `example_user.test`: 2 findings in 12 variants, of which 1 skipped.
	//
	// | Attribute | Variant | What happens | If the API means the same by it, declare |
	// |---|---|---|---|
	// | `title` | spaces around it; a final newline | inconsistent result after apply | `semequal.By(equiv.Trim())` |
	//
	// | Attribute | Skipped variant | Why |
	// |---|---|---|
	// | `email` | spaces around it | the API refuses it |
}
