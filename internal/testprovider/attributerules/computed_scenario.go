package attributerules

import (
	"fmt"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/demo"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// computedScenarios returns the demos of an id that every update makes unknown, of a
// password that never comes back, and of an API that lags.
func computedScenarios() []demo.Scenario {
	served := harness.Provider{Name: "computed", Serve: managing(
		plain.network(), ruled.network(), plain.login(), ruled.login(), plain.queue(), ruled.queue(),
		document("route", attributes{"network": plain.fixed()}, nil),
	).Serve}
	return []demo.Scenario{{
		Title:    "An update makes an id unknown, and what refers to it is replaced",
		Fix:      `Validators: []validator.String{computed.Stable()}`,
		Provider: served, API: fakeapi.New, Without: plain.editNetwork, With: ruled.editNetwork,
	}, {
		Title:    "The API never returns a password",
		Fix:      `Validators: []validator.String{semequal.NotReturned()}`,
		Provider: served, API: fakeapi.New, Without: plain.createLogin, With: ruled.createLogin,
	}, {
		Title:    "The API shows a new object only after a while",
		Fix:      `return []resource.ConfigValidator{computed.ReadAfterWrite(time.Minute)}`,
		Provider: served, API: fakeapi.New, Without: plain.createQueue, With: ruled.createQueue,
	}}
}

func (k kit) fixed(rules ...semequal.Rule) schema.StringAttribute {
	attribute := k.text(rules...)
	attribute.PlanModifiers = []planmodifier.String{stringplanmodifier.RequiresReplace()}
	return attribute
}

func (k kit) network() provider.Document {
	return document(k.kind("network"), attributes{"note": k.text(), "uid": k.output(computed.Stable())}, nil)
}

const networkHCL = `
resource "fake_%[1]s" "main" {
  id   = "main"
  note = %[2]q
}
resource "fake_route" "out" {
  id      = "out"
  network = fake_%[1]s.main.uid # A new network replaces the route.
}`

func (k kit) editNetwork(s *demo.Stage) {
	kind := k.kind("network")
	s.Workspace.API.Respell(kind, func(d fakeapi.Document) { d["uid"] = "net-1" })
	s.Workspace.Converge(fmt.Sprintf(networkHCL, kind, "old"))
	s.Say("The network and its route exist. Only the note changes.")
	s.Write(fmt.Sprintf(networkHCL, kind, "new"))
	replaced := s.Workspace.Plan().Actions["fake_route.out"] != ""
	if s.Apply(); replaced {
		s.Fault("The route was replaced, although the network's uid is what it was.")
	}
	s.ExpectEmptyPlan()
}

func (k kit) login() provider.Document {
	return document(k.kind("login"), attributes{"password": k.text(semequal.NotReturned())}, nil)
}

const loginHCL = `
resource "fake_%s" "jo" {
  id       = "jo"
  password = "example"
}`

func (k kit) createLogin(s *demo.Stage) {
	s.Workspace.API.Respell(k.kind("login"), func(d fakeapi.Document) { delete(d, "password") })
	s.Write(fmt.Sprintf(loginHCL, k.kind("login")))
	s.Apply()
	s.ExpectEmptyPlan()
}

func (k kit) queue() lagging {
	return lagging{document(k.kind("queue"), attributes{"url": k.output()}, nil), k, time.Minute}
}

func (k kit) createQueue(s *demo.Stage) {
	addURL := func(d fakeapi.Document) { d["url"] = "q/jobs" }
	lagBy(s.Workspace.API, k.kind("queue"), func(string) int { return 3 }, addURL)
	s.Say("The API finds a new queue only at the third read.")
	s.Write(fmt.Sprintf("resource \"fake_%s\" \"jobs\" {\n  id = \"jobs\"\n}", k.kind("queue")))
	if s.Apply() {
		s.ExpectEmptyPlan()
	}
}
