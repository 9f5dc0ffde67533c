package main

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-testing/config"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/terraform"
	"github.com/hashicorp/terraform-plugin-testing/tfversion"
)

var (
	//go:embed main.tf
	hcl string
	//go:embed site.tf
	siteHCL string
)

func serving(api store) map[string]func() (tfprotov6.ProviderServer, error) {
	return map[string]func() (tfprotov6.ProviderServer, error){
		"faas": providerserver.NewProtocol6WithError(faas{api: api}),
	}
}

func write(t *testing.T, name, content string) {
	if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func holds(api store, kind, name string, want record) resource.TestCheckFunc {
	return func(*terraform.State) error {
		got, err := api.get(kind, name)
		if diff := cmp.Diff(want, got); err == nil && diff != "" {
			return fmt.Errorf("the API's record (-want +got):\n%s", diff)
		}
		return err
	}
}

// deploys applies main.tf once for each wanted function, with its code in the
// file and its token in the variable. A step fails unless the next plan is empty.
func deploys(t *testing.T, checks []tfversion.TerraformVersionCheck, wanted ...record) {
	api, source := store(t.TempDir()), filepath.Join(t.TempDir(), "code")
	test := resource.TestCase{TerraformVersionChecks: checks, ProtoV6ProviderFactories: serving(api)}
	for _, want := range wanted {
		text, variables := hcl, config.Variables{"code": config.StringVariable(source)}
		if want.Token != "" {
			text = strings.Replace(hcl, "# token_wo", "token_wo", 1)
			variables["token"] = config.StringVariable(want.Token)
		}
		want.Layer, want.Config = "greet", `{"memory":128}`
		test.Steps = append(test.Steps, resource.TestStep{
			PreConfig: func() { write(t, source, want.Code) },
			Config:    text, ConfigVariables: variables, Check: holds(api, "function", "hello", want),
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

// The version counts uploads: none for the import, and one after the overwrite.
func TestChecksumSparesAnUploadAndFindsAnOverwrite(t *testing.T) {
	api, source := store(t.TempDir()), filepath.Join(t.TempDir(), "code")
	upload := func(code string) func() {
		return func() {
			if _, err := api.putLayer("greet", strings.NewReader(code)); err != nil {
				t.Fatal(err)
			}
		}
	}
	write(t, source, "echo hello")
	text := hcl + "import {\n to = faas_layer.greet\n id = \"greet\"\n}"
	variables := config.Variables{"code": config.StringVariable(source)}
	resource.UnitTest(t, resource.TestCase{
		TerraformVersionChecks:   []tfversion.TerraformVersionCheck{tfversion.SkipBelow(tfversion.Version1_5_0)},
		ProtoV6ProviderFactories: serving(api),
		Steps: []resource.TestStep{{
			PreConfig: upload("echo hello"), Config: text, ConfigVariables: variables,
			Check: holds(api, "layer", "greet", record{Version: 1, Code: "echo hello"}),
		}, {
			PreConfig: upload("echo theirs"), Config: text, ConfigVariables: variables,
			Check: holds(api, "layer", "greet", record{Version: 3, Code: "echo hello"}),
		}},
	})
}

func TestAddedPageIsPublishedAndADraftIsNot(t *testing.T) {
	api, pages := store(t.TempDir()), t.TempDir()
	add := func(name string, want record) resource.TestStep {
		return resource.TestStep{
			PreConfig: func() { write(t, filepath.Join(pages, name), "text") },
			Config:    siteHCL, ConfigVariables: config.Variables{"pages": config.StringVariable(pages)},
			Check: holds(api, "site", "docs", want),
		}
	}
	write(t, filepath.Join(pages, "c.draft"), "text")
	resource.UnitTest(t, resource.TestCase{ProtoV6ProviderFactories: serving(api), Steps: []resource.TestStep{
		add("a.html", record{Version: 1, Pages: map[string]string{"a.html": "text"}}),
		add("b.html", record{Version: 2, Pages: map[string]string{"a.html": "text", "b.html": "text"}}),
	}})
}
