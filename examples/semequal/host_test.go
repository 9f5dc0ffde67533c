package main

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

func TestHostKeepsItsSpelling(t *testing.T) {
	step := func(host string, want plancheck.ResourceActionType) resource.TestStep {
		return resource.TestStep{
			Config: fmt.Sprintf(`resource "edge_firewall" "test" {
				host     = %q
				settings = "{}"
			}`, host),
			ConfigPlanChecks: resource.ConfigPlanChecks{
				PreApply: []plancheck.PlanCheck{plancheck.ExpectResourceAction("edge_firewall.test", want)},
			},
		}
	}
	resource.UnitTest(t, resource.TestCase{
		ProtoV6ProviderFactories: map[string]func() (tfprotov6.ProviderServer, error){
			"edge": providerserver.NewProtocol6WithError(edgeProvider{api: client{dir: t.TempDir()}}),
		},
		Steps: []resource.TestStep{
			step("Shop.Example.com", plancheck.ResourceActionCreate),  // The API respells this.
			step("SHOP.example.com", plancheck.ResourceActionNoop),    // Another spelling plans nothing.
			step("blog.example.com", plancheck.ResourceActionReplace), // A real edit is still planned.
		},
	})
}
