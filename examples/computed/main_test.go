package main

import (
	_ "embed"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/knownvalue"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/tfjsonpath"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

//go:embed main.tf
var first string

// Each step fails unless the plan after its apply is empty.
func TestDatabase(t *testing.T) {
	const shop = "cloud_database.shop"
	known := func(name string) plancheck.PlanCheck {
		return plancheck.ExpectKnownValue(shop, tfjsonpath.New(name), knownvalue.NotNull())
	}
	plans := func(checks ...plancheck.PlanCheck) resource.ConfigPlanChecks {
		return resource.ConfigPlanChecks{PreApply: checks}
	}
	noted := strings.Replace(first, `"first"`, `"second"`, 1)
	renamed := strings.Replace(noted, `= "shop"`, `= "store"`, 1)
	api := client{dir: t.TempDir(), lag: 200 * time.Millisecond}
	resource.UnitTest(t, resource.TestCase{
		ProtoV6ProviderFactories: map[string]func() (tfprotov6.ProviderServer, error){
			"cloud": providerserver.NewProtocol6WithError(cloudProvider{api: api}),
		},
		Steps: []resource.TestStep{
			{Config: first, Check: resource.TestCheckResourceAttr(shop, "backup.schedule", "daily")},
			{Config: noted, ConfigPlanChecks: plans(known("id"), known("endpoint"), known("backup"))},
			{
				Config:           renamed,
				ConfigPlanChecks: plans(known("id"), plancheck.ExpectUnknownValue(shop, tfjsonpath.New("endpoint"))),
				Check:            resource.TestCheckResourceAttr(shop, "endpoint", "store.db.example.com"),
			},
			{Config: strings.Replace(renamed, "= 10", "= 20", 1), PlanOnly: true},
		},
	})
}
