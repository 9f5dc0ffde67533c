package tristates

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/demo"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

// control is a resource with one flag, written without the library.
func control(kind, flag string, a schema.BoolAttribute) provider.Document {
	return provider.Document{Kind: kind, Definition: schema.Schema{Attributes: map[string]schema.Attribute{
		"id": schema.StringAttribute{Required: true},
		flag: a,
	}}}
}

var framework = harness.Stock("tristates", provider.Fake{Managed: slices.Concat(panels, []resource.Resource{
	control("computed", "learned", schema.BoolAttribute{Optional: true, Computed: true}),
	control("optional", "learned", schema.BoolAttribute{Optional: true}),
	control("optional_falsy", "falsy", schema.BoolAttribute{Optional: true}),
})}.New)

// newAPIWithControls gives the controls the dialects that panels have.
func newAPIWithControls() *fakeapi.Server {
	server := newAPI().Server
	for _, kind := range []string{"computed", "optional"} {
		server.Respell(kind, func(d fakeapi.Document) {
			if d["learned"] == nil {
				d["learned"] = true
			}
		})
	}
	server.Respell("optional_falsy", func(d fakeapi.Document) {
		if d["falsy"] == false {
			delete(d, "falsy")
		}
	})
	return server
}

// Scenarios returns the demo of the package tristate.
func Scenarios() []demo.Scenario {
	return []demo.Scenario{{
		Title: "A bool cannot go back to unset",
		Fix: `"learned": tristate.Attribute(schema.BoolAttribute{})
body.Learned = tristate.Diff(state.Learned, plan.Learned)
plan.Learned = tristate.AfterTrustedPatch(req, resp).Bool(ctx, path.Root("learned"), out.Learned)`,
		Provider: framework,
		API:      newAPIWithControls,
		Without: func(s *demo.Stage) {
			s.Say("The API answers true for an unset flag, so the provider made it Optional and Computed.")
			if writes := setThenRemove(s, "fake_computed", "id"); len(writes) == 0 {
				s.Fault("No request was sent, and the API still holds %v.",
					s.Workspace.API.Document("computed", "a")["learned"])
			}
		},
		With: func(s *demo.Stage) {
			for _, write := range setThenRemove(s, "fake_merge", "name") {
				s.Say("The API received %s %s", write.Method, write.Body)
			}
			s.ExpectEmptyPlan()
		},
	}}
}

// setThenRemove returns the writes that removing the flag caused.
func setThenRemove(s *demo.Stage, resourceType, key string) []fakeapi.Request {
	s.Write(fmt.Sprintf("resource %q \"a\" {\n  %-7s = \"a\"\n  learned = false\n}", resourceType, key))
	s.Apply()
	s.Workspace.API.TakeWrites()
	s.Say("The user removes the flag.")
	s.Write(fmt.Sprintf("resource %q \"a\" {\n  %s = \"a\"\n}", resourceType, key))
	s.Apply()
	return s.Workspace.API.TakeWrites()
}
