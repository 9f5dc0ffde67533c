package attributerules

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

// openStored returns a workspace with the state that a release wrote, and the API as it left it.
func openStored(t *testing.T, release string) *harness.Workspace {
	w := harness.New(t, stored.ruled, storedAPI())
	state, err := os.ReadFile(filepath.Join("testdata", release+".tfstate"))
	require.NoError(t, err)
	w.WriteFile("terraform.tfstate", string(state))

	held, err := os.ReadFile(filepath.Join("testdata", release+".api.json"))
	require.NoError(t, err)
	var documents map[string]json.RawMessage
	require.NoError(t, json.Unmarshal(held, &documents))
	for id, document := range documents {
		w.API.Drift("stored", id, merging(string(document)))
	}
	return w
}

func storedHCL(cases map[string]storedCase) string {
	return blocksOf("stored", cases, func(c storedCase) string { return c.after })
}

func TestStateOfEarlierReleasesPlansAtMostAQuietUpdate(t *testing.T) {
	harness.Table(t)
	all := maps.Clone(firstStored)
	maps.Copy(all, laterStored)
	releases := map[string]map[string]storedCase{"f7a94fc": firstStored, "ac5abf1": all}
	forEachCase(t, releases, func(t *testing.T, release string, cases map[string]storedCase) {
		w := openStored(t, release)
		state, old := w.StateFile(), w.State()
		w.Write(storedHCL(cases))
		w.WriteFile("terraform.tfstate", regexp.MustCompile(`"private":`).ReplaceAllString(state, `"ignored":`))
		assert.Equal(t, update, w.Plan().Actions["fake_stored.single"], "the control: the learned default is needed")
		w.WriteFile("terraform.tfstate", state)

		r := playOut(t, w, storedHCL(cases))
		assert.Empty(t, r.writes)
		forEachCase(t, cases, func(t *testing.T, name string, c storedCase) {
			address := "fake_stored." + name
			r.converged(t, address, c.action)
			assert.Empty(t, r.warnings(address))
			assert.Subset(t, r.plan.Change(address).Before, old[address].Attributes)
		})

		w.API.Drift("stored", "zones", merging(`{"mode":"manual"}`))
		w.API.Drift("stored", "users", merging(
			`{"users":[{"name":"a","access":"public","uid":"of-a"},{"name":"b","access":"private","uid":"of-b"}]}`))
		assert.Equal(t, actions{"fake_stored.zones": update, "fake_stored.users": update}, w.Plan().Actions,
			"learned defaults outlast the quiet update, and still show drift")
	})
}

func TestStoredStateStillTellsAnImportFromAWrite(t *testing.T) {
	harness.Table(t)
	cases := maps.Clone(firstStored)
	maps.Copy(cases, laterStored)
	cases["imported_bare"] = storedCase{after: `password = "new"`}
	cases["password"] = storedCase{after: `password = "new"`}
	w := openStored(t, "ac5abf1")
	r := playOut(t, w, storedHCL(cases))
	r.converged(t, "fake_stored.imported_bare", update)
	assert.Contains(t, r.warnings("fake_stored.imported_bare"), "Value Could Not Be Imported")
	r.converged(t, "fake_stored.password", replace)
}
