package harness_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

var plain = harness.Provider{Name: "plain", Serve: provider.Fake{Managed: []resource.Resource{
	provider.Document{Kind: "note", Definition: schema.Schema{Attributes: map[string]schema.Attribute{
		"id":    schema.StringAttribute{Required: true},
		"text":  schema.StringAttribute{Optional: true},
		"extra": schema.DynamicAttribute{Optional: true},
	}}},
}}.ServeStock}

// littering leaves a file in the working directory and one in the home.
var littering = harness.Provider{Name: "littering", Serve: func() error {
	for _, dir := range []string{".", os.Getenv("HOME")} {
		if err := os.WriteFile(filepath.Join(dir, "litter"), nil, 0o600); err != nil {
			return err
		}
	}
	return plain.Serve()
}}

func TestMain(m *testing.M) { harness.Main(m, plain, littering) }

// Every other end-to-end test relies on the harness seeing these four things.
func TestHarnessSeesChangesDriftFailuresAndRespellings(t *testing.T) {
	w := harness.New(t, plain, fakeapi.New())
	applied := w.Converge(`resource "fake_note" "a" {
	  id    = "a"
	  text  = "Hello"
	  extra = { sizes = [1, 0.1] }
	}`)
	assert.Equal(t, map[string]string{"fake_note.a": "create"}, applied.Actions)
	assert.Empty(t, applied.Warnings)
	assert.Equal(t, "Hello", w.State()["fake_note.a"].Attributes["text"])
	assert.Len(t, w.API.TakeWrites(), 1)

	w.API.Drift("note", "a", func(d fakeapi.Document) { d["text"] = "Bye" })
	plan := w.Plan()
	require.Equal(t, map[string]string{"fake_note.a": "update"}, plan.Actions)
	assert.Contains(t, plan.Text(), `"Bye" -> "Hello"`)

	w.API.FailNext(http.MethodPut, "/documents/note/*")
	assert.Contains(t, plan.TryApply().Errors.String(), "injected failure")

	w.API.Respell("note", func(d fakeapi.Document) { d["text"] = strings.ToLower(d["text"].(string)) })
	assert.Contains(t, w.Plan().TryApply().Errors.String(), "inconsistent result after apply")
}

func TestApplyElsewhereBringsBackStateAndSeesStrayFiles(t *testing.T) {
	w := harness.New(t, plain, fakeapi.New())
	w.Confine()
	w.Write(`resource "fake_note" "a" { id = "a" }`)
	w.Plan().ApplyElsewhere()
	assert.Contains(t, w.State(), "fake_note.a")

	w.Write(`resource "fake_note" "b" { id = "b" }`)
	plan := w.Plan()
	assert.Empty(t, w.StrayFiles())
	w.Use(littering)
	plan.ApplyElsewhere()
	assert.NotContains(t, w.State(), "fake_note.a")
	assert.Equal(t, []string{"litter", filepath.Join("~", "litter")}, w.StrayFiles())
	assert.NoFileExists(t, filepath.Join(w.Dir, "litter"))
}

func TestFindCLINamesAVariableThatIsWrong(t *testing.T) {
	t.Setenv(harness.CLIVariable, "no-such-program")
	_, err := harness.FindCLI(t.Context())
	require.ErrorContains(t, err, harness.CLIVariable+" must name a terraform or tofu")
}
