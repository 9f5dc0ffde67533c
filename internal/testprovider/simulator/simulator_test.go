package simulator_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

var plain = harness.Stock("plain", provider.Fake{Managed: []resource.Resource{
	provider.Document{Kind: "note", Definition: schema.Schema{Attributes: map[string]schema.Attribute{
		"id":   schema.StringAttribute{Required: true},
		"text": schema.StringAttribute{Optional: true},
		"zone": schema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}},
		"etag": schema.StringAttribute{Computed: true},
	}}},
}}.New)

func TestMain(m *testing.M) { harness.Main(m, plain) }

// Every table relies on the simulator reporting what a binary does.
func TestSimulatorSeesWhatABinarySees(t *testing.T) {
	t.Run("binary", story)
	t.Run("table", func(t *testing.T) {
		harness.Table(t)
		story(t)
	})
}

func story(t *testing.T) {
	type actions = map[string]string
	const a, b = "fake_note.a", `fake_note.b["x"]`
	const hcl = `
resource "fake_note" "b" {
  for_each = toset(["x"])
  id       = each.key
  text     = fake_note.a.etag
}
resource "fake_note" "a" {
  id   = "a"
  text = "Hello"
}`
	w := harness.New(t, plain, fakeapi.New())
	w.API.Respell("note", func(d fakeapi.Document) { d["etag"], d["text"] = "1", strings.ToLower(d["text"].(string)) })
	w.Write(hcl)
	plan := w.Plan()
	assert.Equal(t, actions{a: "create", b: "create"}, plan.Actions)
	assert.Equal(t, map[string]any{"etag": true, "text": true}, plan.Change(b).AfterUnknown)
	assert.Equal(t, map[string]any{"id": "x", "zone": nil}, plan.Change(b).After)

	t.Log("A respelled answer fails, taints, and stops what depends on it.")
	assert.Contains(t, plan.TryApply().Errors.About(a).String(), "inconsistent result after apply")
	assert.Equal(t, "tainted", w.State()[a].Status)
	assert.NotContains(t, w.State(), b)
	mended := strings.ToLower(hcl)
	assert.Equal(t, actions{a: "replace", b: "create"}, w.Converge(mended).Actions)

	t.Log("Only a refresh sees drift, and a failed update loses nothing.")
	w.API.Drift("note", "a", func(d fakeapi.Document) { d["text"] = "bye" })
	w.RequireEmptyPlan(tfexec.Refresh(false))
	w.API.FailNext(http.MethodPut, "/documents/note/a")
	assert.Contains(t, w.TryApply().Errors.String(), "injected failure")
	assert.Equal(t, "bye", w.State()[a].Attributes["text"])

	w.Write(strings.Replace(mended, `text = "hello"`, "zone = \"z\"\nlifecycle { ignore_changes = [text] }", 1))
	assert.Equal(t, actions{a: "replace", b: "update"}, w.Plan().Actions)
	w.Destroy()
	assert.Empty(t, w.API.IDs("note"))
}
