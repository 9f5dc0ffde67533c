package catalog

import (
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/demo"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
)

const blueprintHCL = `
resource "fake_property_set_copy" "site" {
  blueprint_id      = "dc1"
  catalog_id        = fake_property_set.site.id
  sync_with_catalog = true
}
resource "fake_configlet_copy" "all" {
  for_each          = fake_configlet.all
  blueprint_id      = "dc1"
  catalog_id        = each.value.id
  sync_with_catalog = true
  depends_on        = [fake_property_set_copy.site]
}
resource "fake_deployment" "dc1" {
  blueprint_id = "dc1"
  depends_on   = [fake_property_set_copy.site, fake_configlet_copy.all]
}`

const catalogBefore = `
resource "fake_property_set" "site" {
  name = "site"
  data = jsonencode({ ntp = "10.0.0.1" })
}
resource "fake_configlet" "all" {
  for_each = { time = "ntp {{ntp}}" }
  name     = each.key
  data     = each.value
}`

var addProperty = strings.NewReplacer(
	`ntp = "10.0.0.1"`, `ntp = "10.0.0.1", vrf = "mgmt"`,
	`time = "ntp {{ntp}}"`, `time = "ntp {{ntp}} vrf {{vrf}}", logs = "syslog vrf {{vrf}}"`)

// Scenarios returns the demo of the package catalogsync.
func Scenarios() []demo.Scenario {
	return []demo.Scenario{{
		Title: "An imported copy and its commit lag behind the catalog",
		Fix: `item,   id:           catalogsync.Publishes("configlet", path.MatchRoot("data"))
copy,   catalog_id:   catalogsync.Follows("configlet", catalogsync.When(sync), catalogsync.StaleWhen(stale))
provider:             catalogsync.AllPublish("blueprint", "blueprint_id")
commit, blueprint_id: catalogsync.Follows("blueprint")`,
		Provider: apstra,
		API:      func() *fakeapi.Server { return newAPI().Server },
		Without:  func(s *demo.Stage) { playEdit(s, edition{plain: true}) },
		With:     func(s *demo.Stage) { playEdit(s, edition{}) },
	}}
}

func playEdit(s *demo.Stage, e edition) {
	rename := strings.NewReplacer("fake_", e.typeName("")).Replace
	s.Workspace.Write(rename(catalogBefore + blueprintHCL))
	s.Workspace.Plan().Apply()
	s.Say("The user adds the property vrf, edits one configlet to use it, and adds another.")
	s.Write(rename(addProperty.Replace(catalogBefore) + blueprintHCL))
	for applies := 1; applies <= 5; applies++ {
		if s.Apply() && s.ExpectEmptyPlan() {
			s.Say("Applies needed: %d.", applies)
			return
		}
	}
}
