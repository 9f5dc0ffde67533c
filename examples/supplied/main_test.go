package main

import (
	_ "embed"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/knownvalue"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/tfjsonpath"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providertest"
)

//go:embed main.tf
var first string

// Each step fails unless the plan after its apply is empty.
func TestBucket(t *testing.T) {
	const logs = "cloud_bucket.logs"
	plans := func(action plancheck.ResourceActionType, at tfjsonpath.Path, value string) resource.ConfigPlanChecks {
		return resource.ConfigPlanChecks{PreApply: []plancheck.PlanCheck{
			plancheck.ExpectResourceAction(logs, action), plancheck.ExpectKnownValue(logs, at, knownvalue.StringExact(value)),
		}}
	}
	relabelled := strings.Replace(first, `"prod"`, `"dev"`, 1)
	t.Setenv("CLOUD_PROJECT", "shop")
	resource.UnitTest(t, resource.TestCase{
		ProtoV6ProviderFactories: map[string]func() (tfprotov6.ProviderServer, error){
			"cloud": providerserver.NewProtocol6WithError(cloudProvider{dir: t.TempDir()}),
		},
		Steps: []resource.TestStep{
			{Config: first, ConfigPlanChecks: plans(plancheck.ResourceActionCreate, tfjsonpath.New("project"), "shop")},
			{
				ResourceName: logs, ImportState: true, ImportStateId: "logs",
				ImportStateVerify: true, ImportStateVerifyIdentifierAttribute: "name",
			},
			{
				Config:           relabelled,
				ConfigPlanChecks: plans(plancheck.ResourceActionUpdate, tfjsonpath.New("labels_all").AtMapKey("env"), "dev"),
			},
			{
				Config:           strings.Replace(relabelled, `"north"`, `"south"`, 1),
				ConfigPlanChecks: plans(plancheck.ResourceActionReplace, tfjsonpath.New("host"), "logs.south.example.com"),
			},
		},
	})
}

func TestTable(t *testing.T) {
	providertest.Table{
		Provider: cloudProvider{}, Resource: "cloud_bucket", Base: providertest.Values{"name": "logs"},
		ProviderConfig: providertest.Values{"region": "north", "default_labels": providertest.Values{"env": "prod"}},
		Edits: []providertest.Edit{
			{Attribute: "region", To: "north", Plans: providertest.Nothing},
			{ProviderTo: providertest.Values{"region": "south"}, Plans: providertest.Replace},
			{ProviderTo: providertest.Values{"default_labels": nil}, Plans: providertest.Update},
			{Attribute: "labels", To: providertest.Values{"env": "prod"}, Plans: providertest.QuietUpdate},
			{Attribute: "storage_class", From: "cold", Plans: providertest.Update},
		},
	}.Test(t)
}
