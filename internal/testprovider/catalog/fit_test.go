package catalog

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

// block returns a resource whose id is its name.
func block(kind, name string, lines ...string) string {
	return fmt.Sprintf("resource \"fake_%s\" %q {\nid = %[2]q\n%s\n}\n", kind, name, strings.Join(lines, "\n"))
}

var itemA = block("item", "a", `data = "v1"`)

const followsA = "item = fake_item.a.id"

// updates is converge for documents. It also checks that no planned update
// became a no-op at apply time.
func (s *site) updates(addresses string) {
	s.t.Helper()
	var actions, writes []string
	for _, address := range list(addresses) {
		actions = append(actions, "update "+address)
		writes = append(writes, "PUT /documents/"+strings.Replace(address, ".", "/", 1))
	}
	s.converge(strings.Join(actions, ","))
	require.ElementsMatch(s.t, writes, s.writes())
}

func TestWhatCountsAsAChangeToAnItem(t *testing.T) {
	harness.Table(t)
	s := open(t, shapes)
	s.API.Respell("rendered_item", func(d fakeapi.Document) { d["data"] = d["label"] })
	s.API.Respell("serial_item", func(d fakeapi.Document) { d["serial"] = "s" })
	s.create(block("defaulted_item", "a", `data = "set"`) + block("copy", "a", "item = fake_defaulted_item.a.id") +
		block("defaulted_item", "b", `data = "default"`, `label = "v1"`) +
		block("copy", "b", "item = fake_defaulted_item.b.id") +
		block("rendered_item", "c", `label = "v1"`) + block("copy", "c", "item = fake_rendered_item.c.id") +
		block("serial_item", "d", `label = "v1"`) +
		block("copy", "d", `item = "s"`, "depends_on = [fake_serial_item.d]") +
		block("numbered_item", "e", "number = 9007199254740993", `data = "v1"`) +
		block("numbered_copy", "e", "item = fake_numbered_item.e.number") +
		block("copy", "e", "item = fake_numbered_item.e.number") +
		block("numbered_copy", "near", "item = fake_numbered_item.e.number - 1") +
		block("numbered_item", "f", "number = 1") +
		block("copy", "old", "item = 1", "depends_on = [fake_numbered_item.f]") +
		block("copy", "new", "item = 2", "depends_on = [fake_numbered_item.f]"))
	s.edit("v1", "v2", `data = "set"`, "", `data = "default"`, "", "number = 1\n", "number = 2\n")
	s.updates(`defaulted_item.a, copy.a, defaulted_item.b, rendered_item.c, copy.c, serial_item.d,
		numbered_item.e, numbered_copy.e, copy.e, numbered_item.f, copy.old, copy.new`)
}

func TestWriteOnlyContentChangesWithEveryUpdate(t *testing.T) {
	harness.Table(t)
	harness.Needs(t, harness.WriteOnly)
	s := open(t, shapes).create(
		block("secret_item", "a", `data = "secret"`, `label = "v1"`) +
			block("copy", "a", "item = fake_secret_item.a.id") +
			block("secret_item", "unset", `label = "v1"`) + block("copy", "unset", "item = fake_secret_item.unset.id"))
	s.edit("v1", "v2")
	s.updates("secret_item.a, copy.a, secret_item.unset")
}

func TestAnItemReplacedUnderTheSameID(t *testing.T) {
	s := open(t, shapes).create(itemA + block("copy", "a", followsA))
	require.NoError(t, s.Exec.Taint(context.Background(), "fake_item.a"))
	s.converge("replace item.a, update copy.a")
	assert.Equal(t, list("DELETE /documents/item/a, PUT /documents/item/a, PUT /documents/copy/a"), s.writes())
}

func TestShapesOfFollowers(t *testing.T) {
	harness.Table(t)
	s := open(t, shapes)
	writes := 0
	s.API.Respell("defaulted_flag", func(d fakeapi.Document) { writes++; d["etag"] = fmt.Sprint(writes) })
	s.create(itemA + block("item", "b", `data = "w1"`) +
		block("kept_flag", "a", followsA) + block("defaulted_flag", "a", followsA) + block("copy", "null") +
		block("relay", "first", followsA) + block("relay", "second", "item = fake_relay.first.id") +
		block("relay", "itself", `item = "itself"`) +
		block("pair", "on", followsA, "other = fake_item.b.id") +
		block("pair", "off", followsA, "other = fake_item.b.id", "sync = false"))

	t.Log("A null flag is not stale, whatever its default.")
	s.API.Drift("defaulted_flag", "a", func(d fakeapi.Document) { delete(d, "stale") })
	s.Plan().Apply()
	assert.Nil(t, s.attribute("defaulted_flag.a", "stale"))
	assert.Empty(t, s.writes())

	s.edit("v1", "v2")
	s.updates("item.a, kept_flag.a, defaulted_flag.a, relay.first, relay.second, pair.on, pair.off")
	s.edit("w1", "w2")
	s.updates("item.b, pair.on")

	t.Log("Each flag answers to its own switch and id.")
	for _, address := range list("kept_flag.a, defaulted_flag.a, copy.null, relay.itself") {
		kind, id, _ := strings.Cut(address, ".")
		s.API.Drift(kind, id, func(d fakeapi.Document) { d["stale"] = true })
	}
	for _, id := range list("on, off") {
		s.API.Drift("pair", id, func(d fakeapi.Document) { d["other_stale"] = true })
	}
	s.updates("kept_flag.a, defaulted_flag.a, relay.itself, pair.on")
}

func TestAFollowerWithOnlyAKeptID(t *testing.T) {
	s := open(t, shapes)
	s.API.Respell("serial_item", func(d fakeapi.Document) { d["serial"] = "s" })
	s.create(itemA + block("serial_item", "b", `label = "w1"`) + `
resource "fake_bare" "a" {
  item  = fake_item.a.id
  label = fake_serial_item.b.serial
}`)
	s.edit("v1", "v2")
	s.API.FailNext(http.MethodPut, "/documents/bare/a")
	require.Len(t, s.plan("update item.a, update bare.a").TryApply().Errors.About("injected failure"), 1)
	assert.Equal(t, "a", s.attribute("bare.a", "id"))
	s.API.TakeRequests()
	s.updates("bare.a")

	t.Log("Its label is unknown in the plan, and turns out as it was.")
	s.edit("v2", "v3", "w1", "w2")
	s.updates("item.a, serial_item.b, bare.a")
}

func TestASyncIsNeverAReplacement(t *testing.T) {
	harness.Table(t)
	s := open(t, shapes)
	imports := 0
	s.API.Respell("fragile", func(d fakeapi.Document) {
		imports++
		if d["zone"] == nil {
			d["zone"] = fmt.Sprint("zone ", imports)
		}
		d["data"] = fmt.Sprint(imports)
		d["parts"].([]any)[0].(fakeapi.Document)["data"] = fmt.Sprint(imports)
	})
	s.create(itemA + block("fragile", "a", followsA, `parts = [{}, { data = "configured" }]`) +
		block("expiring", "a", followsA))
	s.edit("v1", "v2")
	s.updates("item.a, fragile.a, expiring.a")
	assert.Equal(t, "zone 1", s.attribute("fragile.a", "zone"))
	assert.Equal(t, "2", s.attribute("fragile.a", "data"))

	t.Log("A replacement that the user or the provider asks for still happens.")
	s.API.Drift("expiring", "a", func(d fakeapi.Document) { d["status"] = "expired" })
	s.edit("v2", "v3", "parts =", "zone = \"mine\"\nparts =")
	s.converge("update item.a, replace fragile.a, replace expiring.a")
}

func TestASyncBesideRulesAndModifiers(t *testing.T) {
	harness.Table(t)
	s := open(t, shapes)
	imports := 0
	s.API.Respell("digested", func(d fakeapi.Document) {
		imports++
		d["data"], d["digest"] = fmt.Sprint(imports), fmt.Sprint(imports)
	})
	s.create(itemA + block("digested", "a", followsA, `label = "Name"`))
	s.edit("v1", "v2", "Name", "NAME")
	s.updates("item.a, digested.a")
	assert.Equal(t, "Name", s.attribute("digested.a", "label"))
	assert.Equal(t, "2", s.attribute("digested.a", "digest"))
}

// This is the framework's RequiresReplace at work, with or without a sync.
func TestRequiresReplaceOnAnUnknownIDReplaces(t *testing.T) {
	harness.Table(t)
	s := open(t, shapes)
	s.API.Respell("serial_item", func(d fakeapi.Document) { d["serial"] = "s" })
	s.create(itemA + block("pinned", "known", followsA) +
		block("serial_item", "b", `label = "v1"`) + block("pinned", "unknown", "item = fake_serial_item.b.serial"))
	s.edit("v1", "v2")
	s.plan("update item.a, update pinned.known, update serial_item.b, replace pinned.unknown")
}

func TestMistakesAreLoud(t *testing.T) {
	harness.Table(t)
	s := open(t, shapes).create(itemA + block("inert", "a", followsA, "stale = false"))
	s.edit("v1", "v2")
	assert.Contains(t, s.TryPlan().Errors.String(),
		"cannot plan an update, because the resource has no top-level Computed attribute")

	s.Write(block("orphan", "a"))
	assert.Contains(t, s.Validate().Errors.String(),
		`catalogsync.Follows("itme") on item follows a kind that no resource of this provider publishes`)

	s.Use(shapesOnStock)
	s.Write(block("serial_item", "a") + block("copy", "a"))
	assert.Len(t, s.Validate().Errors.About(
		`"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"`,
	),
		2)
}
