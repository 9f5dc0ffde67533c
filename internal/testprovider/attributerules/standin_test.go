package attributerules

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/mapplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var standIns = serve("stand-ins", func(k kit) provider.Fake {
	zones := k.listOf(types.StringType, semequal.Unordered())
	zones.PlanModifiers = []planmodifier.List{listplanmodifier.RequiresReplace()}
	labels := k.mapOf(types.StringType, semequal.KeysBy(equiv.Fold()))
	labels.PlanModifiers = []planmodifier.Map{mapplanmodifier.RequiresReplace()}
	tags := k.mapOf(types.StringType, semequal.ServerAddsKeys("sys*"))
	tags.PlanModifiers = labels.PlanModifiers
	disk := attributes{"name": k.fixed(), "serial": fromAPI}
	return managing(immutable{document("standin", attributes{
		"zones": zones, "labels": labels, "text": k.fixed(empty), "note": k.text(), "etag": fromAPI,
		"disks": k.objectList(disk, byName), "spares": k.objectSet(disk), "tags": tags,
	}, nil)})
})

// assertUpdateRan checks a resource whose note was edited beside a cancelled replacement.
func assertUpdateRan(t *testing.T, w *harness.Workspace, r round, kind, name string) {
	t.Helper()
	address := "fake_" + kind + "." + name
	if strings.HasSuffix(name, "working") {
		r.converged(t, address, update)
		assert.Equal(t, "new", w.API.Document(kind, name)["note"])
		return
	}
	failure := updateRefused
	if strings.HasSuffix(name, "idle") {
		failure = "inconsistent result after apply"
	}
	assert.Equal(t, update, r.planned.Actions[address])
	assert.Contains(t, concerning(r.applied.Errors, address), failure)
	assert.Equal(t, update, r.left[address], "the note is still owed, and nothing is replaced")
}

func TestUpdateThatStandsInForAReplacementNeedsNoUpdateMethod(t *testing.T) {
	harness.Table(t)
	changes := map[string]change{}
	for edit, c := range map[string]change{
		"reordered": {`zones = ["a", "b"]`, `zones = ["b", "a"]`},
		"respelled": {`labels = { k = "1" }`, `labels = { K = "1" }`},
		"emptied":   {"", `text = ""`},
		"unset":     {`text = ""`, ""},
	} {
		for _, method := range untouched {
			changes[edit+"_"+method] = c
			changes["noted_"+edit+"_"+method] = change{c.before, c.after + "\nnote = \"new\""}
		}
	}
	w := harness.New(t, standIns.ruled, newAPI())
	w.API.Respell("standin", merging(`{"etag":"1"}`))
	setUp(t, w, blocksOf("standin", changes, beforeChange))
	w.Write(blocksOf("standin", changes, afterChange))
	control := standIns.controlPlan(w).Actions

	r := playOut(t, w, blocksOf("standin", changes, afterChange))
	state := w.State()
	forEachCase(t, changes, func(t *testing.T, name string, _ change) {
		address := "fake_standin." + name
		assert.Equal(t, replace, control[address], "the control")
		if strings.HasPrefix(name, "noted") {
			assertUpdateRan(t, w, r, "standin", name)
			return
		}
		r.converged(t, address, quiet)
		assert.Equal(t, "1", state[address].Attributes["etag"])
	})
}

// A resource that is never updated has no reason to use UseStateForUnknown.
func TestUpdateThatStandsInForAReplacementReplacesNoDependent(t *testing.T) {
	const a, b = `{ name = "a" }`, `{ name = "b" }`
	all := func(first, second string) string {
		return block("standin", "refusing", "disks = ["+first+", "+second+"]", "spares = ["+a+", "+b+"]") +
			block("standin", "on_etag", "text = fake_standin.refusing.etag") +
			block("standin", "on_disk", `text = one([for d in fake_standin.refusing.disks : d.serial if d.name == "a"])`) +
			block("standin", "on_spares", `text = join(",", fake_standin.refusing.spares[*].serial)`)
	}
	w := harness.New(t, standIns.ruled, newAPI())
	w.API.Respell("standin", func(d fakeapi.Document) {
		d["etag"] = "1"
		for _, disk := range listenersOf(d) {
			disk["serial"] = "of-" + disk["name"].(string)
		}
	})
	setUp(t, w, all(a, b))
	w.Write(all(b, a))
	assert.Equal(t, replace, standIns.controlPlan(w).Actions["fake_standin.on_etag"], "the control")

	assert.Equal(t, actions{"fake_standin.refusing": update}, w.Converge(all(b, a)).Actions)
}

func TestUpdateRunsWhenMoreThanTheAPIsSpellingDiffers(t *testing.T) {
	f := fleet{"network", "cluster", "mode"}
	w := harness.New(t, sdkRelease, immutableAPI())
	setUp(t, w, f.hcl(asConfigured))

	w.Use(presentRelease.ruled)
	r := playOut(t, w, strings.ReplaceAll(f.hcl(withOneEdit), "\n}\n", "\nnote = \"new\"\n}\n"))
	f.each(func(kind, name string) {
		t.Run(kind+"_"+name, func(t *testing.T) {
			if name == "edited" {
				r.converged(t, "fake_"+kind+".edited", replace)
			} else {
				assertUpdateRan(t, w, r, kind, name)
			}
		})
	})
}

func TestImportOfAMapWithOnlyAddedKeysReplacesNothing(t *testing.T) {
	harness.Table(t)
	harness.Needs(t, harness.ImportBlocks)
	w, hcl := harness.New(t, standIns.ruled, newAPI()), ""
	w.API.Respell("standin", func(d fakeapi.Document) { d["tags"].(fakeapi.Document)["sys"] = "1" })
	for name, tags := range map[string]string{"empty_refusing": "{}", "written": `{ sys = "1" }`, "edited": `{ a = "1" }`} {
		w.API.Drift("standin", name, merging(`{"tags":{"sys":"1"}}`))
		hcl += block("standin", name, "tags = "+tags) + importBlock("standin", name)
	}
	r := playOut(t, w, hcl)
	r.converged(t, "fake_standin.empty_refusing", update)
	r.converged(t, "fake_standin.written", "")
	r.converged(t, "fake_standin.edited", replace)
}
