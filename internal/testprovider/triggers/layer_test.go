package triggers

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

// follower is a layer of the given type, built on the resource at upstream.
func follower(kind, name, upstream string) string {
	return fmt.Sprintf(`
resource %q %[2]q {
  id                  = %[2]q
  base                = %[3]s.id
  update_triggered_by = [%[3]s.digest]
}`, kind, name, upstream)
}

func TestChainConvergesInOneApply(t *testing.T) {
	w := start(t)
	hcl := func(data, note string) string {
		return fmt.Sprintf(`
resource "fake_layer" "a" {
  for_each = { x = %q, y = "fixed" }
  id       = "a-${each.key}"
  data     = each.value
  weight   = 0.1
  tags     = ["z", "a"]
  note     = %q
}
resource "fake_layer" "b" {
  for_each            = fake_layer.a
  id                  = "b-${each.key}"
  base                = each.value.id
  update_triggered_by = [each.value.digest]
}
resource "fake_layer" "c" {
  for_each            = fake_layer.b
  id                  = "c-${each.key}"
  base                = each.value.id
  update_triggered_by = [each.value.digest]
}
data "fake_layer" "a" { id = fake_layer.a["x"].id }
output "same" {
  value = true
  precondition {
    condition     = data.fake_layer.a.digest == fake_layer.a["x"].digest
    error_message = "The data source has another digest."
  }
}`, data, note)
	}
	w.Converge(hcl(`{"v":1,"w":0}`, "first"))

	w.Write(hcl(`{"v":2,"w":0}`, "first"))
	plan := w.Plan()
	assert.Equal(t, updates(`fake_layer.a["x"]`, `fake_layer.b["x"]`, `fake_layer.c["x"]`), plan.Actions)
	digest, known := planned(plan, `fake_layer.c["x"]`, "digest")
	assert.True(t, known)
	plan.Apply()
	w.RequireEmptyPlan()
	assert.Equal(t, digest, w.State()[`fake_layer.c["x"]`].Attributes["digest"])
	assert.Equal(t, `{"v":2,"w":0}`, w.API.Document("layer", "c-x")["content"])

	assert.Equal(t, updates(`fake_layer.a["x"]`, `fake_layer.a["y"]`), w.Converge(hcl(`{ "w": 0, "v": 2 }`, "second")).Actions,
		"neither reformatting nor an edit to another attribute goes downstream")
}

func TestSecretInTheTriggerListPassesDownAChain(t *testing.T) {
	w := start(t)
	hcl := func(pin string) string {
		return fmt.Sprintf("resource \"fake_layer_refreshed\" \"a\" {\n id = \"a\"\n update_triggered_by = [sensitive(%q)]\n}", pin) +
			follower("fake_layer", "b", "fake_layer_refreshed.a") + follower("fake_layer", "c", "fake_layer.b")
	}
	w.Write(hcl("4710"))
	require.Empty(t, w.TryApply().Errors)
	w.Write(hcl("4711"))
	plan := w.Plan()
	assert.NotContains(t, plan.Text(), fmt.Sprintf("%x", sha256.Sum256([]byte("~~~[s4:4711]"))))
	assert.Equal(t, updates("fake_layer_refreshed.a", "fake_layer.b", "fake_layer.c"), plan.Apply().Actions)
	assert.Regexp(t, "^v2:pbkdf2-sha256-fixed:", w.State()["fake_layer_refreshed.a"].Attributes["digest"])
	w.RequireEmptyPlan()
}

func TestUnknownInputs(t *testing.T) {
	harness.Table(t)
	w := start(t)
	hcl := func(data, note string) string {
		return fmt.Sprintf(`
resource "fake_layer_built" "origin" {
  id   = "origin"
  data = %q
  note = %q
}
resource "fake_layer_named" "named" {
  id   = "named"
  note = %[2]q
}
resource "fake_layer" "a" {
  id   = "a"
  data = fake_layer_built.origin.content
}`, data, note) + follower("fake_layer", "b", "fake_layer.a") +
			follower("fake_layer", "of_built", "fake_layer_built.origin") + follower("fake_layer", "of_named", "fake_layer_named.named")
	}
	w.Converge(hcl("v1", "first"))

	w.Write(hcl("v2", "first"))
	plan := w.Plan()
	_, known := planned(plan, "fake_layer.a", "digest")
	assert.False(t, known)
	plan.Apply()
	assert.Equal(t, "v2", w.API.Document("layer", "b")["content"])
	assert.Equal(t, "v2", w.API.Document("layer", "of_built")["content"])

	w.API.TakeWrites()
	applied := w.Converge(hcl("v2", "second"))
	assert.Equal(t, "update", applied.Actions["fake_layer.b"])
	assert.NotContains(t, applied.Actions, "fake_layer.of_named", "UseStateForUnknown on a source keeps the digest known")
	assert.Len(t, w.API.TakeWrites(), 2, "an unknown that turns out as before writes nothing downstream")
}

func TestDigestAddedToExistingResources(t *testing.T) {
	harness.Table(t)
	w := harness.New(t, earlier, newAPI())
	hcl := func(data, note string) string {
		return fmt.Sprintf(`
resource "fake_layer" "a" {
  id   = "a"
  data = %q
  note = %q
}
resource "fake_layer_refreshed" "r" {
  id   = "r"
  data = %[1]q
  note = %[2]q
}`, data, note)
	}
	followers := follower("fake_layer", "of_a", "fake_layer.a") + follower("fake_layer", "of_r", "fake_layer_refreshed.r")
	w.Converge(hcl("v1", "first"))
	w.Use(served)
	w.Write(hcl("v1", "first") + followers)
	plan := w.Plan()
	assert.Equal(t, map[string]string{"fake_layer.of_a": "create", "fake_layer.of_r": "create"}, plan.Actions)
	plan.Apply()
	assert.Equal(t, []any{nil}, w.State()["fake_layer.of_a"].Attributes["update_triggered_by"])
	assert.Regexp(t, "^v1:sha256:", w.State()["fake_layer_refreshed.r"].Attributes["digest"])

	assert.Equal(t, updates("fake_layer.a", "fake_layer_refreshed.r"), w.Converge(hcl("v1", "second")+followers).Actions)
	assert.Len(t, w.Converge(hcl("v2", "second")+followers).Actions, 4)
	assert.Equal(t, "v2", w.API.Document("layer", "of_a")["content"])
}

func TestImportAndDrift(t *testing.T) {
	harness.Table(t)
	w := start(t)
	hcl := func(data string) string {
		return fmt.Sprintf(`
resource "fake_layer" "a" {
  id   = "a"
  data = "v1"
}
resource "fake_layer_refreshed" "r" {
  id   = "r"
  data = %q
}`, data) + follower("fake_layer", "b", "fake_layer_refreshed.r")
	}
	w.Write(hcl("v1"))
	drift := func(id, name, value string) {
		w.API.Drift("layer", id, func(d fakeapi.Document) { d["id"], d["uid"], d[name] = id, "uid-"+id, value })
	}
	drift("a", "data", "v1")
	drift("r", "data", "v1")
	drift("b", "base", "r")
	w.Import("fake_layer.a", "a")
	w.Import("fake_layer_refreshed.r", "r")
	w.Import("fake_layer.b", "b")
	assert.Equal(t, updates("fake_layer.b"), w.Converge(hcl("v1")).Actions, "only the trigger list, which no API holds, costs an update")

	drift("r", "data", "v2")
	assert.Equal(t, updates("fake_layer_refreshed.r"), w.Plan().Actions, "undoing drift leaves the follower alone")
	assert.Equal(t, updates("fake_layer.b"), w.Converge(hcl("v2")).Actions, "adopting it reaches the follower")
}

func TestFailedUpdateIsRetried(t *testing.T) {
	harness.Table(t)
	w := start(t)
	hcl := func(data string) string {
		return fmt.Sprintf("resource \"fake_layer\" \"a\" {\n id = \"a\"\n data = %q\n}", data) +
			follower("fake_layer", "plain", "fake_layer.a") + follower("fake_layer_careful", "careful", "fake_layer.a") +
			follower("fake_layer_hasty", "hasty", "fake_layer.a")
	}
	w.Write(hcl("v1"))
	w.Plan().Apply()
	before := w.State()["fake_layer_careful.careful"].Attributes
	for _, id := range []string{"plain", "careful", "hasty"} {
		w.API.FailNext(http.MethodPut, fakeapi.DocumentPath("layer", id))
	}
	w.Write(hcl("v2"))
	require.Len(t, w.Plan().TryApply().Errors.About("injected failure"), 3)
	assert.Equal(t, before["digest"], w.State()["fake_layer_careful.careful"].Attributes["digest"])

	assert.Equal(t, updates("fake_layer.plain", "fake_layer_careful.careful"), w.Converge(hcl("v2")).Actions)
	for id, want := range map[string]string{"plain": "v2", "careful": "v2", "hasty": "v1"} {
		assert.Equal(t, want, w.API.Document("layer", id)["content"], id)
	}
}

func TestSiblingWithoutUseStateForUnknownIsReplaced(t *testing.T) {
	harness.Table(t)
	w := start(t)
	const hcl = "resource \"fake_layer_zoned\" \"z\" {\n id = \"z\"\n update_triggered_by = [%q]\n}"
	w.Write(fmt.Sprintf(hcl, "one"))
	w.Plan().Apply()
	w.Write(fmt.Sprintf(hcl, "two"))
	assert.Equal(t, "replace", w.Plan().Actions["fake_layer_zoned.z"])
}

func TestDigestsOfALaterVersion(t *testing.T) {
	harness.Table(t)
	w := start(t)
	w.WriteFile("f", "v1")
	hcl := func(note string) string {
		return fmt.Sprintf(`
resource "fake_layer_refreshed" "a" {
  id   = "a"
  note = %q
}
resource "fake_upload" "u" {
  id     = "u"
  source = "f"
}`, note) + follower("fake_layer", "b", "fake_layer_refreshed.a")
	}
	w.Write(hcl("first"))
	w.Plan().Apply()
	w.WriteFile("terraform.tfstate", strings.ReplaceAll(w.StateFile(), `"v1:`, `"v2:`))

	assert.Equal(t, updates("fake_layer_refreshed.a", "fake_upload.u"), w.Converge(hcl("second")).Actions,
		"a Digest stands, and a file that cannot be compared is sent once")
	assert.Regexp(t, "^v2:", w.State()["fake_layer_refreshed.a"].Attributes["digest"])
}
