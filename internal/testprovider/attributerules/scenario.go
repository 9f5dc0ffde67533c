package attributerules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/demo"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// Scenarios returns the demos of an import in another spelling, of a list that
// the API sorts and fills in, and of a quiet update.
func Scenarios() []demo.Scenario {
	served := harness.Provider{Name: "attributerules", Serve: managing(
		plain.disk(), ruled.disk(), plain.firewall(), ruled.firewall(), plain.allowlist(), ruled.allowlist(), gateway(),
	).Serve}
	return append([]demo.Scenario{{
		Title:    "An import, and then an edit, spell a region otherwise",
		Fix:      `Validators: []validator.String{semequal.By(equiv.Fold())}`,
		Provider: served,
		API:      fakeapi.New,
		Without:  plain.importDisk,
		With:     ruled.importDisk,
	}, {
		Title: "The API sorts a list, and answers an empty string for none",
		Fix: `"rules":   Validators: []validator.List{semequal.Unordered("name")}
"comment": Validators: []validator.String{semequal.EmptyIsNull()}`,
		Provider: served,
		API:      fakeapi.New,
		Without:  plain.applyFirewall,
		With:     ruled.applyFirewall,
	}, {
		Title:    "An import finds a list reordered and respelled, and a saved plan is applied elsewhere",
		Fix:      `Validators: []validator.List{semequal.Unordered(), semequal.By(equiv.Fold())}`,
		Provider: served,
		API:      allowlistAPI,
		Without:  plain.importAllowlist,
		With:     ruled.importAllowlist,
	}}, computedScenarios()...)
}

func (k kit) kind(name string) string {
	if k == plain {
		return "plain_" + name
	}
	return name
}

func (k kit) disk() provider.Document {
	region := k.fixed(semequal.By(equiv.Fold()))
	return document(k.kind("disk"), attributes{"region": region, "etag": fromAPI}, nil)
}

const diskHCL = `
resource "fake_%s" "data" {
  id     = "data"
  region = %q
}`

func (k kit) importDisk(s *demo.Stage) {
	kind := k.kind("disk")
	s.Workspace.API.Drift(kind, "data", func(d fakeapi.Document) { d["region"], d["etag"] = "WESTEUROPE", "7" })
	s.Write(fmt.Sprintf(diskHCL, kind, "westeurope"))
	s.Workspace.Import("fake_"+kind+".data", "data")
	s.Say("Imported a disk whose region is WESTEUROPE. A new region replaces it, and its etag is computed.")
	s.ExpectEmptyPlan()
	s.Write(fmt.Sprintf(diskHCL, kind, "WestEurope"))
	s.ExpectEmptyPlan()
}

func (k kit) firewall() provider.Document {
	rule := attributes{"name": k.text(), "comment": k.text(semequal.EmptyIsNull())}
	return document(k.kind("firewall"), attributes{"rules": k.objectList(rule, semequal.Unordered("name"))}, nil)
}

const firewallHCL = `
resource "fake_%s" "edge" {
  id    = "edge"
  rules = [{ name = "web" }, { name = "admin", comment = "office only" }]
}`

func (k kit) applyFirewall(s *demo.Stage) {
	kind := k.kind("firewall")
	s.Workspace.API.Respell(kind, func(d fakeapi.Document) {
		rules := d["rules"].([]any)
		slices.SortFunc(rules, func(a, b any) int {
			return strings.Compare(a.(fakeapi.Document)["name"].(string), b.(fakeapi.Document)["name"].(string))
		})
		for _, rule := range rules {
			if rule := rule.(fakeapi.Document); rule["comment"] == nil {
				rule["comment"] = ""
			}
		}
	})
	s.Write(fmt.Sprintf(firewallHCL, kind))
	s.Apply()
	s.ExpectEmptyPlan()
}
