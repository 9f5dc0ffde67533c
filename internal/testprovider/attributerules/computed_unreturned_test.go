package attributerules

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var (
	notReturned = semequal.NotReturned()
	createOnly  = semequal.CreateOnly()
)

var unreturned = serve("unreturned", func(k kit) provider.Fake {
	user := func() attributes {
		return attributes{"name": k.text(), "role": k.text(), "secret": k.text(notReturned)}
	}
	disk := func() attributes { return attributes{"name": k.text(), "seed": k.text(createOnly)} }
	return managing(
		document("secret", attributes{
			"note": k.text(), "secret": k.text(notReturned), "key": k.fixed(notReturned),
			"token": k.output(notReturned), "uid": k.fixedOutput(stable),
		}, nil),
		document("users", attributes{
			"keyed": k.objectList(user(), byName), "set": k.objectSet(user()), "list": k.objectList(user()),
		}, nil),
		document("seeded", attributes{
			"note": k.text(), "zone": k.fixed(), "seed": k.fixed(createOnly),
			"tags":  k.listOf(types.StringType, createOnly),
			"boot":  k.object(attributes{"image": k.text(), "uid": k.output()}, createOnly),
			"keyed": k.objectSet(disk(), byName), "list": k.objectList(disk()),
		}, blocks{"init": k.blockList(attributes{"script": k.text()}, nil, createOnly)}),
	)
})

// unreturnedAPI drops secrets. sent gets the last document as it was written.
func unreturnedAPI(sent map[string]string) *fakeapi.Server {
	api := newAPI()
	keep := func(kind string, quirk func(fakeapi.Document)) {
		api.Respell(kind, func(d fakeapi.Document) {
			encoded, _ := json.Marshal(d)
			sent[d["id"].(string)] = string(encoded)
			quirk(d)
		})
	}
	keep("secret", func(d fakeapi.Document) {
		delete(d, "key")
		if d["secret"], d["uid"] = "", "1"; d["note"] == "first" {
			d["token"] = "issued"
		}
	})
	keep("users", func(d fakeapi.Document) {
		for _, name := range []string{"keyed", "set", "list"} {
			for _, user := range d[name].([]any) {
				delete(user.(fakeapi.Document), "secret")
			}
		}
		slices.Reverse(d["keyed"].([]any))
	})
	keep("seeded", func(d fakeapi.Document) { d["seed"] = "grown" })
	return api
}

func TestNotReturnedKeepsEachValueWithItsElement(t *testing.T) {
	users := func(list string) string { return block("users", "u", "keyed = "+list, "set = "+list, "list = "+list) }
	const a, b = `{ name = "a", secret = "1" }`, `{ name = "b", secret = "2" }`
	first := users("["+a+","+b+"]") + block("secret", "s", `note = "first"`, `secret = "1"`)
	sent := map[string]string{}
	control := harness.New(t, unreturned.control, unreturnedAPI(map[string]string{}))
	control.Write(first)
	errors := control.TryApply().Errors
	assert.Contains(t, errors.About("fake_secret.s").String(), "inconsistent result")
	assert.Contains(t, errors.About("fake_users.u").String(), "inconsistent result")

	w := harness.New(t, unreturned.ruled, unreturnedAPI(sent))
	w.Converge(first)
	w.Converge(users("["+a+`,{ name = "b", secret = "3" }]`) + block("secret", "s", `secret = "2"`))
	assert.Equal(t, 3, strings.Count(sent["u"], `{"name":"b","secret":"3"}`), "an edit is sent")
	assert.Equal(t, "issued", w.State()["fake_secret.s"].Attributes["token"], "a computed value outlasts an update")

	w.API.Drift("users", "u", merging(`{"keyed":[{"name":"b"}],"set":[{"name":"b"}],"list":[{"name":"b"}]}`))
	rest := users(`[{ name = "b", secret = "3" }]`)
	w.Write(rest + block("secret", "s", `secret = "2"`))
	w.RequireEmptyPlan()

	w.API.Drift("secret", "s", merging(`{"secret":"other"}`))
	assert.Equal(t, actions{"fake_secret.s": update}, w.Plan().Actions, "any other answer is compared")
	w.Converge(rest + block("secret", "s"))
	assert.NotContains(t, sent["s"], "secret", "a removal is sent")
}

func TestGivingAValueAfterAnImportReplacesOnlyAfterAWrite(t *testing.T) {
	harness.Table(t)
	sent := map[string]string{}
	w := harness.New(t, unreturned.ruled, unreturnedAPI(sent))
	imported := []string{"now", "later", "unknown", "changeable"}
	config := func(n int, arguments map[string]string) string {
		blocks := []string{tick(n)}
		for _, name := range append(imported, "created") {
			blocks = append(blocks, block("secret", name, arguments[name]))
		}
		return strings.Join(blocks, "")
	}
	w.Write(config(0, nil))
	for _, name := range imported {
		w.API.Drift("secret", name, merging(`{"uid":"1"}`))
		w.Import("fake_secret."+name, name)
	}
	given := map[string]string{
		"now": `key = "k"`, "later": `note = "x"`, "unknown": "key = " + later("k"), "changeable": `secret = "s"`,
	}
	w.Write(config(0, given))
	assert.Equal(t, replace, unreturned.controlPlan(w).Actions["fake_secret.now"], "the control")
	r := playOut(t, w, config(0, given))
	for _, name := range imported {
		r.converged(t, "fake_secret."+name, update)
		assert.Equal(t, name != "later", strings.Contains(r.warnings("fake_secret."+name), "-replace"), name)
	}
	assert.Contains(t, sent["changeable"], `"secret":"s"`)

	given["now"], given["later"], given["created"] = `key = "other"`, `key = "k"`, `key = "k"`
	r = playOut(t, w, config(0, given))
	r.converged(t, "fake_secret.later", replace)
	r.converged(t, "fake_secret.now", replace)
	r.converged(t, "fake_secret.created", replace)
}

func TestCreateOnly(t *testing.T) {
	harness.Table(t)
	sent := map[string]string{}
	w := harness.New(t, unreturned.ruled, unreturnedAPI(sent))
	seeded := func(seed, disks string, more ...string) string {
		return block("seeded", "r", append(more, "seed = "+seed, "tags = ["+seed+"]", "boot = { image = "+seed+" }",
			"keyed = "+disks, "list = "+disks, "init { script = "+seed+" }")...)
	}
	const a = `{ name = "a", seed = "1" }`
	w.Converge(tick(0) + seeded(`"1"`, "["+a+"]"))
	assert.Equal(t, "1", w.State()["fake_seeded.r"].Attributes["seed"], "the API's value is not read")

	const edited = `{ name = "a", seed = "2" }`
	w.Write(tick(0) + seeded(`"2"`, "["+edited+"]"))
	assert.Equal(t, replace, unreturned.controlPlan(w).Actions["fake_seeded.r"], "the control")
	playOut(t, w, tick(0)+seeded(`"2"`, "["+edited+"]")).converged(t, "fake_seeded.r", quiet)
	playOut(t, w, tick(1)+seeded(later("3"), "["+edited+"]")).converged(t, "fake_seeded.r", unsent)

	r := playOut(t, w, tick(1)+seeded(later("3"), `[{ name = "new", seed = "9" }, `+a+"]", `note = "x"`))
	r.converged(t, "fake_seeded.r", update)
	assert.JSONEq(t, `{"id":"r","note":"x","seed":"3","tags":["3"],"boot":{"image":"3"},"init":[{"script":"3"}],
		"keyed":[{"name":"a","seed":"1"},{"name":"new","seed":"9"}],
		"list":[{"name":"new","seed":"9"},{"name":"a","seed":"1"}]}`, sent["r"])

	playOut(t, w, tick(1)+seeded(`"4"`, "["+edited+"]", `zone = "z"`)).converged(t, "fake_seeded.r", replace)
	assert.Contains(t, sent["r"], `"seed":"4"`, "a replacement is made from the configured value")

	const turnsNull = `seed = fake_tick.t.blank == "" ? null : "5"`
	playOut(t, w, tick(2)+block("seeded", "r", `zone = "z"`, turnsNull)).converged(t, "fake_seeded.r", update)
	playOut(t, w, tick(2)+block("seeded", "r", `zone = "z"`, `seed = "6"`)).converged(t, "fake_seeded.r", quiet)
}
