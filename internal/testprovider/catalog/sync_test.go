package catalog

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

// The items "banner" and "motd" belong to another project. The commit names both
// kinds of copy, since Terraform 1.3 keeps no order through unchanged resources.
const mixed = `
resource "fake_property_set" "site" {
  name = "site"
  data = "{\"ntp\": \"10.0.0.1\"}"
}
resource "fake_configlet" "own" {
  for_each = { time = "ntp {{ntp}}", frozen = "frozen 1", idle = "idle" }
  name     = each.key
  data     = each.value
}
resource "fake_property_set_copy" "site" {
  blueprint_id      = "dc1"
  catalog_id        = fake_property_set.site.id
  sync_with_catalog = true
}
locals {
  ids = merge({ for name, item in fake_configlet.own : name => item.id }, { banner = "banner", motd = "motd" })
  off = { frozen = false, motd = null }
}
resource "fake_configlet_copy" "all" {
  for_each          = local.ids
  blueprint_id      = "dc1"
  catalog_id        = each.value
  sync_with_catalog = lookup(local.off, each.key, true)
  depends_on        = [fake_property_set_copy.site]
}
resource "fake_commit" "dc1" {
  blueprint_id = "dc1"
  depends_on   = [fake_property_set_copy.site, fake_configlet_copy.all]
}`

func startMixed(t *testing.T) *site {
	s := open(t, apstra)
	s.api.put(configlet, "banner", "banner 1")
	s.api.put(configlet, "motd", "motd 1")
	return s.create(mixed)
}

func TestItemsCopiesAndCommitInOneApply(t *testing.T) {
	s := startMixed(t)
	s.edit(`\"10.0.0.1\"`, `\"10.0.0.1\", \"vrf\": \"mgmt\"`,
		`time = "ntp {{ntp}}"`, `time = "ntp {{ntp}} vrf {{vrf}}", logs = "syslog vrf {{vrf}}"`,
		"frozen 1", "frozen 2")
	s.plan(`update property_set.site, update property_set_copy.site,
		update configlet.own[time], update configlet_copy.all[time],
		create configlet.own[logs], create configlet_copy.all[logs],
		update configlet.own[frozen], update commit.dc1`).Apply()

	writes := slices.DeleteFunc(s.writes(), func(w string) bool { return strings.Contains(w, "/catalog/") })
	require.Len(t, writes, 4)
	assert.Equal(t, "PUT /blueprints/dc1/property_set/site", writes[0])
	assert.ElementsMatch(t, list("PUT /blueprints/dc1/configlet/time, PUT /blueprints/dc1/configlet/logs"), writes[1:3])
	assert.Equal(t, "POST /blueprints/dc1/commit", writes[3])
	assert.Equal(t, "ntp {{ntp}} vrf {{vrf}}", s.attribute(`configlet_copy.all["time"]`, "data"))
	assert.Equal(t, false, s.attribute(`configlet_copy.all["time"]`, "stale"))
	assert.NotContains(t, string(s.State()[`fake_configlet_copy.all["time"]`].Private), "catalogsync")
	s.settled("stale frozen")
	s.RequireEmptyPlan(noRefresh)

	s.Destroy()
	assert.Empty(t, s.State())
}

func TestSomeoneElseChangesTheCatalog(t *testing.T) {
	harness.Table(t)
	s := startMixed(t)
	s.api.put(configlet, "banner", "banner 2")
	s.api.put(configlet, "motd", "motd 2")
	s.plan("update configlet_copy.all[banner], update commit.dc1").Apply()
	assert.Equal(t, list("PUT /blueprints/dc1/configlet/banner, POST /blueprints/dc1/commit"), s.writes())
	s.settled("stale motd")

	const motd = `configlet_copy.all["motd"]`
	assert.Equal(t, true, s.attribute(motd, "stale"), "staleness is visible with the switch off, despite the default")

	t.Log("An edit to a copy that is switched off keeps its content and its flag.")
	s.edit("catalog_id        = each.value", "catalog_id = each.value\n"+`note = each.key == "motd" ? "mine" : null`)
	s.plan("update configlet_copy.all[motd], update commit.dc1").Apply()
	assert.Equal(t, "motd 1", s.attribute(motd, "data"))
	assert.Equal(t, true, s.attribute(motd, "stale"))

	t.Log("Switching it on syncs.")
	s.edit("motd = null", "motd = true")
	s.converge("update configlet_copy.all[motd], update commit.dc1")

	t.Log("Drift in an item of this project is undone, and the copy ends up equal to it.")
	s.api.put(propertySet, "site", `{"ntp":"10.9.9.9"}`)
	s.converge("update property_set.site, update property_set_copy.site, update commit.dc1")
	assert.Equal(t, `{"ntp":"10.0.0.1"}`, s.attribute("property_set_copy.site", "data"))
}

func TestAnEditThatLeavesTheContentAloneImportsNothing(t *testing.T) {
	harness.Table(t)
	s := start(t, chain("a", ""))
	s.edit("jsonencode({ a = 1 })", `"{ \"a\" : 1 }"`)
	s.RequireEmptyPlan()

	s.edit(`name = "a"`, `name = "a"`+"\n"+`label = "new"`)
	s.converge("update property_set.a")
	assert.Equal(t, list("PUT /catalog/property_set/a"), s.writes())

	s.edit(`: 1`, `: 2`)
	s.converge(wholeChain)
}

func TestACommitFollowsEveryWriteToItsBlueprint(t *testing.T) {
	harness.Table(t)
	s := start(t, chain("a", "deployment")+chain("b", "")+`
resource "fake_virtual_network" "a" {
  id           = "blue"
  blueprint_id = "a"
  label        = "network 1"
}
resource "fake_routing_zone" "b" {
  id           = "red"
  blueprint_id = "b"
  label        = "zone 1"
}`)
	s.edit("[fake_property_set_copy.a]", "[fake_property_set_copy.a, fake_virtual_network.a]",
		"[fake_property_set_copy.b]", "[fake_property_set_copy.b, fake_routing_zone.b]")
	s.Plan().Apply() // Without those edges, the first commits may have come early.

	s.edit("network 1", "network 2")
	s.converge("update virtual_network.a, update deployment.a")
	s.edit("zone 1", "zone 2")
	s.converge("update routing_zone.b, update commit.b")

	t.Log("Importing the same content again is a write too.")
	s.edit("fake_property_set.a.id", "fake_property_set.a.id\n"+`note = "again"`)
	s.converge("update property_set_copy.a, update deployment.a")

	t.Log("Each Read catches someone else's write.")
	s.API.Do(func() { s.api.dirty("a"); s.api.dirty("b") })
	s.converge("create deployment.a, update commit.b")
}
