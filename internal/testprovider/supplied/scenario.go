package supplied

import (
	"fmt"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/demo"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
)

// Scenarios returns the demo of the values that a provider supplies.
func Scenarios() []demo.Scenario {
	return []demo.Scenario{{
		Title: "A changed default label never reaches the resources",
		Fix: `"region":     computed.FromProvider("region")
"labels_all": computed.Merged(computed.FromProvider("default_labels"), path.MatchRoot("labels"))`,
		Provider: protocol6,
		API:      newAPI,
		Without: func(s *demo.Stage) {
			s.Say("The provider adds its default labels in Create and Update.")
			if env := changeDefault(s, "plain_bucket"); env != "dev" {
				s.Fault("The API still holds env = %q.", env)
			}
		},
		With: func(s *demo.Stage) {
			env := changeDefault(s, "bucket")
			s.Say("The API holds env = %q, in the region %v.", env, s.Workspace.API.Document("bucket", "logs")["region"])
			s.ExpectEmptyPlan()
		},
	}}
}

// changeDefault returns the label that the API holds afterwards.
func changeDefault(s *demo.Stage, kind string) any {
	const hcl = `provider "fake" {
  region         = "north"
  default_labels = { env = %q }
}
resource "fake_%s" "logs" {
  id     = "logs"
  labels = { team = "web" }
}`
	s.Write(fmt.Sprintf(hcl, "prod", kind))
	s.Apply()
	s.Say(`The user changes the default to env = "dev".`)
	s.Workspace.Write(fmt.Sprintf(hcl, "dev", kind))
	s.Apply()
	return s.Workspace.API.Document(kind, "logs")["labels_all"].(fakeapi.Document)["env"]
}
