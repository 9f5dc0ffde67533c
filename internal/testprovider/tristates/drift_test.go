package tristates

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

// Each panel drifts in one flag, so that no flag can cover for another.
func TestDriftInAnyOneFlagIsPlannedAndMended(t *testing.T) {
	harness.Table(t)
	type drift struct {
		configured  setting
		block, flag string
		to          any // nil unsets it.
	}
	drifts := []drift{
		{unset, "", "omitted", false},
		{unset, "", "omitted", true},
		{off, "", "omitted", nil},
		{on, "", "omitted", nil},
		{unset, "", "falsy", true},
		{off, "", "falsy", true},
		{on, "", "falsy", false},
		{unset, "", "known", false},
		{on, "", "known", false},
		{off, "", "known", nil},
		{unset, "", "learned", false},
		{on, "", "learned", false},
		{off, "", "learned", nil},
		{unset, "", "word", "off"},
		{off, "", "word", nil},
		{on, "", "word", "off"},
		{unset, "single", "learned", true},
		{unset, "listed", "learned", true},
		{on, "listed", "learned", nil},
		{unset, "single", "omitted", false},
		{unset, "listed", "known", false},
		{unset, "", "single", nil},
		{absent, "", "listed", fakeapi.Document{}},
	}
	w, api := start(t, framework)
	kindOf := func(i int) string { return []string{"put", "merge"}[i%2] }
	blocks := []string{unset.hcl("put", "still"), unset.hcl("merge", "still"), off.hcl("merge", "still_off")}
	want := map[string]string{}
	for i, d := range drifts {
		blocks = append(blocks, d.configured.hcl(kindOf(i), fmt.Sprint("p", i)))
		want[fmt.Sprintf("fake_%s.p%d", kindOf(i), i)] = "update"
	}
	hcl := strings.Join(blocks, "")
	w.Converge(hcl)

	api.Do(func() {
		for i, d := range drifts {
			edit := fakeapi.Document{d.flag: d.to}
			if d.block != "" {
				edit = fakeapi.Document{d.block: edit}
			}
			merge(api.panels[fmt.Sprintf("%s/p%d", kindOf(i), i)], edit, false)
		}
	})
	assert.Equal(t, want, w.Converge(hcl).Actions)
	api.Do(func() {
		for i, d := range drifts {
			assert.Equal(t, d.configured.stored(), api.panels[fmt.Sprintf("%s/p%d", kindOf(i), i)], d)
		}
	})
}

func TestDriftThatAPatchDidNotTouchIsNotLearned(t *testing.T) {
	harness.Table(t)
	w, api := start(t, framework)
	noted := func(note string) string {
		return panelHCL("merge", "a", "note = "+note) + panelHCL("wary", "a", "note = "+note)
	}
	w.Write(noted("1"))
	w.Plan().Apply()
	api.Do(func() { api.panels["merge/a"]["learned"], api.panels["wary/a"]["learned"] = false, false })

	w.Write(noted("2"))
	w.Plan(tfexec.Refresh(false)).Apply()
	api.TakeWrites()

	w.Converge(noted("2"))
	assert.Equal(t, map[string]string{"merge/a": `PATCH {"learned":null}`, "wary/a": `PATCH {"learned":null}`},
		api.bodies())
}

func TestImportCostsOneUpdateOnlyWhereTheAnswerIsAmbiguous(t *testing.T) {
	harness.Table(t)
	w, api := start(t, framework)
	api.Do(func() {
		api.panels["put/unset"], api.panels["merge/unset"] = unset.stored(), unset.stored()
		api.panels["put/known"] = fakeapi.Document{"omitted": false, "learned": false, "word": "off"}
		api.panels["merge/spelled"] = fakeapi.Document{"falsy": false, "known": true, "learned": true}
	})
	hcl := unset.hcl("put", "unset") + unset.hcl("merge", "unset") +
		panelHCL("put", "known", "omitted = false\nlearned = false\nword = false") +
		panelHCL("merge", "spelled", "falsy = false\nknown = true\nlearned = true")
	w.Write(hcl)
	for _, address := range []string{"fake_put.unset", "fake_merge.unset", "fake_put.known", "fake_merge.spelled"} {
		w.Import(address, address[strings.Index(address, ".")+1:])
	}
	assert.Empty(t, learnedKeys(t, w.State()["fake_put.unset"]), "a read teaches nothing")

	w.Converge(hcl)
	assert.Equal(t, map[string]string{
		"merge/spelled": `PATCH {"falsy":false,"known":true}`,
		"put/unset":     "PUT " + wantPut[unset],
		"merge/unset":   `PATCH {"learned":null,"single":{"learned":null},"listed":{"learned":null}}`,
	}, api.bodies())
	assert.Equal(t, map[string]string{
		"tristate.default/learned":          `{"version":1,"default":true}`,
		"tristate.default/single/learned":   `{"version":1,"default":false}`,
		"tristate.default/listed/0/learned": `{"version":1,"default":false}`,
	}, learnedKeys(t, w.State()["fake_merge.unset"]))
}

func TestAFailedWriteTeachesNothingAndIsRetried(t *testing.T) {
	harness.Table(t)
	w, api := start(t, framework)
	all := func(s setting) string {
		return s.hcl("put", "refused") + s.hcl("merge", "refused") + s.hcl("merge", "lost")
	}
	w.Write(all(off))
	w.Plan().Apply()

	api.FailNext(http.MethodPut, "/panels/put/refused")
	api.FailNext(http.MethodPatch, "/panels/merge/refused")
	api.FailNextAfterEffect(http.MethodPatch, "/panels/merge/lost")
	w.Write(all(unset))
	require.Len(t, w.Plan().TryApply().Errors.About("injected failure"), 3)
	for address, instance := range w.State() {
		assert.Equal(t, false, instance.Attributes["learned"], address)
		assert.Empty(t, learnedKeys(t, instance), address)
	}

	assert.Len(t, w.Converge(all(unset)).Actions, 3)
	api.Do(func() {
		for key, stored := range api.panels {
			assert.Equal(t, unset.stored(), stored, key)
		}
	})
}

func TestAnUnknownWordIsNamed(t *testing.T) {
	harness.Table(t)
	w, api := start(t, framework)
	w.Write(absent.hcl("put", "a"))
	w.Plan().Apply()
	api.Do(func() { api.panels["put/a"]["word"] = "sometimes" })
	assert.Contains(t, w.TryPlan().Errors.String(),
		`unknown word "SOMETIMES", expected one of ["" "default" "off" "on"]`)
}
