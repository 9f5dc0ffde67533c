// Package explanations tries the server's explanations on a real terraform or tofu.
package explanations

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/demo"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providertest"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// stepVariable tells the provider how far its author has got.
const stepVariable = "FAKE_AUTHORS_STEP"

// Scenarios returns the demos of an author's way from a symptom to its fix.
func Scenarios() []demo.Scenario {
	return []demo.Scenario{{
		Title:    "Change the import, read the warning, paste the line, keep the test",
		Fix:      `"email": Validators: []validator.String{semequal.By(equiv.Fold())}`,
		Provider: harness.Provider{Name: "explanations", Serve: serveStep},
		API:      lowerCasingAPI,
		Without: func(s *demo.Stage) {
			s.Write(userHCL)
			s.Apply()
			s.Say("The attribute is Sensitive, so Terraform does not say what differs.")
		},
		Explained: func(s *demo.Stage) {
			s.Code(`import "github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"`)
			s.Workspace.Setenv(stepVariable, "imported")
			s.Workspace.Write(userHCL)
			s.Apply()
		},
		With: func(s *demo.Stage) {
			s.Workspace.Setenv(stepVariable, "pasted")
			s.Workspace.Write(userHCL)
			s.Apply()
			s.ExpectEmptyPlan()
			keepTest(s)
		},
	}, lastingDiff()}
}

func serveStep() error {
	switch os.Getenv(stepVariable) {
	case "imported":
		return users().Serve()
	case "pasted":
		return users(semequal.By(equiv.Fold())).Serve()
	}
	return users().ServeStock()
}

func users(onEmail ...validator.String) provider.Fake {
	return provider.Fake{Managed: []resource.Resource{provider.Document{Kind: "user", Definition: schema.Schema{
		Attributes: map[string]schema.Attribute{
			"id":    schema.StringAttribute{Required: true},
			"email": schema.StringAttribute{Required: true, Sensitive: true, Validators: onEmail},
		},
	}}}}
}

const userHCL = `
resource "fake_user" "jo" {
  id    = "jo"
  email = "Jo@example.com"
}`

func lowerCasingAPI() *fakeapi.Server {
	api := fakeapi.New()
	api.Respell("user", func(d fakeapi.Document) { d["email"] = strings.ToLower(d["email"].(string)) })
	return api
}

func keepTest(s *demo.Stage) {
	table := providertest.Table{
		Provider: users(semequal.By(equiv.Fold())), Resource: "fake_user", Base: providertest.Values{"id": "jo"},
		Answers: []providertest.Answer{
			{Attribute: "email", Wrote: "Jo@example.com", Got: "jo@example.com", Kept: true},
			{Attribute: "email", Wrote: "Jo@example.com", Got: "al@example.com", Kept: false},
		},
	}
	s.Say("Two rows of a providertest.Table keep it so. They need no Terraform and no API.")
	for _, row := range table.Answers {
		s.Code(fmt.Sprintf("{Attribute: %q, Wrote: %q, Got: %q, Kept: %t},", row.Attribute, row.Wrote, row.Got, row.Kept))
	}
	if err := table.Run(context.Background()); err != nil {
		s.Fault("%v", err)
	} else {
		s.Say("Both hold.")
	}
}
