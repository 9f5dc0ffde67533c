package attributerules

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var (
	stable  = computed.Stable()
	sibling = path.MatchRelative().AtParent()
)

func (k kit) fixedOutput(declarations ...validator.Describer) schema.StringAttribute {
	attribute := k.output(declarations...)
	attribute.PlanModifiers = replaces
	return attribute
}

var stables = serve("stables", func(k kit) provider.Fake {
	element := func() attributes {
		return attributes{
			"name": k.text(fold), "val": k.text(), "uid": k.fixedOutput(stable), "never": k.output(stable),
			"sum":  k.output(computed.ChangesWith(sibling.AtName("val"))),
			"full": k.output(computed.ChangesWith(path.MatchRoot("release"))),
		}
	}
	top := func(own attributes) attributes {
		own["note"], own["release"] = k.text(), k.text(fold)
		return own
	}
	settings := schema.SingleNestedAttribute{
		Optional: true, Computed: true, Validators: with[validator.Object](k, computed.KeepWhenUnset()),
		Attributes: attributes{
			"tier": k.text(), "unused": k.output(),
			"mode": schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("auto")},
		},
	}
	return managing(
		document("keyed", top(attributes{"v": k.objectList(element(), byName)}), nil),
		document("list", top(attributes{"v": k.objectList(element())}), nil),
		document("set", top(attributes{"v": k.objectSet(element(), byName)}), nil),
		document("map", top(attributes{"v": k.objectMap(element())}), nil),
		document("blocks", top(attributes{}), blocks{"v": k.blockSet(element(), nil)}),
		document("chain", top(attributes{
			"ports": k.listOf(types.StringType, semequal.Unordered()), "zone": k.fixed(), "uid": k.fixedOutput(stable),
			"a": k.output(computed.ChangesWith(path.MatchRoot("b"))),
			"b": k.output(computed.ChangesWith(path.MatchRoot("release"), path.MatchRoot("ports"))),
			"status": schema.SingleNestedAttribute{
				Computed: true, Attributes: attributes{"since": k.output(stable), "etag": k.output()},
			},
		}), nil),
		document("blank", attributes{"note": k.text(empty), "etag": fromAPI}, nil),
		document("kept", top(attributes{"settings": settings, "etag": k.output()}), nil),
	)
})

var collections = []string{"keyed", "list", "set", "map", "blocks"}

// stablesAPI derives each computed value from what the schema says it depends on.
func stablesAPI() *fakeapi.Server {
	api := newAPI()
	lower := func(v any) string { return strings.ToLower(fmt.Sprint(v)) }
	for _, kind := range collections {
		api.Respell(kind, func(d fakeapi.Document) {
			eachElement(d["v"], func(e fakeapi.Document) {
				e["uid"], e["sum"] = "uid-"+lower(e["name"]), "sum-"+lower(e["val"])
				e["full"] = "in-" + lower(d["release"])
			})
		})
	}
	writes := 0
	api.Respell("chain", func(d fakeapi.Document) {
		writes++
		d["uid"], d["b"], d["a"] = "in-"+lower(d["zone"]), "b-"+lower(d["release"]), "a-"+lower(d["release"])
		d["status"] = fakeapi.Document{"since": "monday", "etag": fmt.Sprint(writes)}
	})
	api.Respell("kept", func(d fakeapi.Document) {
		if writes++; d["settings"] == nil {
			d["settings"] = fakeapi.Document{"tier": "basic", "mode": "manual"}
		}
		d["etag"] = fmt.Sprint(writes)
	})
	return api
}

// eachCollection configures every collection with the elements "name=val".
func eachCollection(top string, elements ...string) (hcl string) {
	var objects, entries, nested []string
	for _, element := range elements {
		name, val, _ := strings.Cut(element, "=")
		object := fmt.Sprintf("{\nname = %q\nval = %s\n}", name, val)
		objects, nested = append(objects, object), append(nested, "v "+object)
		entries = append(entries, strings.ToLower(name)+" = "+object)
	}
	for _, kind := range collections[:3] {
		hcl += block(kind, "r", top, "v = ["+strings.Join(objects, ",")+"]")
	}
	return hcl + block("map", "r", top, "v = {"+strings.Join(entries, "\n")+"}") +
		block("blocks", "r", append(nested, top)...)
}

// unknownIn returns "name.attribute" for each unknown in the elements of a planned collection.
func unknownIn(plan *harness.Plan, kind string) (unknown []string) {
	change := plan.Change("fake_" + kind + ".r")
	values, marks := change.After.(map[string]any)["v"], change.AfterUnknown.(map[string]any)["v"]
	collect := func(value, mark any) {
		for attribute, isUnknown := range mark.(map[string]any) {
			if isUnknown == true {
				unknown = append(unknown, fmt.Sprint(value.(map[string]any)["name"], ".", attribute))
			}
		}
	}
	switch marks := marks.(type) {
	case []any:
		for i, mark := range marks {
			collect(values.([]any)[i], mark)
		}
	case map[string]any:
		for key, mark := range marks {
			collect(values.(map[string]any)[key], mark)
		}
	}
	return slices.Sorted(slices.Values(unknown))
}

func TestStableValuesFollowTheirElements(t *testing.T) {
	harness.Table(t)
	w := harness.New(t, stables.ruled, stablesAPI())
	w.Converge(tick(0) + eachCollection(`release = "one"`, `b="1"`, `c="2"`))
	step := func(reason, hcl string, keyed, keyless string) {
		t.Helper()
		w.Write(hcl)
		plan := w.Plan()
		for _, kind := range collections {
			want := keyed
			if kind == "list" || kind == "blocks" {
				want = keyless
			}
			assert.Equal(t, update, plan.Actions["fake_"+kind+".r"], "%s: %s", reason, kind)
			assert.Equal(t, want, strings.Join(unknownIn(plan, kind), " "), "%s: %s", reason, kind)
		}
		plan.Apply()
		w.RequireEmptyPlan()
	}

	edited := tick(0) + eachCollection("release = \"ONE\"\nnote = \"x\"", `b="1"`, `c="2"`)
	w.Write(edited)
	assert.Equal(t, replace, stables.controlPlan(w).Actions["fake_list.r"], "the control: an unknown uid forces it")
	step("another attribute changes", edited, "", "")

	const all = "a.full a.never a.sum a.uid"
	step("an element is put in front", tick(0)+eachCollection(`release = "one"`, `a="0"`, `b="1"`, `c="2"`), all, all)
	step("an element is edited", tick(0)+eachCollection(`release = "one"`, `a="9"`, `b="1"`, `c="2"`), "a.sum", all)
	const full = "a.full b.full c.full"
	step("a source outside changes", tick(0)+eachCollection(`release = "two"`, `a="9"`, `b="1"`, `c="2"`), full, full)
	veiled := eachCollection("release = \"two\"\nnote = \"y\"", `a=`+later("9"), `b="1"`, `c="2"`)
	step("a source is unknown", tick(1)+veiled, "a.sum a.val", all+" a.val")
}

func TestChangesWithFollowsAChain(t *testing.T) {
	harness.Table(t)
	w := harness.New(t, stables.ruled, stablesAPI())
	unknownAfter := func(action string, lines ...string) (unknown []string) {
		t.Helper()
		w.Write(block("chain", "r", lines...))
		plan := w.Plan()
		assert.Equal(t, actions{"fake_chain.r": action}, plan.Actions)
		for name, mark := range plan.Change("fake_chain.r").AfterUnknown.(map[string]any) {
			if parts, isObject := mark.(map[string]any); isObject {
				unknown = append(unknown, name+"."+strings.Join(slices.Sorted(maps.Keys(parts)), "+"))
			} else if mark == true {
				unknown = append(unknown, name)
			}
		}
		plan.Apply()
		w.RequireEmptyPlan()
		return unknown
	}
	everything := []string{"a", "b", "status", "uid"}
	assert.ElementsMatch(t, everything, unknownAfter("create", `release = "one"`, `ports = ["1", "2"]`))
	w.API.TakeRequests()
	assert.Empty(t, unknownAfter(update, `release = "One"`, `ports = ["2", "1"]`))
	assert.Empty(t, w.API.TakeWrites(), "a respelling and a reorder")
	assert.ElementsMatch(t, []string{"status.etag"},
		unknownAfter(update, `release = "ONE"`, `ports = ["1", "2"]`, `note = "x"`), "both beside a real edit")
	assert.ElementsMatch(t, []string{"a", "b", "status.etag"},
		unknownAfter(update, `release = "two"`, `ports = ["2", "1"]`))
	assert.ElementsMatch(t, everything, unknownAfter(replace, `release = "two"`, `ports = ["2", "1"]`, `zone = "z"`))

	w.API.Drift("chain", "r", merging(`{"uid":"moved"}`))
	w.RequireEmptyPlan().Apply()
	assert.Equal(t, "moved", w.State()["fake_chain.r"].Attributes["uid"], "drift is not hidden")
}

func TestKeepWhenUnset(t *testing.T) {
	w := harness.New(t, stables.ruled, stablesAPI())
	w.Converge(block("kept", "r"))
	assert.Equal(t, actions{"fake_kept.r": update}, stables.controlPlan(w).Actions, "the control never converges")

	w.Write(block("kept", "r", `note = "x"`))
	plan := w.Plan()
	assertJSON(t, `{"tier":"basic","mode":"manual"}`,
		plan.Change("fake_kept.r").After.(map[string]any)["settings"])
	plan.Apply()

	w.Converge(block("kept", "r", `note = "x"`, `settings = { tier = "gold" }`))
	assertJSON(t, `{"tier":"gold","mode":"auto"}`, w.API.Document("kept", "r")["settings"])
	playOut(t, w, block("kept", "r", `note = "x"`)).converged(t, "fake_kept.r", written)
	assertJSON(t, `{"tier":"basic","mode":"manual"}`, w.API.Document("kept", "r")["settings"], "a removal is sent")
}

// Terraform's plan does not show the cause of this symptom, so the manual has to.
func TestEmptyAgainstNullShowsOnlyAsUnknowns(t *testing.T) {
	w := harness.New(t, stables.ruled, stablesAPI())
	setUp(t, w, block("blank", "r"))
	w.API.Drift("blank", "r", merging(`{"note":"","etag":"1"}`))
	w.RequireEmptyPlan()

	w.Use(stables.control)
	var plan *harness.Plan
	log := w.ProviderLog(func() { plan = w.Plan() })
	assert.Regexp(t, `etag += "1" -> \(known after apply\)`, plan.Text())
	assert.NotContains(t, plan.Text(), "note")
	assert.Regexp(t, `Detected value change.*tf_attribute_path=note`, log)
}
