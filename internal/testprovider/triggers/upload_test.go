package triggers

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

// uploadOf is fake_<kind>.u, whose id is its kind.
func uploadOf(kind, source string) string {
	return fmt.Sprintf("resource \"fake_%s\" \"u\" {\n id = %[1]q\n source = %s\n}\n", kind, source)
}

func body(w *harness.Workspace, id string) any { return w.API.Document("upload", id)["body"] }

func fileDigest(content string) string {
	return fmt.Sprintf("v1:file-content:%x", sha256.Sum256([]byte(content)))
}

func TestFileAndFuncTriggerAnUpdate(t *testing.T) {
	w := start(t)
	hcl := uploadOf("upload", `"f"`) + uploadOf("upload_plain", `"f"`) + uploadOf("upload_secret", `"f"`) +
		uploadOf("upload_stamped", "null") + follower("fake_layer", "after", "fake_upload.u")
	w.WriteFile("f", "v1")
	w.Setenv(buildVariable, "1")
	w.Converge(hcl)

	w.WriteFile("f", "v2")
	w.Setenv(buildVariable, "2")
	plan := w.Plan()
	assert.Equal(t, updates("fake_upload.u", "fake_upload_secret.u", "fake_upload_stamped.u", "fake_layer.after"), plan.Actions)
	digest, _ := planned(plan, "fake_upload.u", "source_digest")
	assert.Equal(t, fileDigest("v2"), digest)
	plan.Apply()
	w.RequireEmptyPlan()
	for id, want := range map[string]string{"upload": "v2", "upload_secret": "v2", "upload_plain": "v1"} {
		assert.Equal(t, want, body(w, id), id)
	}
	assert.Regexp(t, "^v1:pbkdf2-sha256:", w.State()["fake_upload_secret.u"].Attributes["source_digest"])
}

func TestForcedUpdateNeedsMarkComputedUnknown(t *testing.T) {
	harness.Table(t)
	w := start(t)
	hcl := func(text string) string {
		// The name of the blunt upload's file is unknown only while planning, so its two plans differ in kind.
		return fmt.Sprintf("resource \"fake_file\" \"f\" {\n id = \"f\"\n text = %q\n}\n", text) +
			uploadOf("upload", `fake_file.f.etag == "" ? "" : "f"`) + uploadOf("upload_blunt", `fake_file.f.etag == "" ? "" : "f"`) +
			uploadOf("upload_unmarked", `"g"`)
	}
	w.WriteFile("g", "v1")
	w.Write(hcl("v1"))
	w.Plan().Apply()
	w.WriteFile("g", "v2")
	w.Write(hcl("v2"))
	errors := w.Plan().TryApply().Errors
	require.Len(t, errors, 2, errors)
	assert.Regexp(t, `(?s)inconsistent result after apply.*\.etag`, errors.About("fake_upload_unmarked.u").String())
	assert.Regexp(t, `(?s)inconsistent final plan.*\.uid`, errors.About("fake_upload_blunt.u").String())
	assert.Equal(t, "v2", body(w, "upload"))
}

func TestFileWrittenByTheSameApply(t *testing.T) {
	harness.Table(t)
	w := start(t)
	hcl := func(text string) string {
		return fmt.Sprintf(`
resource "fake_file" "f" {
  id   = "f"
  text = %q
}
resource "fake_upload" "u" {
  id                  = "u"
  source              = fake_file.f.id
  update_triggered_by = [fake_file.f.etag]
}
resource "fake_file" "once" {
  id   = "once"
  text = "made"
}`, text) + "\n" + uploadOf("upload_careful", "fake_file.once.id")
	}
	w.Converge(hcl("v1"))
	assert.Equal(t, "made", body(w, "upload_careful"))
	assert.Equal(t, fileDigest("made"), w.State()["fake_upload_careful.u"].Attributes["source_digest"])
	w.Converge(hcl("v2"))
	assert.Equal(t, "v2", body(w, "u"))
}

func TestFileThatCannotBeRead(t *testing.T) {
	harness.Table(t)
	w := start(t)
	require.NoError(t, os.Mkdir(filepath.Join(w.Dir, "private-folder"), 0o700))
	w.Write(uploadOf("upload", `"private-folder"`))
	errors := w.TryPlan().Errors.String()
	assert.Contains(t, errors, `The file that "source" names cannot be read: it is a directory`)
	assert.NotContains(t, errors, "private-folder")

	w.Write(uploadOf("upload_secret", `"never-made"`))
	assert.Contains(t, w.Plan().TryApply().Errors.String(), `The file that "source" names cannot be read`)
	assert.Empty(t, w.State())
}

func TestNoDigestIsSavedForContentThatWasNotSent(t *testing.T) {
	w := start(t)
	kinds := map[string]string{"upload": "late", "upload_raced": "raced", "upload_careful": "failed"}
	hcl := uploadOf("upload", `"late"`) + uploadOf("upload_raced", `"raced"`) + uploadOf("upload_careful", `"failed"`)
	for _, name := range kinds {
		w.WriteFile(name, "v1")
	}
	w.Write(hcl)
	w.Plan().Apply()
	for _, name := range kinds {
		w.WriteFile(name, "v2")
	}
	plan := w.Plan()
	w.WriteFile("late", "v3")
	w.WriteFile("raced.next", "v3")
	w.API.FailNext(http.MethodPut, fakeapi.DocumentPath("upload", "upload_careful"))

	errors := plan.TryApply().Errors
	t.Log(errors)
	assert.Regexp(t, `\.source_digest: was .*`+fileDigest("v2")+`.* but now .*`+fileDigest("v3"), errors.About("fake_upload.u").String())
	assert.Contains(t, errors.About("fake_upload_raced.u").String(), "the file has changed since Terraform planned")
	for kind := range kinds {
		assert.Equal(t, "v1", body(w, kind), kind)
		assert.Equal(t, fileDigest("v1"), w.State()["fake_"+kind+".u"].Attributes["source_digest"], kind)
	}

	w.Converge(hcl)
	for kind, want := range map[string]string{"upload": "v3", "upload_raced": "v3", "upload_careful": "v2"} {
		assert.Equal(t, want, body(w, kind), kind)
	}
}

func TestTriggerAddedToExistingResources(t *testing.T) {
	harness.Table(t)
	w := harness.New(t, earlier, newAPI())
	hcl := uploadOf("upload", `"f"`) + `resource "fake_upload" "no_file" { id = "no_file" }`
	w.WriteFile("f", "v1")
	w.Write(hcl)
	w.Plan().Apply()
	w.WriteFile("f", "v2")
	w.Use(served)
	assert.Equal(t, updates("fake_upload.u"), w.Converge(hcl).Actions)
	assert.Equal(t, "v2", body(w, "upload"), "an edit made before there was a digest is not lost")
}

func TestValueThatForcesAnUpdateOutlastsMarkComputedUnknown(t *testing.T) {
	harness.Table(t)
	w := start(t)
	w.Write(uploadOf("released", "null") + uploadOf("released_unmarked", "null"))
	w.Setenv(buildVariable, "1")
	w.Plan().Apply()
	w.Setenv(buildVariable, "2")
	errors := w.Plan().TryApply().Errors
	require.Len(t, errors, 1, errors)
	assert.Regexp(t, `(?s)inconsistent result after apply.*\.etag`, errors.About("fake_released_unmarked.u").String())
	assert.Equal(t, "2", w.API.Document("upload", "released")["build"])
	w.RequireEmptyPlan()
}
