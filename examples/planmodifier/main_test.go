package main

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-testing/config"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/terraform"
	"github.com/hashicorp/terraform-plugin-testing/tfversion"
)

//go:embed main.tf
var hcl string

// deploys applies main.tf once for each wanted function, with its code in the
// file and its token in the variable. A step fails unless the next plan is empty.
func deploys(t *testing.T, checks []tfversion.TerraformVersionCheck, wanted ...record) {
	api, source := store(t.TempDir()), filepath.Join(t.TempDir(), "code")
	test := resource.TestCase{
		TerraformVersionChecks: checks,
		ProtoV6ProviderFactories: map[string]func() (tfprotov6.ProviderServer, error){
			"faas": providerserver.NewProtocol6WithError(faas{api: api}),
		},
	}
	for _, want := range wanted {
		text, variables := hcl, config.Variables{"code": config.StringVariable(source)}
		if want.Token != "" {
			text = strings.Replace(hcl, "# token_wo", "token_wo", 1)
			variables["token"] = config.StringVariable(want.Token)
		}
		want.Layer, want.Config = "greet", `{"memory":128}`
		test.Steps = append(test.Steps, resource.TestStep{
			PreConfig: func() {
				if err := os.WriteFile(source, []byte(want.Code), 0o600); err != nil {
					t.Fatal(err)
				}
			},
			Config: text, ConfigVariables: variables,
			Check: func(*terraform.State) error {
				got, err := api.get("function", "hello")
				if err == nil && got != want {
					return fmt.Errorf("the API holds %+v, want %+v", got, want)
				}
				return err
			},
		})
	}
	resource.UnitTest(t, test)
}

// Version 2 shows an update in place: a replacement would start again at 1.
func TestEditedFileReachesTheFunction(t *testing.T) {
	deploys(t, nil, record{Version: 1, Code: "echo hello"}, record{Version: 2, Code: "echo goodbye"})
}

func TestChangedTokenIsSent(t *testing.T) {
	deploys(t, []tfversion.TerraformVersionCheck{tfversion.SkipBelow(tfversion.Version1_11_0)},
		record{Version: 1, Token: "first"}, record{Version: 2, Token: "second"})
}
