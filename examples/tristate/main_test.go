package main

import (
	_ "embed"
	"fmt"
	"os"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/terraform"
)

//go:embed main.tf
var allSet string

const allUnset = `resource "cdn_site" "blog" { name = "blog" }`

// Each step fails unless the plan after its apply is empty.
func TestSite(t *testing.T) {
	api := client{dir: t.TempDir()}
	apiHolds := func(want string) resource.TestCheckFunc {
		return func(*terraform.State) error {
			got, err := os.ReadFile(api.file("blog"))
			if err == nil && string(got) != want {
				return fmt.Errorf("the API holds %s, want %s", got, want)
			}
			return err
		}
	}
	drift := func() {
		if err := os.WriteFile(api.file("blog"), []byte(`{"http3":true}`), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	resource.UnitTest(t, resource.TestCase{
		ProtoV6ProviderFactories: map[string]func() (tfprotov6.ProviderServer, error){
			"cdn": providerserver.NewProtocol6WithError(cdnProvider{api: api}),
		},
		Steps: []resource.TestStep{
			{Config: allSet, Check: apiHolds(`{"cache":false,"compress":false,"debug":false,"http3":true}`)},
			{Config: allUnset, Check: apiHolds(`{}`)},
			{PreConfig: drift, Config: allUnset, Check: apiHolds(`{}`)},
		},
	})
}
