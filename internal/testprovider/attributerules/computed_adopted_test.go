package attributerules

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

var adopted = serve("computed adopted", func(k kit) provider.Fake {
	listReplaces := []planmodifier.List{listplanmodifier.RequiresReplace()}
	user := func() attributes { return attributes{"name": k.text(), "secret": k.fixed(notReturned)} }
	keys, team := k.listOf(types.StringType, notReturned), k.objectList(user(), byName)
	keys.PlanModifiers, team.PlanModifiers = listReplaces, listReplaces
	boot := k.blockList(attributes{"script": k.text()}, nil, notReturned).(schema.ListNestedBlock)
	boot.PlanModifiers = listReplaces
	chosen, usual := k.fixed(createOnly), k.fixed(createOnly)
	chosen.Computed, usual.Computed, usual.Default = true, true, stringdefault.StaticString("small")
	rule := schema.NestedAttributeObject{Attributes: attributes{"port": k.fixed(), "uid": k.fixedOutput()}}
	kept := computed.KeepWhenUnset()
	return managing(
		document("vault", attributes{
			"note": k.text(), "keys": keys, "team": team, "set": k.objectSet(user(), byName),
			"map": k.objectMap(user()), "secret": k.fixed(notReturned, empty), "uid": k.fixedOutput(stable),
		}, blocks{"boot": boot}),
		document("volume", attributes{
			"note": k.text(), "seed": k.fixed(createOnly), "chosen": chosen, "usual": usual,
			"parts": k.objectMap(attributes{"seed": k.text(createOnly)}),
		}, nil),
		document("firewall", attributes{
			"note": k.text(),
			"list": schema.ListNestedAttribute{
				Optional: true, Computed: true, NestedObject: rule, Validators: with[validator.List](k, kept),
			},
			"set": schema.SetNestedAttribute{
				Optional: true, Computed: true, NestedObject: rule, Validators: with[validator.Set](k, kept),
			},
			"map": schema.MapNestedAttribute{
				Optional: true, Computed: true, NestedObject: rule, Validators: with[validator.Map](k, kept),
			},
		}, nil),
	)
})

const defaultRules = `{"list":[{"port":"22"}],"set":[{"port":"22","uid":"1"}],"map":{"ssh":{"port":"22"}}}`

func adoptedAPI() *fakeapi.Server {
	api := newAPI()
	api.Respell("vault", merging(`{"uid":"u"}`))
	api.Respell("volume", merging(`{"chosen":"grown","usual":"grown"}`))
	api.Respell("firewall", merging(defaultRules))
	return api
}

// dropSecrets is an API that the stock server cannot create anything on.
func dropSecrets(d fakeapi.Document) {
	merging(`{"uid":"u","keys":[],"secret":"","boot":null}`)(d)
	for _, users := range []string{"team", "set", "map"} {
		eachElement(d[users], func(user fakeapi.Document) { delete(user, "secret") })
	}
}

// The objects here were made by others: imported, or stored by a release without the declarations.
func TestComputedDeclarationsOnAdoptedObjects(t *testing.T) {
	harness.Table(t)
	const noted, ignoring = "note = \"x\"\n", "\nlifecycle { ignore_changes = [secret] }"
	const a, b = `{ name = "a", secret = "1" }`, `{ name = "b", secret = "2" }`
	const names, grown = `[{"name":"b"},{"name":"a"}]`, `{"seed":"grown","chosen":"grown","usual":"grown"}`
	imported := map[string]struct {
		remote string
		outlook
	}{
		"vault.keys":    {`{"keys":[]}`, outlook{"", `keys = ["k"]`, update, ""}},
		"vault.block":   {`{}`, outlook{"", `boot { script = "s" }`, update, ""}},
		"vault.empty":   {`{"secret":""}`, outlook{"", `secret = "s"`, update, ""}},
		"vault.ignored": {`{}`, outlook{"", noted + `secret = "s"` + ignoring, update, ""}},
		"vault.team":    {`{"team":` + names + `}`, outlook{"", "team = [" + a + "," + b + "]", update, ""}},
		"vault.set":     {`{"set":` + names + `}`, outlook{"", "set = [" + a + "," + b + "]", update, ""}},
		"vault.map":     {`{"map":{"a":{"name":"a"}}}`, outlook{"", "map = { a = " + a + " }", update, ""}},
		"vault.grown":   {`{"team":[{"name":"a"}]}`, outlook{"", "team = [" + a + "," + b + "]", replace, "uid"}},
		"volume.grown":  {grown, outlook{"", "seed = \"1\"\nchosen = \"1\"", update, ""}},
		"volume.unread": {`{}`, outlook{"", "seed = \"1\"\nchosen = \"1\"", update, ""}},
		"firewall.kept": {defaultRules, outlook{"", noted, update, ""}},
	}
	cases := map[string]outlook{
		"vault.old":     {"", noted, update, ""},
		"vault.added":   {"", `secret = "s"`, update, ""},
		"volume.old":    {`usual = "grown"`, `usual = "other"`, update, ""},
		"volume.noted":  {`usual = "grown"`, noted, update, "chosen"},
		"firewall.old":  {"", "", "", ""},
		"firewall.null": {"", noted + `list = fake_tick.t.blank == "" ? null : []`, update, "list"},
		"volume.parts": {
			"usual = \"grown\"\nparts = { a = { seed = \"1\" } }",
			`parts = { a = { seed = "2" }, b = { seed = "3" } }`, update, "chosen",
		},
	}
	api := adoptedAPI()
	w := harness.New(t, adopted.control, api)
	before, _ := beforeAndAfter(cases)
	setUp(t, w, before)

	api.Respell("vault", dropSecrets)
	w.Use(adopted.ruled)
	for address, c := range imported {
		cases[address] = c.outlook
	}
	_, after := beforeAndAfter(cases)
	w.Write(after)
	for address, c := range imported {
		kind, name, _ := strings.Cut(address, ".")
		api.Drift(kind, name, merging(c.remote))
		api.Drift(kind, name, merging(`{"uid":"u"}`))
		if harness.Supports(t, harness.ImportBlocks) {
			after += importBlock(kind, name)
		} else {
			w.Import("fake_"+address, name)
		}
	}
	w.Write(after)
	api.TakeRequests()
	plan := applyAsPlanned(t, w, cases)
	assert.NotRegexp(t, "/volume/(grown|unread|old) ", fmt.Sprint(api.TakeWrites()), "edits under CreateOnly are quiet")
	for _, name := range []string{"keys", "block", "empty", "team", "set", "map", "added"} {
		assert.Contains(t, concerning(plan.Warnings, "fake_vault."+name), "Value Could Not Be Imported", name)
	}
	assertJSON(t, `{"a":{"seed":"2"},"b":{"seed":"3"}}`, api.Document("volume", "parts")["parts"])
}
