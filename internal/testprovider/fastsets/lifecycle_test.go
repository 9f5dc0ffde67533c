package fastsets

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

// twins are workspaces that get the same configurations. The first is the control.
type twins []*harness.Workspace

// apply requires the same plan of each, and the same state after it. It returns the actions.
func (all twins) apply(t *testing.T, hcl string, addresses ...string) map[string]string {
	t.Helper()
	type result struct {
		actions map[string]string
		changes []*tfjson.Change
		state   map[string]harness.Instance
	}
	var want result
	for i, w := range all {
		w.Write(hcl)
		plan := w.Plan()
		got := result{actions: plan.Actions}
		for _, address := range addresses {
			got.changes = append(got.changes, plan.Change(address))
		}
		plan.Apply()
		if got.state = w.State(); i == 0 {
			want = got
		}
		require.Equal(t, want, got)
	}
	return want.actions
}

const networksHCL = `
resource "fake_network" "a" {
  id     = "a"
  admins = ["ann", "Bo"]
  subnet {
    name = "one"
    route { to = "r1" }
    route { to = %q }
  }
  subnet { name = "two" }
}
resource "fake_network" "unknown" {
  id = "unknown"
  subnet { name = "after-${fake_network.a.serial}" }
  subnet { name = "known" }
}
resource "fake_network" "pooled" {
  id = "pooled"
  subnet {
    name = "one"
    pool = %[1]q
  }
}
resource "fake_network" "ignoring" {
  id = "ignoring"
  subnet { name = %[1]q }
  lifecycle { ignore_changes = [subnet] }
}
resource "fake_network" "drifting" {
  id = "drifting"
  subnet { name = "one" }
}
resource "fake_network" "empty" { id = "empty" }
data "fake_network" "a" { id = fake_network.a.id }
`

func TestPlansAndStatesAreTheStockServers(t *testing.T) {
	t.Parallel()
	providers := []harness.Provider{stockNetwork, fastNetwork, fastNetwork5}
	var all twins
	for _, served := range providers {
		all = append(all, harness.New(t, served, quirkyAPI()))
	}
	hcl := networksHCL
	if !harness.Supports(t, "1.4") { // Before that, ignore_changes on these blocks fails on the stock server too.
		hcl = strings.Replace(hcl, "subnet { name = %[1]q }\n  lifecycle { ignore_changes = [subnet] }", "", 1)
	}
	addresses := []string{"fake_network.a", "fake_network.unknown", "fake_network.pooled", "fake_network.drifting"}
	assert.Len(t, all.apply(t, fmt.Sprintf(hcl, "r2"), addresses...), 6)
	assert.Equal(t, []any{"ANN", "BO"}, all[1].State()["data.fake_network.a"].Attributes["admins"])

	for _, w := range all {
		w.API.Drift("network", "drifting", func(d fakeapi.Document) { objects(d, "subnet")[0]["name"] = "renamed" })
	}
	assert.Equal(t, map[string]string{
		"fake_network.a": "update", "fake_network.unknown": "update",
		"fake_network.pooled": "replace", "fake_network.drifting": "update",
	}, all.apply(t, fmt.Sprintf(hcl, "r3"), addresses...))

	// Each state goes to the next provider: from the stock one to ours, and from ours to the stock one.
	for i, w := range all {
		w.Use(providers[(i+1)%len(providers)])
		w.RequireEmptyPlan()
	}
	all[0].Destroy()
	assert.Empty(t, all[0].API.IDs("network"))
}

func TestValidatorsPointToTheSameLines(t *testing.T) {
	t.Parallel()
	var want harness.Outcome
	for i, served := range []harness.Provider{stockNetwork, fastNetwork, fastNetwork5} {
		w := harness.New(t, served, quirkyAPI())
		w.Write(strings.Replace(fmt.Sprintf(networksHCL, "r"), `"Bo"`, `"b", "c", "d"`, 1))
		got := w.Validate()
		if i == 0 {
			want = got
		}
		assert.Len(t, got.Errors, 2)
		assert.ElementsMatch(t, want.Errors, got.Errors)
		assert.ElementsMatch(t, want.Quoted, got.Quoted)
	}
}

func TestImportUpgradeAndMove(t *testing.T) {
	t.Parallel()
	w := harness.New(t, fastNetwork, quirkyAPI())
	const subnet = `"subnet": [{"name": "one", "id": "subnet-one", "route": [{"to": "r1"}]}]`
	stored := func(kind, name string) string {
		return fmt.Sprintf(`{"mode": "managed", "type": %q, "name": %q, "provider": "provider[\"example.com/test/fake\"]",
			"instances": [{"schema_version": 0, "attributes": {"id": %[2]q, %s}}]}`, kind, name, subnet)
	}
	hcl, movedFrom := "", "fake_network"
	if harness.Supports(t, harness.MovedTypes) {
		hcl, movedFrom = "moved {\n  from = fake_old_network.moved\n  to = fake_network.moved\n}\n", "fake_old_network"
	}
	for _, id := range []string{"imported", "upgraded", "moved"} {
		hcl += fmt.Sprintf("resource \"fake_network\" %q {\n id = %[1]q\n subnet {\n name = \"one\"\n"+
			" route { to = \"r1\" }\n }\n}\n", id)
		w.API.Drift("network", id, func(d fakeapi.Document) { require.NoError(t, json.Unmarshal([]byte("{"+subnet+"}"), &d)) })
		w.API.Drift("network", id, func(d fakeapi.Document) { d["id"] = id })
	}
	w.WriteFile("terraform.tfstate", fmt.Sprintf(`{"version": 4, "serial": 1, "lineage": "x", "resources": [%s, %s]}`,
		stored("fake_network", "upgraded"), stored(movedFrom, "moved")))
	w.Write(hcl)
	w.Import("fake_network.imported", "imported")

	// Logs that are asked for are written, the framework's among them.
	log := w.ProviderLog(func() { w.RequireEmptyPlan() })
	assert.Equal(t, 3, strings.Count(log, "the provider's own line"))
	assert.Contains(t, log, "@module=sdk.framework")
}

func TestOtherDeclarationsWorkAsWithoutIt(t *testing.T) {
	t.Parallel()
	all := twins{harness.New(t, slowPolicy, quirkyAPI()), harness.New(t, fastPolicy, quirkyAPI())}
	policyOf := func(note, grants string) string {
		return fmt.Sprintf("resource \"fake_policy\" \"p\" {\n id = \"p\"\n note = %q\n grants = [%s]\n}", note, grants)
	}
	const address, others = "fake_policy.p", `{ role = "write", token = "t2" }, { role = "list" }`
	all.apply(t, policyOf("a", `{ role = "read", token = "t1" }, `+others), address)

	t.Log("A respelling that moves its element in the set is a quiet update, in which every value stays known.")
	respelled := policyOf("a", `{ role = "Read", token = "t1" }, `+others)
	for _, w := range all {
		w.API.TakeRequests()
		w.Write(respelled)
		plan := w.Plan()
		require.Equal(t, "update", plan.Actions[address])
		assert.NotContains(t, plan.Text(), "known after apply")
		plan.Apply()
		assert.Empty(t, w.API.TakeWrites())
	}
	all[1].RequireEmptyPlan()
	assert.Equal(t, all[0].State(), all[1].State())

	assert.Equal(t, "update",
		all.apply(t, policyOf("b", `{ role = "admin", token = "t3" }, `+others), address)[address])
	assert.Len(t, all[1].API.TakeWrites(), 1)
	all[1].RequireEmptyPlan()
	assert.Contains(t, all[1].StateFile(), "grant-ADMIN")
}

func TestDefaultsInElementsConverge(t *testing.T) {
	t.Parallel()
	harness.Needs(t, "1.4") // Before that, Terraform pairs no element in which a Computed attribute is configured.
	const hcl = `
resource "fake_listener" "defaulted" {
  id    = "defaulted"
  ports = [{ name = "a" }, { name = "b", via = "udp" }]
}
resource "fake_listener" "configured" {
  id    = "configured"
  ports = [{ name = "b", via = "udp" }]
}`
	control := harness.New(t, stockPolicy, quirkyAPI())
	control.Write(hcl)
	assert.Contains(t, control.TryApply().Errors.About("fake_listener.defaulted").String(), "inconsistent result")
	assert.Equal(t, "update", control.TryPlan().Actions["fake_listener.configured"])

	w := harness.New(t, fastPolicy, quirkyAPI())
	w.Converge(hcl)
	assert.Equal(t, map[string]string{"fake_listener.defaulted": "update"},
		w.Converge(strings.Replace(hcl, `{ name = "a" }`, `{ name = "a" }, { name = "c" }`, 1)).Actions)
	// The API gives a port a new id when it returns to the default.
	assert.Len(t, w.Converge(strings.ReplaceAll(hcl, `, via = "udp"`, "")).Actions, 2)
}

func TestScenario(t *testing.T) {
	for _, scenario := range Scenarios() {
		scenario.Play(t, io.Discard)
	}
}
