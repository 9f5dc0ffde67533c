package attributerules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/demo"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func (k kit) allowlist() provider.Document {
	hosts := schema.ListAttribute{
		Required: true, ElementType: types.StringType,
		Validators: on[validator.List](k, semequal.Unordered(), semequal.By(equiv.Fold())),
	}
	return document(k.kind("allowlist"), attributes{"hosts": hosts, "etag": fromAPI}, nil)
}

func gateway() provider.Document {
	return document("gateway", attributes{"size": plain.text(), "host": fromAPI}, nil)
}

// allowlistAPI sorts hosts, and puts them in capitals.
func allowlistAPI() *fakeapi.Server {
	api := fakeapi.New()
	api.Respell("gateway", func(d fakeapi.Document) { d["host"] = "gate" })
	for _, k := range []kit{plain, ruled} {
		api.Respell(k.kind("allowlist"), func(d fakeapi.Document) {
			hosts := d["hosts"].([]any)
			for i, host := range hosts {
				hosts[i] = strings.ToUpper(host.(string))
			}
			slices.SortFunc(hosts, func(a, b any) int { return strings.Compare(a.(string), b.(string)) })
		})
	}
	return api
}

const gatewayHCL = `
resource "fake_gateway" "main" {
  id   = "main"
  size = %q
}`

const allowlistHCL = `
resource "fake_%s" "office" {
  id    = "office"
  hosts = [%s]
}`

func (k kit) importAllowlist(s *demo.Stage) {
	kind, api := k.kind("allowlist"), s.Workspace.API
	write := func(size, hosts string) {
		s.Write(fmt.Sprintf(gatewayHCL, size) + fmt.Sprintf(allowlistHCL, kind, hosts))
	}
	applyWithoutARequest := func() {
		for _, request := range s.ApplyElsewhere() {
			if request.Path == fakeapi.DocumentPath(kind, "office") {
				s.Fault("The API was sent the list that it already had.")
			}
		}
	}
	api.Drift("gateway", "main", func(d fakeapi.Document) { d["size"], d["host"] = "small", "gate" })
	api.Drift(kind, "office", func(d fakeapi.Document) { d["hosts"], d["etag"] = []any{"DB", "GATE", "WEB"}, "7" })
	write("small", `"web", fake_gateway.main.host, "db"`)
	s.Workspace.Import("fake_gateway.main", "main")
	s.Workspace.Import("fake_"+kind+".office", "office")
	s.Say(`Imported both. The API holds the hosts as ["DB", "GATE", "WEB"].`)
	applyWithoutARequest()
	if k == ruled {
		s.Say("The gateway grows, so its host is unknown in the plan. The list is reordered too.")
		write("large", `fake_gateway.main.host, "db", "web"`)
		applyWithoutARequest()
	}
	s.ExpectEmptyPlan()
}
