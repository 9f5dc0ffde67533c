package attributerules

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

// A note is a file in which the first plan tells the second what was partly unknown.
const noteFolder = "provider-plan-notes"

// notesIn returns the name and text of each note under a data directory.
func notesIn(t *testing.T, dataDir string) (notes []string) {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(dataDir, noteFolder, "*"))
	require.NoError(t, err)
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		notes = append(notes, filepath.Base(file)+"\n"+string(text))
	}
	return notes
}

func defaultDataDir(w *harness.Workspace) string { return filepath.Join(w.Dir, ".terraform") }

func TestNoteLastsFromPlanToApplyAndHoldsNoValue(t *testing.T) {
	before := block("twice", "hunter1", `list = ["hunter2", "<ref>"]`, `keys = { hunter3 = "hunter4", l = "<ref>" }`)
	after := block("twice", "hunter1", `list = ["<ref>", "hunter2"]`, `keys = { HUNTER3 = "hunter4", l = "<ref>" }`)
	dataDirs := map[string]func(*testing.T, *harness.Workspace) string{
		"default": func(_ *testing.T, w *harness.Workspace) string { return defaultDataDir(w) },
		"absolute": func(t *testing.T, w *harness.Workspace) string {
			dir := filepath.Join(t.TempDir(), "not", "there yet")
			w.Setenv("TF_DATA_DIR", dir)
			return dir
		},
		"relative": func(_ *testing.T, w *harness.Workspace) string {
			w.Setenv("TF_DATA_DIR", "data")
			return filepath.Join(w.Dir, "data")
		},
	}
	forEachCase(t, dataDirs, func(t *testing.T, _ string, choose func(*testing.T, *harness.Workspace) string) {
		w := harness.New(t, plannedTwice.ruled, newAPI())
		dataDir := choose(t, w)
		setUp(t, w, fromTick(before, 1, "hunter5"))

		w.Write(fromTick(after, 2, "hunter5"))
		plan := w.Plan()
		notes := notesIn(t, dataDir)
		assert.NotEmpty(t, notes, "after the plan")
		for _, note := range notes {
			assert.NotRegexp(t, "(?i)hunter", note)
		}
		if dataDir != defaultDataDir(w) {
			assert.NoDirExists(t, filepath.Join(defaultDataDir(w), noteFolder))
		}

		assert.Empty(t, plan.TryApply().Errors)
		assert.Empty(t, notesIn(t, dataDir), "after the apply")
	})
}

func TestNoteIsWrittenOnlyWhenNeeded(t *testing.T) {
	w := harness.New(t, plannedTwice.ruled, newAPI())
	folder := filepath.Join(defaultDataDir(w), noteFolder)
	all := func(n int, list string) string {
		return fromTick(block("twice", "known", list)+block("twice", "scalar", `name = "<ref>"`, list), n, "b")
	}
	w.Write(all(1, `list = ["a", "b"]`) + block("twice", "new", `list = ["a", `+later("b")+`]`))
	plan := w.Plan()
	assert.NoDirExists(t, folder, "a new resource has no stored spelling")
	plan.Apply()

	w.Converge(all(2, `list = ["b", "a"]`))
	assert.NoDirExists(t, folder, "no collection was partly unknown")
}

func TestNoteOfAnAbandonedPlanDoesNoHarm(t *testing.T) {
	list := respellings["list"]
	w := harness.New(t, plannedTwice.ruled, newAPI())
	setUp(t, w, fromTick(block("twice", "r", list.before, `note = "n"`), 1, "b"))
	w.Write(fromTick(block("twice", "r", list.after, `note = "n"`), 2, "b"))
	w.Plan()
	assert.NotEmpty(t, notesIn(t, defaultDataDir(w)))

	w.Write(fromTick(block("twice", "r", list.after, `note = "n"`), 1, "b"))
	w.RequireEmptyPlan()
	assert.Empty(t, notesIn(t, defaultDataDir(w)))
	w.Converge(fromTick(block("twice", "r", list.after, `note = sensitive("n")`), 1, "b"))
}

// Without its note, a collection that turns out unchanged may fail one apply. Nothing else may.
func TestWithoutTheNoteAtWorstOneApplyIsRepeated(t *testing.T) {
	const objects = `objects = [{ name = "a", val = "b" }, { name = "c", val = "y" }]`
	changes := map[string]change{
		"reordered": respellings["list"],
		"changed":   {`list = ["a", "old"]`, `list = ["<ref>", "a"]`},
		"in_order":  {`list = ["a", "b"]`, `list = ["a", "<ref>"]`},
		// Each name is settled alone, alike in both plans.
		"by_parts":  {objects, `objects = [{ name = "A", val = "<ref>" }, { name = "C", val = "y" }]`},
		"sensitive": {`list = ["a", sensitive("b")]`, `list = [sensitive("b"), "a"]`},
	}
	mishaps := map[string]func(*testing.T, *harness.Workspace) *harness.Plan{
		"switched_off": func(t *testing.T, w *harness.Workspace) *harness.Plan {
			w.Setenv("TF_PROVIDER_PLAN_NOTES", "off")
			plan := w.Plan()
			assert.NoDirExists(t, filepath.Join(defaultDataDir(w), noteFolder))
			return plan
		},
		"lost": func(t *testing.T, w *harness.Workspace) *harness.Plan {
			plan := w.Plan()
			require.NoError(t, os.RemoveAll(filepath.Join(defaultDataDir(w), noteFolder)))
			return plan
		},
		"unwritable": func(_ *testing.T, w *harness.Workspace) *harness.Plan {
			w.WriteFile(filepath.Join(".terraform", noteFolder), "") // Permissions would not stop root.
			return w.Plan()
		},
	}
	forEachCase(t, mishaps, func(t *testing.T, _ string, plan func(*testing.T, *harness.Workspace) *harness.Plan) {
		w := harness.New(t, plannedTwice.ruled, newAPI())
		setUp(t, w, fromTick(blocksOf("twice", changes, beforeChange), 1, "b"))
		w.Write(fromTick(blocksOf("twice", changes, afterChange), 2, "b"))
		for _, message := range plan(t, w).TryApply().Errors {
			assert.Contains(t, message, "fake_twice.reordered")
			assert.Contains(t, message, "inconsistent final plan")
		}
		assert.ElementsMatch(t, []any{"a", "b"}, w.API.Document("twice", "reordered")["list"])
		assert.ElementsMatch(t, []any{"a", "b"}, w.API.Document("twice", "changed")["list"])
		w.RequireEmptyPlan()
	})
}
