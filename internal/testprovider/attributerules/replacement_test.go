package attributerules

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

// fixedValue has the texts of an attribute that forces a replacement. "" leaves it out.
type fixedValue struct {
	// held is the API's answer to configured.
	configured, held string
	// other and narrower are real edits. A one-way rule accepts narrower as an answer to configured.
	other, narrower string
}

var fixedValues = map[string]fixedValue{
	"network": {"n", "projects/p/networks/n", "m", "projects/other/networks/n"},
	"cluster": {"1.27", "1.27.3", "1.28", "1.27.5"},
	"mode":    {"", "auto", "manual", "off"},
	"added":   {"", "auto", "manual", "off"},
	"renamed": {"", "auto", "manual", "off"},
}

// fleet is four resources of each of some kinds. The user leaves three alone, which
// differ in their Update, and really edits the fourth.
type fleet []string

var untouched = []string{"working", "idle", "refusing"}

func (f fleet) each(visit func(kind, name string)) {
	for _, kind := range f {
		for _, name := range append([]string{"edited"}, untouched...) {
			visit(kind, name)
		}
	}
}

func (f fleet) hcl(text func(v fixedValue, name string) string) (hcl string) {
	f.each(func(kind, name string) {
		argument := ""
		if v := text(fixedValues[kind], name); v != "" {
			argument = fmt.Sprintf("v = %q", v)
		}
		hcl += block(kind, name, argument)
	})
	return hcl
}

func asConfigured(v fixedValue, _ string) string { return v.configured }

// inFull is what a provider without one-way rules makes its users write.
func inFull(v fixedValue, _ string) string {
	if v.configured == "" {
		return ""
	}
	return v.held
}

func withOneEdit(v fixedValue, name string) string {
	if name == "edited" {
		return v.other
	}
	return v.configured
}

// withAllEdited follows withOneEdit. Where an attribute may be left out, it removes one that the user set.
func withAllEdited(v fixedValue, name string) string {
	switch name {
	case "edited":
		return v.configured
	case "idle":
		return v.other
	}
	return v.narrower
}

func (f fleet) existIn(api *fakeapi.Server) {
	f.each(func(kind, name string) {
		api.Drift(kind, name, merging(fmt.Sprintf(`{"v":%q,"etag":"1"}`, fixedValues[kind].held)))
	})
}

// arrival is a way for state to hold the API's own spelling or default.
type arrival struct {
	fleet fleet
	// unsure says that a real edit could have looked the same.
	unsure bool
	// prepare fills the API and the state, and returns any blocks that the next plan needs.
	prepare func(t *testing.T, w *harness.Workspace, f fleet) string
}

func byImportBlocks(t *testing.T, w *harness.Workspace, f fleet) (imports string) {
	harness.Needs(t, harness.ImportBlocks)
	f.existIn(w.API)
	f.each(func(kind, name string) { imports += importBlock(kind, name) })

	w.Write(f.hcl(asConfigured) + imports)
	w.Use(presentRelease.control)
	control := w.Plan().Actions
	f.each(func(kind, name string) { assert.Equal(t, replace, control["fake_"+kind+"."+name], "the control") })
	return imports
}

func byImportCommand(_ *testing.T, w *harness.Workspace, f fleet) string {
	f.existIn(w.API)
	w.Write(f.hcl(asConfigured))
	f.each(func(kind, name string) { w.Import("fake_"+kind+"."+name, name) })
	w.Refresh()
	return ""
}

func fromSDK(release harness.Provider, private string) func(*testing.T, *harness.Workspace, fleet) string {
	return func(t *testing.T, w *harness.Workspace, f fleet) string {
		w.Use(release)
		setUp(t, w, f.hcl(asConfigured))
		stored := w.State()["fake_cluster.working"]
		require.Equal(t, "1.27.3", stored.Attributes["v"])
		require.Regexp(t, private, string(stored.Private))
		return ""
	}
}

func byUpgradeFrom(release harness.Provider) func(*testing.T, *harness.Workspace, fleet) string {
	return func(t *testing.T, w *harness.Workspace, f fleet) string {
		w.Use(release)
		setUp(t, w, f.hcl(inFull))
		return ""
	}
}

func byMovedBlocks(t *testing.T, w *harness.Workspace, f fleet) (moves string) {
	harness.Needs(t, harness.MovedTypes)
	setUp(t, w, strings.ReplaceAll(f.hcl(inFull), `"fake_`, `"fake_former_`))
	f.each(func(kind, name string) {
		moves += fmt.Sprintf("moved {\nfrom = fake_former_%s.%s\nto = fake_%[1]s.%[2]s\n}\n", kind, name)
	})
	return moves
}

func byUntaint(t *testing.T, w *harness.Workspace, f fleet) string {
	f.each(func(kind, name string) { w.API.FailNext(http.MethodGet, fakeapi.DocumentPath(kind, name)) })
	w.Write(f.hcl(asConfigured))
	require.NotEmpty(t, w.TryApply().Errors)
	f.each(func(kind, name string) { w.Untaint("fake_" + kind + "." + name) })
	return ""
}

func TestOnlyARealEditReplaces(t *testing.T) {
	basic, upgraded := fleet{"network", "cluster", "mode"}, fleet{"mode", "added", "renamed"}
	all := fleet{"network", "cluster", "mode", "added", "renamed"}
	arrivals := map[string]arrival{
		"import_block":         {basic, true, byImportBlocks},
		"import_command":       {basic, true, byImportCommand},
		"sdk":                  {basic, true, fromSDK(sdkRelease, "^null$")},
		"sdk_with_timeouts":    {basic, true, fromSDK(sdkReleaseTimeouts, `"create":\d+`)},
		"upgrade_from_stock":   {all, true, byUpgradeFrom(earlierRelease.control)},
		"upgrade_from_library": {upgraded, false, byUpgradeFrom(earlierRelease.ruled)},
		"moved":                {append(fleet{"added"}, basic...), false, byMovedBlocks},
		"untaint":              {fleet{"mode"}, false, byUntaint},
	}
	forEachCase(t, arrivals, func(t *testing.T, how string, a arrival) {
		if how != "moved" && !strings.HasPrefix(how, "sdk") { // The simulator knows neither.
			harness.Table(t)
		}
		w := harness.New(t, presentRelease.ruled, immutableAPI())
		extra := a.prepare(t, w, a.fleet)

		w.Use(presentRelease.ruled)
		first := playOut(t, w, a.fleet.hcl(withOneEdit)+extra)
		w.Write(a.fleet.hcl(withAllEdited))
		afterwards := w.Plan().Actions

		a.fleet.each(func(kind, name string) {
			t.Run(kind+"_"+name, func(t *testing.T) {
				address := "fake_" + kind + "." + name
				assert.Equal(t, replace, afterwards[address], "a real edit afterwards")
				if name == "edited" {
					first.converged(t, address, replace)
					return
				}
				first.converged(t, address, "", update)
				assert.Equal(t, fixedValues[kind].held, w.API.Document(kind, name)["v"])
				if a.unsure {
					assert.Contains(t, first.warnings(address), "-replace")
				}
			})
		})
	})
}

// State cannot show whether "manual" was the user's or the API's.
func TestRemovalBesideAnUpgradeReplacesOrSaysHowTo(t *testing.T) {
	harness.Table(t)
	const address = "fake_mode.r"
	releases := map[string]harness.Provider{"stock": earlierRelease.control, "library": earlierRelease.ruled}
	forEachCase(t, releases, func(t *testing.T, _ string, release harness.Provider) {
		w := harness.New(t, release, immutableAPI())
		setUp(t, w, block("mode", "r", `v = "manual"`))

		w.Use(presentRelease.ruled)
		w.Write(block("mode", "r"))
		if plan := w.Plan(); plan.Actions[address] != replace {
			assert.Contains(t, concerning(plan.Warnings, address), "-replace")
		}
		playOut(t, w, block("mode", "r"), tfexec.Replace(address)).converged(t, address, replace)
		assert.Equal(t, "auto", w.API.Document("mode", "r")["v"])
	})
}

func TestAfterOurOwnWriteEveryEditAndDriftReplaces(t *testing.T) {
	harness.Table(t)
	all := func(network, cluster, mode string) string {
		return block("network", "r", network) + block("cluster", "r", cluster) + block("mode", "r", mode) +
			block("mode", "drifted") + block("cluster", "drifted", `v = "1.27"`)
	}
	w := harness.New(t, presentRelease.ruled, immutableAPI())
	assert.Empty(t, w.Converge(all(`v = "projects/other/networks/n"`, `v = "1.27.5"`, `v = "manual"`)).Warnings)

	w.API.Drift("mode", "drifted", merging(`{"v":"manual"}`))
	w.API.Drift("cluster", "drifted", merging(`{"v":"1.28.3"}`))
	r := playOut(t, w, all(`v = "n"`, `v = "1.27"`, ""))
	for _, name := range []string{"network.r", "cluster.r", "mode.r", "mode.drifted", "cluster.drifted"} {
		r.converged(t, "fake_"+name, replace)
	}
}

// A drift puts the API's own spelling into state, although the user's was there before.
func TestDriftThatIsAdoptedOrUndoneReplacesNothing(t *testing.T) {
	harness.Table(t)
	all := func(adopted string) string {
		return block("cluster", "adopted_refusing", adopted) + block("cluster", "undone_refusing", `v = "1.27"`) +
			block("cluster", "stays", `v = "1.27"`)
	}
	w := harness.New(t, presentRelease.ruled, immutableAPI())
	setUp(t, w, all(`v = "1.27"`)+block("cluster", "elsewhere", `v = "1.27.5"`))
	for _, name := range []string{"adopted_refusing", "undone_refusing", "stays"} {
		w.API.Drift("cluster", name, merging(`{"v":"1.28.3"}`))
	}
	w.API.Drift("cluster", "elsewhere", merging(`{"etag":"2"}`))
	w.Refresh()
	w.API.Drift("cluster", "undone_refusing", merging(`{"v":"1.27.3"}`))

	r := playOut(t, w, all(`v = "1.28"`)+block("cluster", "elsewhere", `v = "1.27"`))
	for _, address := range []string{"fake_cluster.adopted_refusing", "fake_cluster.undone_refusing"} {
		r.converged(t, address, update)
		assert.Contains(t, r.warnings(address), "-replace")
	}
	r.converged(t, "fake_cluster.stays", replace)
	r.converged(t, "fake_cluster.elsewhere", replace)
}

func TestSpellingOutALearnedDefaultReplacesNothing(t *testing.T) {
	harness.Table(t)
	changes := map[string]change{"default_refusing": {"", `v = "auto"`}, "other": {"", `v = "manual"`}}
	w := harness.New(t, presentRelease.ruled, immutableAPI())
	setUp(t, w, blocksOf("mode", changes, beforeChange))
	w.Write(blocksOf("mode", changes, afterChange))
	assert.Equal(t, replace, presentRelease.controlPlan(w).Actions["fake_mode.default_refusing"], "the control")

	r := playOut(t, w, blocksOf("mode", changes, afterChange))
	r.converged(t, "fake_mode.default_refusing", update)
	r.converged(t, "fake_mode.other", replace)
	assert.Empty(t, r.warnings("fake_mode.default_refusing"))
}
