package explanations

import (
	"context"
	"net/http"
	"os"
	"path/filepath"

	framework "github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/demo"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// explainVariable switches on the author's mode.
const explainVariable = "TF_PROVIDER_EXPLAIN"

// lastingDiff returns the demo of a fault that fails no apply.
func lastingDiff() demo.Scenario {
	play := func(s *demo.Stage) {
		s.Apply()
		s.ExpectEmptyPlan()
	}
	return demo.Scenario{
		Title:    "A diff in every plan: read the warning, or the file of findings, and paste the line",
		Fix:      `providerserver.Declare("fake_user", "email", semequal.By(equiv.Fold())),`,
		Provider: harness.Provider{Name: "lasting", Serve: serveLastingStep},
		API:      lowerCasingAPI,
		Without: func(s *demo.Stage) {
			s.Say("Create stores its plan, and Read stores the API's answer.")
			s.Write(userHCL)
			play(s)
		},
		Explained: func(s *demo.Stage) {
			s.Workspace.Setenv(stepVariable, "imported")
			s.Workspace.Write(userHCL)
			play(s)
			showFindings(s)
		},
		With: func(s *demo.Stage) {
			s.Workspace.Setenv(stepVariable, "pasted")
			s.Workspace.Write(userHCL)
			play(s)
		},
	}
}

func showFindings(s *demo.Stage) {
	name := filepath.Join(s.Workspace.Dir, "findings.txt")
	s.Workspace.Setenv(explainVariable, name)
	s.Workspace.Plan()
	findings, err := os.ReadFile(name)
	if err != nil {
		s.Fault("%v", err)
		return
	}
	s.Say("With %s=findings.txt, that plan or any acceptance test also writes:", explainVariable)
	s.Code(string(findings))
}

func serveLastingStep() error {
	p := provider.Fake{Managed: []resource.Resource{planStoring{users().Managed[0].(provider.Document)}}}
	switch os.Getenv(stepVariable) {
	case "imported":
		return p.Serve()
	case "pasted":
		p.Declared = []framework.ConfigValidator{
			providerserver.Declare("fake_user", "email", semequal.By(equiv.Fold())),
		}
		return p.Serve()
	}
	return p.ServeStock()
}

// planStoring stores its plan after a write, so only Read shows what the API has made of that.
type planStoring struct{ provider.Document }

func (p planStoring) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	provider.Report(&resp.Diagnostics, provider.Exchange(ctx, http.MethodPut, p.Kind, req.Plan.Raw, nil))
	resp.State.Raw = tfvalue.WithoutUnknowns(req.Plan.Raw)
}

func (p planStoring) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	provider.Report(&resp.Diagnostics, provider.Exchange(ctx, http.MethodPut, p.Kind, req.Plan.Raw, nil))
	resp.State.Raw = tfvalue.WithoutUnknowns(req.Plan.Raw)
}
