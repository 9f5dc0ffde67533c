package main

import (
	_ "embed"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

var (
	//go:embed main.tf
	written string
	//go:embed README.md
	readme string
)

// Each step fails unless the plan after its apply is empty.
func TestUser(t *testing.T) {
	respelled := strings.NewReplacer("Jo@Example", "JO@example", `\": `, `\":`).Replace(written)
	plans := func(action plancheck.ResourceActionType) resource.ConfigPlanChecks {
		return resource.ConfigPlanChecks{PreApply: []plancheck.PlanCheck{plancheck.ExpectResourceAction("directory_user.jo", action)}}
	}
	resource.UnitTest(t, resource.TestCase{
		ProtoV6ProviderFactories: map[string]func() (tfprotov6.ProviderServer, error){
			"directory": providerserver.NewProtocol6WithError(directoryProvider{api: client{dir: t.TempDir()}}),
		},
		Steps: []resource.TestStep{
			{Config: written},
			{Config: respelled, ConfigPlanChecks: plans(plancheck.ResourceActionNoop)},
			{Config: strings.Replace(written, "first", "second", 1), ConfigPlanChecks: plans(plancheck.ResourceActionUpdate)},
		},
	})
}

// A pattern that comes to reach another attribute fails this test, until the documentation says so.
func TestDeclarations(t *testing.T) {
	for _, mistake := range providerserver.Check(t.Context(), directoryProvider{}) {
		t.Error(mistake.Detail())
	}
	listing := providerserver.Describe(t.Context(), directoryProvider{}).String()
	if !strings.HasSuffix(strings.ReplaceAll(readme, "\r\n", "\n"), listing) {
		t.Errorf("README.md must end in:\n%s", listing)
	}
}
