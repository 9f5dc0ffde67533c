package triggers

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/datasource"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/demo"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

var served = harness.Stock("triggers", func() provider.Fake {
	return provider.Fake{
		Managed: slices.Concat(layers(), uploads(), accounts(), trees()),
		Data:    []datasource.DataSource{newLayerSource()},
	}
})

func newAPI() *fakeapi.Server {
	api := fakeapi.New()
	serveLayers(api)
	serveUploads(api)
	serveTrees(api)
	return api
}

// Scenarios returns the demo's scenarios for update triggers.
func Scenarios() []demo.Scenario {
	return []demo.Scenario{{
		Title: "A resource built from another goes stale",
		Fix: `"digest": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{
	planmodifier.Digest(planmodifier.Attributes(path.MatchRoot("data")))}},
"update_triggered_by": planmodifier.TriggersAttribute(),`,
		Provider: served, API: newAPI,
		Without: playChain("fake_layer_plain", ""),
		With:    playChain("fake_layer", "\n  update_triggered_by = [fake_layer.os.digest]"),
	}, {
		Title: "An edited file is never uploaded",
		Fix: `"source_digest": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{
	planmodifier.UpdateTriggeredBy(planmodifier.File(path.MatchRoot("source")))}},
planmodifier.MarkComputedUnknown(ctx, req, resp) // in ModifyPlan`,
		Provider: served, API: newAPI,
		Without: playUpload("fake_upload_plain"),
		With:    playUpload("fake_upload"),
	}}
}

func playChain(kind, trigger string) func(*demo.Stage) {
	const hcl = `
resource "%[1]s" "os" {
  id   = "os"
  data = %[2]q
}
resource "%[1]s" "app" {
  id   = "app"
  base = %[1]s.os.id%[3]s
}`
	return func(s *demo.Stage) {
		s.Workspace.Converge(fmt.Sprintf(hcl, kind, "v1", trigger))
		s.Say("app was built from v1 of os. Now os changes.")
		s.Write(fmt.Sprintf(hcl, kind, "v2", trigger))
		s.Apply()
		s.ExpectEmptyPlan()
		reportRemote(s, "app", s.Workspace.API.Document("layer", "app")["content"])
	}
}

func playUpload(kind string) func(*demo.Stage) {
	return func(s *demo.Stage) {
		s.Workspace.WriteFile("index.html", "v1")
		s.Write(fmt.Sprintf("resource %q \"page\" {\n  id     = \"page\"\n  source = \"index.html\"\n}", kind))
		s.Apply()
		s.Say("index.html is edited from v1 to v2.")
		s.Workspace.WriteFile("index.html", "v2")
		s.Apply()
		s.ExpectEmptyPlan()
		reportRemote(s, "page", s.Workspace.API.Document("upload", "page")["body"])
	}
}

func reportRemote(s *demo.Stage, name string, got any) {
	if got != "v2" {
		s.Fault("The API's %s still holds %v.", name, got)
		return
	}
	s.Say("The API's %s holds %v.", name, got)
}
