package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/knownvalue"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/terraform"
	"github.com/hashicorp/terraform-plugin-testing/tfjsonpath"
)

// After each apply, terraform-plugin-testing requires an empty plan.
func TestTeams(t *testing.T) {
	mainTF, err := os.ReadFile("main.tf")
	if err != nil {
		t.Fatal(err)
	}
	api := &client{file: filepath.Join(t.TempDir(), "teams.json")}
	id := func(key string) tfjsonpath.Path { return tfjsonpath.New("teams").AtMapKey(key).AtMapKey("id") }

	resource.UnitTest(t, resource.TestCase{
		ProtoV6ProviderFactories: map[string]func() (tfprotov6.ProviderServer, error){
			"example": providerserver.NewProtocol6WithError(exampleProvider{client: api}),
		},
		CheckDestroy: hasParents(api, nil),
		Steps: []resource.TestStep{
			{
				Config: `resource "example_teams" "all" {
			  teams = { a = { name = "a", parent = "b" }, b = { name = "b", parent = "a" } }
			}`,
				ExpectError: regexp.MustCompile(`"a" -> "b" -> "a"`),
			},
			{
				Config: string(mainTF),
				Check: hasParents(api,
					map[string]string{"engineering": "", "platform": "engineering", "oncall": "platform"}),
			},
			{
				Config: `resource "example_teams" "all" {
			  teams = {
			    oncall   = { name = "oncall" }
			    tools    = { name = "tools", parent = "oncall" }
			    platform = { name = "platform", parent = "tools" }
			  }
			}`,
				ConfigPlanChecks: resource.ConfigPlanChecks{PreApply: []plancheck.PlanCheck{
					plancheck.ExpectKnownValue("example_teams.all", id("platform"), knownvalue.NotNull()),
					plancheck.ExpectUnknownValue("example_teams.all", id("tools")),
				}},
				Check: hasParents(api, map[string]string{"oncall": "", "tools": "oncall", "platform": "tools"}),
			},
			{
				ResourceName:                         "example_teams.all",
				ImportState:                          true,
				ImportStateId:                        "all",
				ImportStateVerify:                    true,
				ImportStateVerifyIdentifierAttribute: "teams.oncall.id",
			},
		},
	})
}

func hasParents(api *client, want map[string]string) func(*terraform.State) error {
	return func(*terraform.State) error {
		return api.with(func(all directory) error {
			got := map[string]string{}
			for _, t := range all {
				got[t.Name] = all[t.ParentID].Name
			}
			if fmt.Sprint(got) != fmt.Sprint(want) {
				return fmt.Errorf("the API has %v, want %v", got, want)
			}
			return nil
		})
	}
}
