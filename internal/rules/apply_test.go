package rules_test

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/mapplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func TestEditOfALinksHostIsSent(t *testing.T) {
	const name, staging = "projects/p/networks/a", "https://staging.example.com/v1/"
	rule := semequal.Qualified("projects/{project}/networks/{}")
	peer := attributes{"project": text(), "v": text(rule)}
	own := attributes{
		"project": text(), "v": text(rule), "fixed": replacingText(rule), "set": setOf(types.StringType, rule),
		"list": listOf(types.StringType, rule, semequal.Unordered()), "map": mapOf(types.StringType, rule),
		"peers": objectSet(peer), "keyed": objectList(peer, semequal.Unordered("v")),
	}
	for form, change := range map[string]string{
		`"v":%q`: "update", `"fixed":%q`: "replace", `"set":[%q,"b"]`: "update", `"list":["b",%q]`: "update", `"map":{"k":%q}`: "update",
		`"peers":[{"project":"p","v":%q}]`: "update", `"keyed":[{"project":"p","v":%q}]`: "update",
	} {
		at := func(link string) string { return `{"project":"p",` + fmt.Sprintf(form, link+name) + `}` }
		h := begin(t, own).applies(at(staging), at("https://api.example.com/v1/"))
		h.refreshes(at("https://api.example.com/v1/")).holds(at(staging), "the API may answer with another host")
		for link, want := range map[string]string{
			"https://prod.example.com/v1/": change, "https://staging.example.com:8443/v1/": change,
			"https://staging.example.com/beta/": change, "https://STAGING.example.com/v1/": quiet, "": quiet,
		} {
			assert.Equal(t, want, h.plans(at(link)), at(link))
		}
		assert.NotEqual(t, "replace", begin(t, own).imports(at("https://api.example.com/v1/")).plans(at(staging)), form)
	}
}

func TestImportKeepsTheKeysThatTheServerMayHaveAdded(t *testing.T) {
	labels := mapOf(types.StringType, semequal.ServerAddsKeys("sys*")).(schema.MapAttribute)
	labels.PlanModifiers = []planmodifier.Map{mapplanmodifier.RequiresReplace()}
	own := attributes{"v": labels, "list": objectList(attributes{"v": labels}), "set": objectSet(attributes{"v": labels})}
	for _, form := range []string{`{"v":{%s}}`, `{"list":[{"v":{%s}}]}`, `{"set":[{"v":{%s}}]}`} {
		found := fmt.Sprintf(form, `"a":"1","sys1":"2","sys2":"3"`)
		for entries, want := range map[string]string{
			`"a":"1","sys1":"2","sys2":"3"`: "nothing", `"a":"1","sys1":"2"`: quiet, `"a":"1"`: quiet,
			`"a":"1","sys1":"9"`: "replace", `"sys1":"2"`: "replace",
		} {
			config := fmt.Sprintf(form, entries)
			h := begin(t, own).imports(found).refreshes(found)
			if assert.Equal(t, want, h.plans(config), config); want == quiet {
				assert.Equal(t, "nothing", h.applies(config, found).refreshes(found).plans(config), config)
			}
		}
	}
}

func TestServerDefaultConvergesWithoutKeys(t *testing.T) {
	user := attributes{"name": text(), "role": text(), "access": text(semequal.ServerDefault())}
	const form = `{"v":[{"name":"a","role":"%[1]s","access":%[2]s},{"name":"b","role":"%[1]s","access":%[3]s}]}`
	for _, attribute := range []schema.Attribute{objectSet(user), objectList(user, semequal.Unordered()), objectList(user)} {
		h := begin(t, attributes{"v": attribute})
		for _, role := range []string{"1", "2", "3"} {
			config, answer := fmt.Sprintf(form, role, `"auto"`, "null"), fmt.Sprintf(form, role, `"auto"`, `"auto"`)
			assert.Empty(t, h.applies(config, answer).diags, role)
			assert.Equal(t, "nothing", h.refreshes(answer).plans(config), role)
		}
		open := fmt.Sprintf(form, "3", `"all"`, "null")
		h.applies(open, fmt.Sprintf(form, "3", `"all"`, `"auto"`))
		unset, leftover := fmt.Sprintf(form, "4", "null", "null"), fmt.Sprintf(form, "4", `"all"`, `"auto"`)
		assert.Equal(t, "update", h.applies(unset, leftover).refreshes(leftover).plans(unset), "a value that the API has kept is no default")
	}
}

func TestImportOfAConfiguredDefaultIsAQuietUpdate(t *testing.T) {
	mode := text(semequal.DefaultsTo(types.StringValue("auto")))
	fixed := replacingText(semequal.DefaultsTo(types.StringValue("auto")))
	own := attributes{"v": mode, "fixed": fixed, "rev": output(), "set": objectSet(attributes{"v": fixed})}
	for _, form := range []string{`"v":%q`, `"fixed":%q`, `"set":[{"v":%q}]`} {
		found := `{"rev":"1",` + fmt.Sprintf(form, "auto") + `}`
		h := begin(t, own).imports(found)
		assert.Equal(t, quiet, h.plans(`{`+fmt.Sprintf(form, "auto")+`}`), form)
		h.same(h.object(found), h.planned, form)
		assert.Contains(t, []string{"update", "replace"}, h.plans(`{`+fmt.Sprintf(form, "other")+`}`), form)
	}
}

func TestImportWithoutAnEmptyDefaultIsAQuietUpdate(t *testing.T) {
	for value, want := range map[string]string{"": quiet, "x": "replace"} {
		note := replacingText(semequal.EmptyIsNull()).(schema.StringAttribute)
		note.Computed, note.Default = true, stringdefault.StaticString(value)
		assert.Equal(t, want, begin(t, attributes{"note": note, "rev": output()}).imports(`{}`).plans(`{}`))
	}
}

func TestEditUnderCreateOnlyIsNeverSentByItself(t *testing.T) {
	once := semequal.CreateOnly()
	hidden := text(once).(schema.StringAttribute)
	hidden.Sensitive = true
	seed := schema.NestedBlockObject{Attributes: attributes{"name": text(), "n": number(once)}}
	h := beginWith(t, schema.Schema{
		Attributes: attributes{"n": number(once), "text": replacingText(once), "hidden": hidden, "rev": output()},
		Blocks:     map[string]schema.Block{"seed": schema.ListNestedBlock{NestedObject: seed}},
	})
	const form, block = `{"n":%s,"text":%s,"hidden":%s,"seed":[%s]}`, `{"name":"a","n":1}`
	h.applies(fmt.Sprintf(form, "1", `"a"`, `"a"`, block), `{"rev":"1","seed":[{"name":"a"}]}`)
	for config, want := range map[string]string{
		fmt.Sprintf(form, "2", `"a"`, `"b"`, block):                "nothing",
		fmt.Sprintf(form, "1", `"b"`, `"a"`, block):                quiet,
		fmt.Sprintf(form, "null", `null`, `"a"`, block):            quiet,
		fmt.Sprintf(form, "1", `"a"`, `"?"`, block):                quiet,
		fmt.Sprintf(form, "1", `"a"`, `"a"`, `{"name":"a","n":2}`): quiet,
		fmt.Sprintf(form, "1", `"a"`, `"a"`, `{"name":"b","n":2}`): "update",
		fmt.Sprintf(form, "1", `"a"`, `"a"`, ``):                   "update",
	} {
		assert.Equal(t, want, h.plans(config), config)
	}
}
