package triggers

import (
	"io"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

// earlier is the provider's release from before it had digests.
var earlier = harness.Stock("earlier", func() provider.Fake {
	return provider.Fake{Managed: []resource.Resource{plainLayer("layer"), plainLayer("layer_refreshed"), plainUpload("upload")}}
})

func TestMain(m *testing.M) {
	harness.Main(m, served, earlier, rejected, ignoring, ruled, typed, checked, handWritten, confirmed, sites, fleets)
}

func TestScenarios(t *testing.T) {
	for _, scenario := range Scenarios() {
		scenario.Play(t, io.Discard)
	}
}

func start(t *testing.T) *harness.Workspace {
	return harness.New(t, served, newAPI())
}

// updates returns the actions of a plan that updates these addresses and does nothing else.
func updates(addresses ...string) map[string]string {
	actions := map[string]string{}
	for _, address := range addresses {
		actions[address] = "update"
	}
	return actions
}

// planned returns a top-level attribute's planned value, and whether that is known.
func planned(plan *harness.Plan, address, name string) (any, bool) {
	change := plan.Change(address)
	return change.After.(map[string]any)[name], change.AfterUnknown.(map[string]any)[name] != true
}
