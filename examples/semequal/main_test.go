package main

import (
	_ "embed"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

//go:embed main.tf
var written string

const respelled = `
resource "edge_firewall" "shop" {
  host     = "SHOP.example.com."
  timeout  = "1.5m"
  settings = jsonencode({ log = true })
  rules    = [{ name = "dns", protocol = "Udp" }, { name = "web", protocol = "Tcp" }]
}`

// Each step fails unless the plan after its apply is empty.
func TestFirewall(t *testing.T) {
	api := client{dir: t.TempDir()}
	drift := func() {
		byHand := apiFirewall{Host: "shop.example.com", Description: "by hand", Settings: []byte("{}")}
		if _, err := api.put(byHand); err != nil {
			t.Fatal(err)
		}
	}
	revision := func(want string) resource.TestCheckFunc {
		return resource.TestCheckResourceAttr("edge_firewall.shop", "revision", want)
	}
	resource.UnitTest(t, resource.TestCase{
		ProtoV6ProviderFactories: map[string]func() (tfprotov6.ProviderServer, error){
			"edge": providerserver.NewProtocol6WithError(edgeProvider{api: api}),
		},
		Steps: []resource.TestStep{
			{Config: written, Check: resource.TestCheckResourceAttr("edge_firewall.shop", "rules.0.protocol", "tcp")},
			{Config: respelled, Check: revision("1")},
			{Config: strings.Replace(written, `timeout = "90s"`, "", 1), Check: revision("2")},
			{PreConfig: drift, Config: written, Check: revision("4")},
		},
	})
}
