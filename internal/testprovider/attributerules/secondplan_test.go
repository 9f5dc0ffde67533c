package attributerules

import (
	"fmt"
	"strings"
	"testing"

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

var plannedTwice = serve("planned twice", func(k kit) provider.Fake {
	anyKeys := []semequal.Rule{semequal.KeysBy(equiv.Fold())}
	element := attributes{"name": k.text(fold), "val": k.text()}
	labels := k.mapOf(types.StringType, anyKeys...)
	labels.PlanModifiers = []planmodifier.Map{mapplanmodifier.RequiresReplace()}
	disk := attributes{"name": k.text(fold), "labels": labels, "size": k.text()}
	return managing(document("twice", attributes{
		"note":    k.text(),
		"name":    k.text(fold),
		"list":    k.listOf(types.StringType, semequal.Unordered()),
		"names":   k.listOf(types.StringType, fold),
		"letters": k.listOf(types.StringType, semequal.EqualWhen(sameLetters)),
		"tags":    k.setOf(types.StringType, fold),
		"map":     k.mapOf(types.StringType, fold),
		"keys":    k.mapOf(types.StringType, anyKeys...),
		"any":     k.dynamic(fold),
		"objects": k.objectList(element, byName),
		"set":     k.objectSet(element),
		"disks":   k.objectList(disk, semequal.Unordered()),
	}, blocks{"part": k.blockList(element, nil, byName)}))
})

// respellings are edits that mean nothing. Each "<ref>" comes from another resource.
var respellings = map[string]change{
	"list":           {`list = ["a", "<ref>"]`, `list = ["<ref>", "a"]`},
	"folded_list":    {`names = ["a", "<ref>"]`, `names = ["A", "<ref>"]`},
	"own_func":       {`letters = ["a", "<ref>"]`, `letters = ["A", "<ref>"]`},
	"folded_set":     {`tags = ["a", "<ref>"]`, `tags = ["A", "<ref>"]`},
	"folded_map":     {`map = { k = "a", l = "<ref>" }`, `map = { k = "A", l = "<ref>" }`},
	"map_keys":       {`keys = { k = "a", l = "<ref>" }`, `keys = { K = "a", l = "<ref>" }`},
	"dynamic_tuple":  {`any = ["a", "<ref>"]`, `any = ["A", "<ref>"]`},
	"dynamic_object": {`any = { k = "a", l = "<ref>" }`, `any = { k = "A", l = "<ref>" }`},
	"object_set":     {`set = [{ name = "a", val = "<ref>" }]`, `set = [{ name = "A", val = "<ref>" }]`},
	"object_list": {
		`objects = [{ name = "a", val = "x" }, { name = "b", val = "<ref>" }]`,
		`objects = [{ name = "b", val = "<ref>" }, { name = "a", val = "x" }]`,
	},
	"blocks": {
		`part { name = "a" }` + "\n" + `part { name = "<ref>" }`,
		`part { name = "<ref>" }` + "\n" + `part { name = "a" }`,
	},
}

// fromTick adds another resource in its nth edition to hcl. Each "<ref>" is unknown in a
// plan that edits that resource, and turns out as text.
func fromTick(hcl string, n int, text string) string {
	return strings.ReplaceAll(hcl, `"<ref>"`, later(text)) + tick(n)
}

// fromTerraformData is [fromTick] with another provider's resource. Not even the type of its output is known.
func fromTerraformData(hcl string, n int, text string) string {
	return strings.ReplaceAll(hcl, `"<ref>"`, "terraform_data.t.output.text") +
		fmt.Sprintf("resource \"terraform_data\" \"t\" {\ninput = { n = %d, text = %q }\n}\n", n, text)
}

func assertEachApplied(t *testing.T, step string, applied harness.Outcome) {
	t.Helper()
	t.Run(step, func(t *testing.T) {
		forEachCase(t, respellings, func(t *testing.T, name string, _ change) {
			assert.Empty(t, concerning(applied.Errors, "fake_twice."+name))
		})
		assert.Zero(t, len(applied.Errors), "the number of errors")
	})
}

func TestPartlyUnknownCollectionAppliesAfterARespelling(t *testing.T) {
	before, after := blocksOf("twice", respellings, beforeChange), blocksOf("twice", respellings, afterChange)
	// Each story has a workspace, since one apply stores the new spelling.
	story := func(t *testing.T, from func(string, int, string) string, apply func(*harness.Workspace) harness.Outcome) {
		w := harness.New(t, plannedTwice.ruled, newAPI())
		setUp(t, w, from(before, 1, "b"))
		w.API.TakeRequests()
		w.Write(from(after, 2, "b"))
		assertEachApplied(t, "first_edit", apply(w))
		w.Write(from(after, 3, "b"))
		assertEachApplied(t, "second_edit", w.TryApply())
		assert.NotContains(t, fmt.Sprint(w.API.TakeWrites()), "/twice/")
		w.RequireEmptyPlan()
	}
	saved := func(w *harness.Workspace) harness.Outcome { return w.Plan().TryApplyElsewhere() }
	t.Run("respelling_alone", func(t *testing.T) {
		harness.Table(t)
		w := harness.New(t, plannedTwice.ruled, newAPI())
		setUp(t, w, fromTick(before, 1, "b"))
		r := playOut(t, w, fromTick(after, 1, "b"))
		for name := range respellings {
			r.converged(t, "fake_twice."+name, quiet)
		}
	})
	t.Run("saved_plan", func(t *testing.T) {
		harness.Table(t)
		story(t, fromTick, saved)
	})
	t.Run("no_refresh", func(t *testing.T) {
		harness.Table(t)
		story(t, fromTick, func(w *harness.Workspace) harness.Outcome { return w.Plan(noRefresh).TryApply() })
	})
	t.Run("terraform_data_saved_plan", func(t *testing.T) {
		harness.Needs(t, harness.TerraformData)
		story(t, fromTerraformData, saved)
	})
	t.Run("terraform_data_direct", func(t *testing.T) {
		harness.Needs(t, harness.TerraformData)
		story(t, fromTerraformData, func(w *harness.Workspace) harness.Outcome { return w.TryApply() })
	})
	t.Run("stock", func(t *testing.T) {
		harness.Table(t)
		w := harness.New(t, plannedTwice.control, newAPI())
		setUp(t, w, fromTick(before, 1, "b"))
		w.Converge(fromTick(after, 2, "b"))
	})
}

func TestPartlyUnknownCollectionThatReallyChangesIsWritten(t *testing.T) {
	harness.Table(t)
	w := harness.New(t, plannedTwice.ruled, newAPI())
	setUp(t, w, fromTick(blocksOf("twice", respellings, beforeChange), 1, "b"))
	r := playOut(t, w, fromTick(blocksOf("twice", respellings, afterChange), 2, "changed"))
	forEachCase(t, respellings, func(t *testing.T, name string, _ change) {
		r.converged(t, "fake_twice."+name, update)
		assert.Contains(t, fmt.Sprint(w.API.Document("twice", name)), "changed")
	})
}

func TestPartlyUnknownCollectionAppliesAfterAnImport(t *testing.T) {
	harness.Table(t)
	harness.Needs(t, harness.ImportBlocks)
	hcl, imports := blocksOf("twice", respellings, afterChange), importBlock("tick", "t")
	for name := range respellings {
		imports += importBlock("twice", name)
	}
	forEachCase(t, map[string]bool{"same_plan": false, "later_plan": true}, func(t *testing.T, _ string, apart bool) {
		api := newAPI()
		creator := harness.New(t, plannedTwice.control, api)
		setUp(t, creator, fromTick(blocksOf("twice", respellings, beforeChange), 1, "b"))

		w := harness.New(t, plannedTwice.ruled, api)
		if apart {
			setUp(t, w, fromTick(hcl, 1, "b")+imports)
		}
		w.Write(fromTick(hcl, 2, "b") + imports)
		assertEachApplied(t, "apply", w.Plan().TryApply())
		w.RequireEmptyPlan()
	})
}

func TestPartlyUnknownCollectionAppliesWhenItsSourceChangesOnEveryRun(t *testing.T) {
	w := harness.New(t, plannedTwice.ruled, newAPI())
	setUp(t, w, fromTick(blocksOf("twice", respellings, beforeChange), 1, "b"))
	hcl := fromTick(blocksOf("twice", respellings, afterChange), 1, "b")
	w.Write(strings.Replace(hcl, tick(1), block("tick", "t", "n = uuid()"), 1))
	assertEachApplied(t, "direct", w.TryApply())
	assertEachApplied(t, "saved_plan", w.Plan().TryApply())
}

// Only in the second plan does the second disk match its stored self.
func TestUpdateDoesNotBecomeAReplacementDuringTheApply(t *testing.T) {
	harness.Table(t)
	const first = `disks = [{ name = "a", labels = { k = "1" }, size = "%s" }, `
	before := fmt.Sprintf(first, "1") + `{ name = "b", labels = { l = "2" }, size = "1" }]`
	second := func(labels string) string {
		return fmt.Sprintf(first, "2") + `{ name = "<ref>", labels = ` + labels + `, size = "1" }]`
	}
	w := harness.New(t, plannedTwice.ruled, newAPI())
	setUp(t, w, tick(1)+block("twice", "respelled", before)+block("twice", "edited", before))
	r := playOut(t, w, fromTick(
		block("twice", "respelled", second(`{ L = "2" }`))+block("twice", "edited", second(`{ L = "3" }`)), 2, "B"))
	r.converged(t, "fake_twice.respelled", update)
	assert.Equal(t, "2", w.API.Document("twice", "respelled")["disks"].([]any)[0].(fakeapi.Document)["size"])
	r.converged(t, "fake_twice.edited", replace)
}

// Terraform counts a change of sensitivity as an update whatever the provider plans.
func TestReorderBesideAChangeOfSensitivityApplies(t *testing.T) {
	changes := map[string]change{
		"note":    {"list = [\"a\", \"b\"]\nnote = \"n\"", "list = [\"b\", \"a\"]\nnote = sensitive(\"n\")"},
		"element": {`list = ["a", sensitive("b")]`, `list = [sensitive("b"), "a"]`},
	}
	plannedTwice.withAndWithout(t, func(t *testing.T, served harness.Provider) {
		w := harness.New(t, served, newAPI())
		setUp(t, w, blocksOf("twice", changes, beforeChange))
		r := playOut(t, w, blocksOf("twice", changes, afterChange))
		for name := range changes {
			r.converged(t, "fake_twice."+name, update)
		}
	})
	t.Run("direct", func(t *testing.T) {
		w := harness.New(t, plannedTwice.ruled, newAPI())
		setUp(t, w, blocksOf("twice", changes, beforeChange))
		w.Write(blocksOf("twice", changes, afterChange))
		assert.Empty(t, w.TryApply().Errors)
		w.RequireEmptyPlan()
	})
	t.Run("imported", func(t *testing.T) {
		harness.Needs(t, harness.ImportBlocks)
		w := harness.New(t, plannedTwice.ruled, newAPI())
		w.API.Drift("twice", "note", merging(`{"list":["a","b"],"note":"n"}`))
		w.API.Drift("twice", "element", merging(`{"list":["a","b"]}`))
		imports := importBlock("twice", "note") + importBlock("twice", "element")
		r := playOut(t, w, blocksOf("twice", changes, afterChange)+imports)
		for name := range changes {
			r.converged(t, "fake_twice."+name, quiet)
		}
	})
}
