package lookup

import (
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/demo"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

var served = harness.Provider{
	Name:  "lookup",
	Serve: provider.Fake{Managed: []resource.Resource{access{}, exactAccess{}}}.ServeStock,
}

// Scenarios returns the demo of a grant whose identity the API respells.
func Scenarios() []demo.Scenario {
	play := func(resourceType string) func(*demo.Stage) {
		return func(s *demo.Stage) {
			s.Write(fmt.Sprintf(`
resource %q "ann" {
  for_each = toset(["dataOwner", "dataAuditor"])
  dataset  = "sales"
  role     = "roles/bigquery.${each.key}"
  member   = "Ann@Example.com"
}`, resourceType))
			s.Say("The API stores OWNER and AUDITOR for ann@example.com. The provider has never heard of AUDITOR.")
			s.Apply()
			s.ExpectEmptyPlan()
		}
	}
	return []demo.Scenario{{
		Title: "The API respells the fields that identify an item",
		Fix: `i, err := semequal.FindAdded(before, after, key, g.sameMember) // Create
i, err := semequal.Find(dataset.Access, g.matches)             // Read and Delete`,
		Provider: served,
		API:      func() *fakeapi.Server { return newAPI().Server },
		Without:  play("fake_exact_dataset_access"),
		With:     play("fake_dataset_access"),
	}}
}
