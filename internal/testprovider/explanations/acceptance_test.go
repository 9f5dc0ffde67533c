package explanations

import (
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

// Under terraform-plugin-testing the provider runs in the test's process. Two tests run in parallel and meet
// the same fault. One gets a new server for each command, and the other keeps one, as some providers do.
func TestAuthorsModeInAcceptanceTests(t *testing.T) {
	api := fakeapi.New()
	api.Respell("sensitive", answering(`"v":"hunter"`))
	api.Respell("offered", answering(`"offer":null`))
	server := httptest.NewServer(api)
	defer server.Close()
	findings := filepath.Join(t.TempDir(), "findings.txt")
	t.Setenv(fakeapi.URLVariable, server.URL)
	t.Setenv(harness.CLIVariable, harness.Under(t).Path)
	t.Setenv("TF_ACC_PROVIDER_HOST", "example.com") // OpenTofu refuses the default address.
	t.Setenv("TF_ACC_PROVIDER_NAMESPACE", "test")
	t.Setenv(explainVariable, findings)

	p := pasted(false).planStoring()
	kept := providerserver.NewProtocol6(p)()
	const source = "terraform {\nrequired_providers {\nfake = { source = \"" + provider.Address + "\" }\n}\n}\n"
	want := []string{declare("sensitive", "v", "semequal.By(equiv.Fold())")}
	respelled := func(id string) string { return block("sensitive", id, `v = "Hunter"`) }
	// A plan alone could not tell this edit from the diff after an import.
	edit := []resource.TestStep{
		{Config: block("plain", "a", `v = "Hunter"`) + respelled("a"), ExpectNonEmptyPlan: true},
		{Config: block("plain", "a", `v = "HUNTER"`), PlanOnly: true, ExpectNonEmptyPlan: true},
	}
	imports := respelled("b")
	if harness.Supports(t, harness.ImportBlocks) {
		api.Drift("offered", "b", answering(`"id":"b"`))
		imports += block("offered", "b", `offer = "hunter"`) + "import {\nto = fake_offered.b\nid = \"b\"\n}\n"
		want = append(want, declare("offered", "offer", "semequal.NotReturned()"))
	}
	run := func(t *testing.T, factory func() (tfprotov6.ProviderServer, error), steps ...resource.TestStep) {
		t.Parallel()
		for i := range steps {
			steps[i].Config = source + steps[i].Config
		}
		resource.UnitTest(t, resource.TestCase{
			ProtoV6ProviderFactories: map[string]func() (tfprotov6.ProviderServer, error){"fake": factory}, Steps: steps,
		})
	}
	t.Run("tests", func(t *testing.T) {
		t.Run("new servers", func(t *testing.T) { run(t, providerserver.NewProtocol6WithError(p), edit...) })
		t.Run("one server", func(t *testing.T) {
			run(t, func() (tfprotov6.ProviderServer, error) { return kept, nil }, resource.TestStep{Config: imports, ExpectNonEmptyPlan: true})
		})
	})
	assert.ElementsMatch(t, want, declarationsIn(t, findings))
}
