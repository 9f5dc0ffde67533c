package migration

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

func TestMain(m *testing.M) {
	harness.Main(m, onSDK, withRules, withUpgrader, withoutRules, beforeTier, withTier)
}

// A kind of func is tried on a resource of its own, whose name is the attribute's.
type kind struct {
	// wrote is the configured value, and answer is the API's for it, in JSON.
	wrote, answer string
	// edit is a real change, and beside is the rest of the configuration.
	edit, beside string
}

// matched has the kinds that need no write after the move.
var matched = map[string]kind{
	"owner":    {wrote: `"Jo@Example.com"`, answer: `"jo@example.com"`, edit: `"Al@Example.com"`},
	"host":     {wrote: `"DB.example.com"`, answer: `"db.example.com"`, edit: `"DB2.example.com"`},
	"script":   {wrote: `"echo hi\n"`, answer: `"echo hi"`, edit: `"echo  hi\n"`},
	"folder":   {wrote: `"12"`, answer: `"folders/12"`, edit: `"1"`},
	"protocol": {wrote: `"6"`, answer: `"tcp"`, edit: `"17"`},
	"timeout":  {wrote: `"90m"`, answer: `"1h30m0s"`, edit: `"90s"`},
	"settings": {wrote: `"{ \"b\": 1, \"a\": 2 }"`, answer: `"{\"a\":2,\"b\":1}"`, edit: `"{ \"b\": 2, \"a\": 1 }"`},
	"table":    {wrote: `"orders"`, answer: `"\"ORDERS\""`, edit: `"\"orders\""`},
	"query":    {wrote: `"SELECT a\n  FROM t;\n"`, answer: `"SELECT a FROM t"`, edit: `"SELECT b\n  FROM t;\n"`},
	"dsn":      {wrote: `"port=1;host=db"`, answer: `"host=db;port=1"`, edit: `"port=2;host=db"`},
	"ratio":    {wrote: `0.1`, answer: `0.10000000149`, edit: `0.1001`},
	"zones":    {wrote: `["b", "a"]`, answer: `["a","b"]`, edit: `["b", "c"]`},
	"window":   {wrote: `null`, answer: `"sun:03:00"`, edit: `"mon:03:00"`},
	"seed":     {wrote: `"latest"`, answer: `"image-7"`},
	"capacity": {wrote: `5`, answer: `0`, beside: `billing = "on-demand"`},
	"body":     {wrote: `"{ }"`, answer: `"{}"`, edit: `"[ ]"`, beside: `format = "json"`},
	"network": {
		wrote: `"a"`, answer: `"https://api.example.com/v1/projects/p/networks/a"`, edit: `"projects/q/networks/a"`,
	},
}

// quiet names those of them for which no plan keeps the stored spelling.
var quiet = map[string]kind{"body": {}, "capacity": {}, "network": {}, "seed": {}, "zones": {}}

// updatedOnce has the kinds for which state holds something that no plan may keep.
var updatedOnce = map[string]kind{
	"seed":    {wrote: `null`, answer: `null`},
	"tier":    {wrote: `null`, answer: `"standard"`},
	"engine":  {wrote: `"1.27"`, answer: `"1.27.3"`},
	"token":   {wrote: `"hunter2"`, answer: `"****"`},
	"labels":  {wrote: `{ team = "a" }`, answer: `{"team":"a","sys-id":"7"}`},
	"logging": {answer: `[{"bucket":""}]`},
}

func configuration(kinds map[string]kind, value func(kind) string) string {
	var hcl strings.Builder
	for name, k := range kinds {
		argument := ""
		if value(k) != "" {
			argument = name + " = " + value(k)
		}
		if name != "seed" { // Left out, it costs an update of its own.
			argument += "\nseed = \"latest\""
		}
		fmt.Fprintf(&hcl, "resource \"fake_service\" %q {\nname = %[1]q\n%s\n%s\n}\n", name, argument, k.beside)
	}
	return hcl.String()
}

// moved returns a workspace whose state SDKv2 has written and refreshed, and for which it plans nothing.
func moved(t *testing.T, kinds map[string]kind) *harness.Workspace {
	api := fakeapi.New()
	api.Respell("service", func(d fakeapi.Document) {
		name := d["id"].(string)
		d["project"], d[name] = "p", json.RawMessage(kinds[name].answer)
	})
	w := harness.New(t, onSDK, api)
	w.Write(configuration(kinds, func(k kind) string { return k.wrote }))
	require.Empty(t, w.TryApply().Errors)
	w.RequireEmptyPlan().Apply()
	for name, k := range kinds {
		stored, err := json.Marshal(w.State()["fake_service."+name].Attributes[name])
		require.NoError(t, err)
		want := strings.Replace(k.answer, "null", `""`, 1)
		require.JSONEq(t, want, string(stored), "SDKv2 stores the API's spelling of %s, or the zero value", name)
	}
	api.TakeRequests()
	return w
}

// actionsFor returns an update for each kind, or the action that is given for it.
func actionsFor(kinds map[string]kind, replaced ...string) map[string]string {
	actions := map[string]string{}
	for name := range kinds {
		actions["fake_service."+name] = "update"
	}
	for _, name := range replaced {
		actions["fake_service."+name] = "replace"
	}
	return actions
}

func TestStateFromSDKv2OpensWithoutAWrite(t *testing.T) {
	w := moved(t, matched)
	w.Use(withoutRules)
	assert.Equal(t, actionsFor(matched, "owner", "network", "seed"), w.Plan().Actions, "the control")

	w.Use(withRules)
	plan := w.Plan()
	assert.Equal(t, actionsFor(quiet), plan.Actions)
	for address := range plan.Actions {
		assert.NotContains(t, fmt.Sprint(plan.Change(address).AfterUnknown), "true", "computed values stay known")
	}
	assert.Empty(t, plan.Warnings)
	plan.ApplyElsewhere()
	assert.Empty(t, w.API.TakeWrites())
	w.RequireEmptyPlan()

	edited := maps.Clone(matched)
	maps.DeleteFunc(edited, func(_ string, k kind) bool { return k.edit == "" })
	w.Write(configuration(matched, func(k kind) string { return cmp.Or(k.edit, k.wrote) }))
	assert.Equal(t, actionsFor(edited, "owner", "network"), w.Plan().Actions, "real edits")
}

func TestStateFromSDKv2ThatHoldsTheAPIsAdditionsTakesOneUpdate(t *testing.T) {
	w := moved(t, updatedOnce)
	w.Use(withoutRules)
	stock := actionsFor(updatedOnce, "tier", "engine")
	delete(stock, "fake_service.seed") // Read drops the "", which CreateOnly takes for the user's.
	assert.Equal(t, stock, w.Plan().Actions, "the control")

	w.Use(withUpgrader)
	assert.Equal(t, map[string]string{"fake_service.engine": "update", "fake_service.token": "update"},
		w.Plan().Actions, "only the configuration has what these need")

	w.Use(withRules)
	plan := w.Plan()
	assert.Equal(t, actionsFor(updatedOnce), plan.Actions)
	assert.Len(t, plan.Warnings.About("fake_service.engine: Update Planned Instead of a Replacement"), 1)
	plan.Apply()
	w.RequireEmptyPlan()
}
