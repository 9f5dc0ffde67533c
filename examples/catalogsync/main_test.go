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

//go:embed design.tf
var designs string

func TestDeclarations(t *testing.T) {
	for _, d := range providerserver.Check(t.Context(), fabricProvider{}) {
		t.Error(d.Detail())
	}
}

func factories(api client) map[string]func() (tfprotov6.ProviderServer, error) {
	return map[string]func() (tfprotov6.ProviderServer, error){
		"fabric": providerserver.NewProtocol6WithError(fabricProvider{api: api}),
	}
}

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
		return strings.NewReplacer("10.0.0.1", server, "catalog = true", "catalog = "+sync).Replace(config)
	}
	stale := resource.TestCheckResourceAttr("fabric_blueprint_property_set.ntp", "stale", "true")
	resource.UnitTest(t, resource.TestCase{
		ProtoV6ProviderFactories: factories(api),
		Steps: []resource.TestStep{
			{Config: config, Check: deployed("10.0.0.1")},
			{Config: edit("10.0.0.2", "true"), Check: deployed("10.0.0.2")},
			{Config: edit("10.0.0.3", "false"), Check: deployed("10.0.0.2")},
			{RefreshState: true, Check: stale},
			{Config: edit("10.0.0.3", "true"), Check: deployed("10.0.0.3")},
		},
	})
}

func TestDesigns(t *testing.T) {
	api := client{dir: t.TempDir()}
	template := func(want string) resource.TestCheckFunc {
		return func(*terraform.State) error {
			got, err := api.Item(ref{"template", "pod"})
			if err == nil && got != want {
				return fmt.Errorf("the template embeds %s; want %s", got, want)
			}
			return err
		}
	}
	resource.UnitTest(t, resource.TestCase{
		ProtoV6ProviderFactories: factories(api),
		Steps: []resource.TestStep{
			{Config: designs, Check: template("[[32x100G 48x25G staging] [32x100G]]")},
			{
				Config: strings.NewReplacer("32x100G", "32x400G", "staging", "live").Replace(designs),
				Check:  template("[[32x400G 48x25G live] [32x400G]]"),
			},
		},
	})
}
