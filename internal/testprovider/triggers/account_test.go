package triggers

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

func TestWriteOnlyNeedsNoVersion(t *testing.T) {
	harness.Needs(t, harness.WriteOnly)
	w := start(t)
	hcl := func(password, note string) string {
		return fmt.Sprintf(`
resource "fake_account" "top" {
  id          = "top"
  password_wo = %q
  note        = %q
}
resource "fake_account" "nested" {
  id    = "nested"
  users = [{ name = "a" }, { name = "b", token_wo = %[1]q }]
}
resource "fake_account" "unset" { id = "unset" }
resource "fake_account_plain" "control" {
  id          = "control"
  password_wo = %[1]q
}`, password, note)
	}
	digest := func() any { return w.State()["fake_account.top"].Attributes["password_digest"] }
	w.Write(hcl("hunter2", "first"))
	w.Plan().Apply()
	first := digest()
	assert.Regexp(t, "^v1:pbkdf2-sha256:[0-9a-f]{32}:[0-9a-f]{64}$", first)
	assert.Nil(t, w.State()["fake_account.unset"].Attributes["password_digest"])

	w.Write(hcl("hunter3", "first"))
	plan := w.Plan()
	assert.Equal(t, updates("fake_account.top", "fake_account.nested"), plan.Actions)
	_, known := planned(plan, "fake_account.top", "password_digest")
	assert.False(t, known)
	w.API.FailNext(http.MethodPut, fakeapi.DocumentPath("account", "top"))
	require.Len(t, plan.TryApply().Errors, 1)
	assert.Equal(t, first, digest())

	plan = w.Plan()
	assert.Equal(t, updates("fake_account.top"), plan.Actions)
	assert.NotContains(t, w.ProviderLog(func() { plan.Apply() }), "hunter")
	for id, want := range map[string]string{"top": "hunter3", "nested": "hunter3", "control": "hunter2"} {
		assert.Contains(t, fmt.Sprint(w.API.Document("account", id)["configured"]), want, id)
	}
	assert.NotContains(t, w.StateFile(), "hunter")

	second := digest()
	assert.Equal(t, updates("fake_account.top"), w.Converge(hcl("hunter3", "second")).Actions)
	assert.Equal(t, second, digest(), "another edit keeps the salt")
}

func TestEphemeralValueMayDifferAtApply(t *testing.T) {
	harness.Needs(t, harness.Ephemeral)
	w := start(t)
	w.Write(`
variable "password" {
  type      = string
  ephemeral = true
}
resource "fake_account" "a" {
  id          = "a"
  password_wo = var.password
}`)
	w.WriteFile("terraform.tfvars", `password = "at-plan"`)
	plan := w.Plan()
	w.WriteFile("terraform.tfvars", `password = "at-apply"`)
	plan.Apply()
	assert.Contains(t, fmt.Sprint(w.API.Document("account", "a")["configured"]), "at-apply")
	w.RequireEmptyPlan()
}

func TestSensitiveSourceIsRefusedOrSalted(t *testing.T) {
	harness.Table(t)
	w := start(t)
	const hcl = "resource \"fake_account_%s\" \"a\" {\n id = \"a\"\n pin = %q\n}"
	w.Write(fmt.Sprintf(hcl, "exposed", "1234"))
	assert.Contains(t, w.TryPlan().Errors.String(), `would publish a plain hash of "pin"`)

	digest := func() any { return w.State()["fake_account_pinned.a"].Attributes["password_digest"] }
	w.Converge(fmt.Sprintf(hcl, "pinned", "1234"))
	first := digest()
	assert.Regexp(t, "^v1:pbkdf2-sha256:", first)
	w.Converge(fmt.Sprintf(hcl, "pinned", "1235"))
	assert.NotEqual(t, first, digest())
}

func TestWarningPrintsNoSensitiveLine(t *testing.T) {
	w := start(t)
	w.Write("resource \"fake_account_warned\" \"a\" {\n id = \"a\"\n pin = \"hunter2\"\n}")
	var output strings.Builder
	w.Exec.SetStdout(&output)
	_, err := w.Exec.Plan(t.Context())
	require.NoError(t, err)
	assert.Contains(t, output.String(), "Short PIN")
	assert.NotContains(t, output.String(), "hunter2")
}
