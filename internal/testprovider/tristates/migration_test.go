package tristates

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"
	"github.com/stretchr/testify/assert"
)

func TestStateFromSDKv2OpensWithAnEmptyPlanOrOneHarmlessUpdate(t *testing.T) {
	w, api := start(t, sdk)
	twice := func(flags string) string { return flags + "\nlisted {\n" + flags + "\n}" }
	const bools = "omitted = false\nfalsy = true\nknown = false\nlearned = true\n"
	const echoed = "falsy = false\nknown = true\nlearned = false\n"
	hcl := panelHCL("put", "on", twice(bools+`word = "on"`)) +
		panelHCL("put", "off", twice(bools+`word = "off"`)) +
		panelHCL("put", "blank", twice(bools)) +
		panelHCL("merge", "set", twice(bools)) +
		panelHCL("merge", "omitted", echoed) +
		panelHCL("put", "unset", "") +
		panelHCL("merge", "unset", "")
	w.Converge(hcl)
	old := w.State()
	assert.Equal(t, "on", old["fake_put.on"].Attributes["word"])
	assert.Equal(t, "", old["fake_put.blank"].Attributes["word"])
	assert.Equal(t, false, old["fake_merge.omitted"].Attributes["omitted"], "SDKv2 stores unset as false")
	api.TakeWrites()

	w.Use(framework)
	w.Write(strings.NewReplacer(`word = "on"`, "word = true", `word = "off"`, "word = false").Replace(hcl))
	assert.Contains(t, w.Plan(tfexec.Refresh(false)).Actions, "fake_merge.omitted", "only a refresh clears that false")
	plan := w.Plan()
	assert.Equal(t, map[string]string{"fake_put.unset": "update", "fake_merge.unset": "update"}, plan.Actions)
	plan.Apply()
	w.RequireEmptyPlan()

	assert.Equal(t, map[string]string{
		"put/unset":   "PUT " + wantPut[absent],
		"merge/unset": `PATCH {"falsy":null,"known":null,"learned":null}`,
	}, api.bodies())
	api.Do(func() {
		assert.Empty(t, api.panels["put/unset"])
		assert.Empty(t, api.panels["merge/unset"])
	})
	assert.Equal(t, true, w.State()["fake_put.on"].Attributes["word"])
}

func TestControlGetOkExistsLosesUnset(t *testing.T) {
	w, api := start(t, sdk)
	w.Converge(panelHCL("merge", "to_false", "") + panelHCL("merge", "from_false", "omitted = false") +
		panelHCL("merge", "from_true", "omitted = true") + panelHCL("merge", "bystander", "note = 1") +
		panelHCL("merge", "computed", "learned = true"))
	created := api.bodies()
	assert.Equal(t, "PUT {}", created["merge/to_false"])
	assert.Equal(t, `PUT {"omitted":false}`, created["merge/from_false"])

	w.Converge(panelHCL("merge", "to_false", "omitted = false") + panelHCL("merge", "from_false", "") +
		panelHCL("merge", "from_true", "") + panelHCL("merge", "bystander", "note = 2") +
		panelHCL("merge", "computed", ""))
	updated := api.bodies()
	assert.NotContains(t, updated, "merge/to_false", "unset to false plans nothing")
	assert.NotContains(t, updated, "merge/from_false", "false to unset plans nothing")
	assert.NotContains(t, updated, "merge/computed", "nor does removing a Computed flag")
	assert.Contains(t, updated["merge/from_true"], `"omitted":false`, "true to unset sends false")
	assert.Contains(t, updated["merge/bystander"], `"omitted":false`,
		"another attribute's update sends a false that nobody wrote")
}
