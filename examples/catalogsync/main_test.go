package main

import (
	_ "embed"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/terraform"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

//go:embed main.tf
var config string

// Each step fails unless the plan after its apply is empty.
func TestSync(t *testing.T) {
	api := client{dir: t.TempDir()}
	deployed := func(server string) resource.TestCheckFunc {
		return func(*terraform.State) error {
			data, copyErr := api.Copy("dc1", "ntp")
			dirty, commitErr := api.Uncommitted("dc1")
			if dirty || !strings.Contains(data, server) {
				return fmt.Errorf("the blueprint holds %s, uncommitted: %t; want %s, committed", data, dirty, server)
			}
			return errors.Join(copyErr, commitErr)
		}
	}
	edit := func(server, sync string) string {
		return strings.NewReplacer("10.0.0.1", server, "sync_with_catalog = true", "sync_with_catalog = "+sync).Replace(config)
	}
	resource.UnitTest(t, resource.TestCase{
		ProtoV6ProviderFactories: map[string]func() (tfprotov6.ProviderServer, error){
			"fabric": providerserver.NewProtocol6WithError(fabricProvider{api: api}),
		},
		Steps: []resource.TestStep{
			{Config: config, Check: deployed("10.0.0.1")},
			{Config: edit("10.0.0.2", "true"), Check: deployed("10.0.0.2")},
			{Config: edit("10.0.0.3", "false"), Check: deployed("10.0.0.2")},
			{RefreshState: true, Check: resource.TestCheckResourceAttr("fabric_blueprint_property_set.ntp", "stale", "true")},
			{Config: edit("10.0.0.3", "true"), Check: deployed("10.0.0.3")},
		},
	})
}
