package wrappertypes

import (
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/demo"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

var policies = harness.Stock("wrappertypes", provider.Fake{Managed: []resource.Resource{plainPolicy, wrappedPolicy}}.New)

const policyHCL = `
resource "fake_%s" "logs" {
  id     = "logs"
  policy = <<-JSON
    { "effect": "allow", "actions": ["read"] }
  JSON
}`

// Scenarios returns the demo of a JSON document that the API reformats.
func Scenarios() []demo.Scenario {
	play := func(kind string) func(*demo.Stage) {
		return func(s *demo.Stage) {
			s.Write(fmt.Sprintf(policyHCL, kind))
			s.Apply()
			s.Say("The API stored %s", s.Workspace.API.Document(kind, "logs")["policy"])
			s.ExpectEmptyPlan()
		}
	}
	return []demo.Scenario{{
		Title:    "The API reformats a JSON document",
		Fix:      `CustomType: semequal.StringType{SemanticEqualityFunc: semequal.Func(equiv.JSON())}`,
		Provider: policies,
		API:      policyAPI,
		Without:  play(plainPolicy.Kind),
		With:     play(wrappedPolicy.Kind),
	}}
}
