package catalog

import (
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

func TestWithoutRefreshPlanningCallsNoAPI(t *testing.T) {
	harness.Table(t)
	s := start(t, chain("a", "")+chain("b", "deployment"))
	s.edit("a = 1", "a = 2", "b = 1", "b = 2")
	plan := s.plan(wholeChain+", update property_set.b, update property_set_copy.b, update deployment.b", noRefresh)
	assert.Empty(t, s.API.TakeRequests())
	plan.Apply()
	s.settled()
}

func TestApplyWithoutASavedPlanOnProtocol5(t *testing.T) {
	s := open(t, apstraOnProtocol5).create(chain("a", ""))
	s.edit("a = 1", "a = 2")
	require.NoError(t, s.Exec.Apply(context.Background()))
	s.settled()
}

func TestTheCatalogMovesAfterThePlan(t *testing.T) {
	harness.Table(t)
	s := startMixed(t)
	s.api.put(configlet, "banner", "banner 2")
	plan := s.plan("update configlet_copy.all[banner], update commit.dc1")
	s.api.put(configlet, "banner", "banner 3")
	s.api.put(propertySet, "site", `{"ntp":"10.9.9.9"}`)
	plan.Apply()
	assert.Equal(t, "banner 3", s.attribute(`configlet_copy.all["banner"]`, "data"))

	t.Log("What the saved plan did not touch is in the next one.")
	s.lags("stale site")
	s.converge("update property_set.site, update property_set_copy.site, update commit.dc1")
}

func TestTargetLeavesTheRestToTheNextPlan(t *testing.T) {
	s := start(t, chain("a", ""))
	s.edit("a = 1", "a = 2")
	s.plan("update property_set.a", tfexec.Target("fake_property_set.a")).Apply()
	s.lags("stale a")
	s.RequireEmptyPlan(noRefresh) // Only Read can know.
	s.plan("update property_set_copy.a", tfexec.Target("fake_property_set_copy.a")).Apply()
	s.lags("uncommitted a")
	s.converge("update commit.a")

	s.edit("a = 2", "a = 3")
	s.converge(wholeChain, tfexec.Target("fake_commit.a"))
}

func TestModulesDependsOnAndIgnoreChanges(t *testing.T) {
	s := open(t, apstra)
	s.WriteModule("catalog", `
variable "data" {}
resource "fake_property_set" "a" {
  name = "a"
  data = var.data
}
output "id" { value = fake_property_set.a.id }`)
	s.WriteModule("blueprint", `
variable "id" {}
resource "fake_property_set_copy" "a" {
  blueprint_id      = "a"
  catalog_id        = var.id
  sync_with_catalog = true
}`)
	const root = `
module "catalog" {
  source = "./catalog"
  data   = jsonencode({ a = 1 })
}
module "blueprint" {
  source = "./blueprint"
  id     = module.catalog.id
}
resource "fake_commit" "a" {
  blueprint_id = "a"
  depends_on   = [module.blueprint, fake_property_set_copy.literal, fake_property_set_copy.ignoring]
}`
	const others = `
resource "fake_property_set_copy" "literal" {
  blueprint_id      = "b"
  catalog_id        = "a"
  sync_with_catalog = true
  depends_on        = [module.catalog]
}
resource "fake_property_set_copy" "ignoring" {
  blueprint_id      = "c"
  catalog_id        = module.catalog.id
  sync_with_catalog = true
  lifecycle { ignore_changes = all }
}`
	s.Write(root + others)
	s.Get()
	s.create(root + others)
	s.edit("a = 1", "a = 2")
	s.plan(`update module.catalog.property_set.a, update module.blueprint.property_set_copy.a, update commit.a,
		update property_set_copy.literal, update property_set_copy.ignoring`).Apply()
	s.settled("uncommitted b", "uncommitted c")
}

func TestAcrossAliasesTheNextPlanShowsTheSync(t *testing.T) {
	aliased := strings.Replace(chain("a", ""), `name = "a"`, `name = "a"`+"\nprovider = fake.catalog", 1)
	s := start(t, `provider "fake" { alias = "catalog" }`+aliased)
	s.edit("a = 1", "a = 2")
	s.plan("update property_set.a").Apply()
	s.converge("update property_set_copy.a, update commit.a")
}

// Nothing orders the copy and its item here, in the plan or in the apply.
func TestWithoutAnEdgeTwoAppliesSuffice(t *testing.T) {
	s := start(t, chain("a", ""))
	s.edit("fake_property_set.a.id", `"a"`+"\n"+`note = "0"`)
	for _, edit := range [][]string{{"a = 1", "a = 2"}, {"a = 2", "a = 3"}} {
		s.edit(edit...)
		s.Plan().Apply()
		lagging, next := s.api.lagging(), s.Plan()
		assert.Equal(t, len(lagging) == 0, len(next.Actions) == 0, "lagging: %v", lagging)
		next.Apply()
		s.settled()
	}
}

func TestReplacedAndTaintedResources(t *testing.T) {
	s := start(t, chain("a", ""))
	const newItem = "replace property_set.a, update property_set_copy.a, update commit.a"
	s.edit(`name = "a"`, `name = "renamed"`)
	s.converge(newItem)
	require.NoError(t, s.Exec.Taint(context.Background(), "fake_property_set.a"))
	s.converge(newItem)
	assert.Equal(t, "renamed-2", s.attribute("property_set_copy.a", "catalog_id"))

	const newCopy = "replace property_set_copy.a, update commit.a"
	s.converge(newCopy, tfexec.Replace("fake_property_set_copy.a"))
	require.NoError(t, s.Exec.Taint(context.Background(), "fake_property_set_copy.a"))
	s.converge(newCopy)

	t.Log("A copy that moves while its item changes dirties both blueprints.")
	s.hcl += `
resource "fake_commit" "b" {
  blueprint_id = "b"
  depends_on   = [fake_property_set_copy.a]
}`
	s.create(s.hcl)
	s.edit(`blueprint_id      = "a"`, `blueprint_id = "b"`, "a = 1", "a = 2")
	s.converge("update property_set.a, replace property_set_copy.a, update commit.a, update commit.b")
}

func TestRemovedCopies(t *testing.T) {
	s := startMixed(t)
	s.edit(`banner = "banner", `, "")
	s.converge("delete configlet_copy.all[banner], update commit.dc1")
	assert.Equal(t, list("DELETE /blueprints/dc1/configlet/banner, POST /blueprints/dc1/commit"), s.writes())

	t.Log("A whole block has no edge left to the commit, which may then need a second apply.")
	from, to := strings.Index(s.hcl, `resource "fake_configlet_copy"`), strings.Index(s.hcl, `resource "fake_commit"`)
	s.edit(s.hcl[from:to], "", ", fake_configlet_copy.all]", "]")
	s.Plan().Apply()
	if len(s.api.lagging()) > 0 {
		s.plan("update commit.dc1").Apply()
	}
	s.settled()
}

func TestCreateBeforeDestroyDeletesAfterTheCommit(t *testing.T) {
	const early = "count = 1\nlifecycle { create_before_destroy = true }"
	s := start(t, strings.Replace(chain("a", ""), "sync_with_catalog = true", early, 1))
	s.edit("count = 1", "count = 0")
	s.plan("delete property_set_copy.a[0], update commit.a").Apply()
	s.converge("update commit.a")
}

// fake_commit.gate is a source of unknowns: its revision, 1 at first, is unknown
// whenever chain "gate" changes.
func TestUnknownValues(t *testing.T) {
	harness.Table(t)
	hcl := strings.NewReplacer(
		"{ a = 1 }", "{ a = fake_commit.gate.revision > 2 }",
		"fake_property_set.b.id", `fake_commit.gate.revision > 0 ? fake_property_set.b.id : "none"`,
		"fake_property_set.c.id\n  sync_with_catalog = true",
		"fake_property_set.c.id\nsync_with_catalog = fake_commit.gate.revision > 2",
	).Replace(chain("gate", "") + chain("a", "") + chain("b", "") + chain("c", ""))
	s := start(t, hcl)
	const planned = wholeChain + `, update property_set.gate, update property_set_copy.gate, update commit.gate,
		update property_set_copy.b, update commit.b, update property_set_copy.c, update commit.c`
	imports := func() (found []string) {
		for _, write := range s.writes() {
			if blueprint, ok := strings.CutPrefix(write, "PUT /blueprints/"); ok {
				found = append(found, strings.Split(blueprint, "/")[0])
			}
		}
		return found
	}

	t.Log("Content, id and switch turn out as they were, so their planned syncs do nothing.")
	s.edit("gate = 1", "gate = 2", "c = 1", "c = 2")
	s.plan(planned + ", update property_set.c").Apply()
	assert.Equal(t, list("gate"), imports())
	s.RequireEmptyPlan(noRefresh)
	s.settled("stale c")

	t.Log("Now the content is new, the id names an item that changes, and the switch is on.")
	s.edit("gate = 2", "gate = 3", "b = 1", "b = 2")
	s.converge(planned + ", update property_set.b")
	assert.ElementsMatch(t, list("gate, a, b, c"), imports())
}

// The commit names by a literal the blueprint that a new copy does not know yet.
func TestAnUnknownPublishedIDReachesOnlyTheNextPlan(t *testing.T) {
	harness.Table(t)
	s := start(t, chain("gate", "")+chain("a", ""))
	s.hcl += `
resource "fake_property_set_copy" "late" {
  blueprint_id = fake_commit.gate.revision > 0 ? "a" : "none"
  catalog_id   = fake_property_set.gate.id
}`
	s.edit("gate = 1", "gate = 2", "[fake_property_set_copy.a]",
		"[fake_property_set_copy.a, fake_property_set_copy.late]")
	s.plan(
		"update property_set.gate, update property_set_copy.gate, update commit.gate, create property_set_copy.late",
	).Apply()
	s.converge("update commit.a")
}

func TestManyChainsInParallel(t *testing.T) {
	s := start(t, `
resource "fake_configlet" "all" {
  count = 40
  name  = "c${count.index}"
  data  = count.index % 2 == 0 ? "even 1" : "odd"
}
resource "fake_configlet_copy" "all" {
  count             = 40
  blueprint_id      = "b${count.index % 4}"
  catalog_id        = fake_configlet.all[count.index].id
  sync_with_catalog = true
}
resource "fake_commit" "all" {
  count        = 4
  blueprint_id = "b${count.index}"
  depends_on   = [fake_configlet_copy.all]
}`)
	s.edit("even 1", "even 2")
	applied := s.Plan(tfexec.Parallelism(40)).Apply(tfexec.Parallelism(40))
	assert.Len(t, applied.Actions, 20+20+2)
	assert.Len(t, s.writes(), 20+20+2)
	s.settled()
}
