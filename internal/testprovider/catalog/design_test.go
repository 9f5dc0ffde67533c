package catalog

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
)

const designHCL = `
resource "fake_logical_device" "all" {
  for_each = { leaf = "leaf 1", server = "server 1", spine = "spine 1", border = "border 1" }
  id       = each.key
  data     = each.value
}
resource "fake_tag" "all" {
  for_each = { prod = "prod 1", lacp = "lacp 1", spare = "spare 1" }
  id       = each.key
  data     = each.value
}
resource "fake_rack_type" "compute" {
  id = "compute"
  leaf_switches = {
    left  = { logical_device_id = fake_logical_device.all["leaf"].id, tag_ids = [fake_tag.all["prod"].id] }
    right = { logical_device_id = fake_logical_device.all["leaf"].id }
  }
  generic_system {
    logical_device_id = fake_logical_device.all["server"].id
    link { tag_ids = [fake_tag.all["prod"].id, fake_tag.all["lacp"].id] }
    link {}
  }
}
resource "fake_rack_type" "edge" {
  id            = "edge"
  leaf_switches = { only = { logical_device_id = fake_logical_device.all["border"].id, tag_ids = [] } }
}
resource "fake_template" "pod" {
  id         = "pod"
  spine      = { logical_device_id = fake_logical_device.all["spine"].id }
  rack_infos = { (fake_rack_type.compute.id) = { count = 8 }, (fake_rack_type.edge.id) = { count = 2 } }
  depends_on = [fake_tag.all, fake_logical_device.all] # Terraform 1.3 keeps no order through unchanged resources.
}`

func TestARackTypeAndATemplateFollowSeveralItems(t *testing.T) {
	s := start(t, designHCL)

	t.Log("Three items change, and each design is written once.")
	s.edit("leaf 1", "leaf 2", "server 1", "server 2", "spine 1", "spine 2")
	log := s.ProviderLog(func() { s.Plan() })
	logged(t, log, "Follower syncs: fake_logical_device changes", "leaf_switches[*].logical_device_id")
	logged(t, log, "Follower syncs: fake_rack_type changes", "kind=rack_type", "tf_resource_type=fake_template")
	logged(t, log, "Follower does not sync: no resource planned before it changes", "kind=logical_device")
	s.converge(`update logical_device.all[leaf], update logical_device.all[server], update logical_device.all[spine],
		update rack_type.compute, update template.pod`)
	writes := slices.DeleteFunc(s.writes(), func(w string) bool { return strings.Contains(w, "logical_device") })
	assert.Equal(t, list("PUT /documents/rack_type/compute, PUT /documents/template/pod"), writes)
	assert.Equal(t, "[[border 1] [lacp 1 leaf 2 leaf 2 prod 1 prod 1 server 2] spine 2]",
		s.attribute("template.pod", "data"))

	t.Log("One id, in a set in a set in a list, is enough. An item that nothing names reaches nothing.")
	s.edit("lacp 1", "lacp 2", "spare 1", "spare 2")
	s.converge("update tag.all[lacp], update tag.all[spare], update rack_type.compute, update template.pod")

	t.Log("Read finds an edit that was made elsewhere, and the template follows the rack type's sync.")
	s.API.Do(func() {
		s.api.designs[key{kind: "logical_device", id: "border"}] = fakeapi.Document{"data": "border 2"}
	})
	s.converge("update rack_type.edge, update template.pod")
}

// logged asserts that one line of a log holds all the parts.
func logged(t *testing.T, log string, parts ...string) {
	t.Helper()
	lines := strings.Split(log, "\n")
	for _, part := range parts {
		lines = slices.DeleteFunc(lines, func(line string) bool { return !strings.Contains(line, part) })
	}
	assert.NotEmpty(t, lines, "no line has %q", parts)
}

func TestWithoutTheLibraryEachDesignTakesAnApply(t *testing.T) {
	s := start(t, strings.ReplaceAll(designHCL, "fake_", "fake_plain_"))
	s.edit("leaf 1", "leaf 2")
	s.plan("update plain_logical_device.all[leaf]").Apply()
	s.plan("update plain_rack_type.compute").Apply()
	s.plan("update plain_template.pod")
	require.Equal(t, []string{"stale pod"}, s.api.lagging())
}
