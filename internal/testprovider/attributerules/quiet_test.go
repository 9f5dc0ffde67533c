package attributerules

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// site has rules three levels down, values that any real update makes unknown, and ReadAfterWrite.
func (k kit) site(protocol int) func() provider.Fake {
	return func() provider.Fake {
		host := attributes{
			"name": k.fixed(fold), "note": k.text(empty), "uid": fromAPI,
			"ports":  k.listOf(types.StringType, semequal.Unordered()),
			"labels": k.mapOf(types.StringType, semequal.KeysBy(equiv.Fold())),
		}
		own := attributes{"etag": fromAPI}
		if protocol == 6 { // Protocol 5 has no nested attributes.
			own["regions"] = k.objectMap(attributes{"main": k.object(attributes{"hosts": k.objectList(host, byName)})})
		}
		rack := k.blockSet(attributes{"name": k.text(fold)}, blocks{"host": k.blockList(host, nil, byName)})
		room := k.blockList(attributes{"name": k.text(), "uid": fromAPI}, blocks{"rack": rack}, byName)
		return managing(lagging{document("site", own, blocks{"room": room}), k, time.Minute})
	}
}

var sites = map[int]subject{
	5: {serveCollating("site 5", ruled, 5, ruled.site(5)), serveCollating("site 5 control", plain, 5, plain.site(5))},
	6: {serveCollating("site 6", ruled, 6, ruled.site(6)), serveCollating("site 6 control", plain, 6, plain.site(6))},
}

// issueUIDs gives each named object in a document a uid.
func issueUIDs(v any) {
	switch v := v.(type) {
	case []any:
		for _, element := range v {
			issueUIDs(element)
		}
	case fakeapi.Document:
		for _, part := range v {
			issueUIDs(part)
		}
		if name, named := v["name"].(string); named {
			v["uid"] = "of-" + strings.ToLower(name)
		}
	}
}

func TestQuietUpdateAtDepthCallsNoAPI(t *testing.T) {
	const a, b = `{; name = "a"; ports = ["1", "2"]; labels = { k = "v" }; }`, `{; name = "b"; }`
	inBlocks := func(first, second string) string {
		return `room {; name = "r"; rack {; name = "x"; host ` + first + "; host " + second + `; }; }`
	}
	inAttributes := func(first, second string) string {
		return "regions = { eu = { main = { hosts = [" + first + ", " + second + "] } } }"
	}
	edits := map[string][2]string{
		"reordered": {b, a},
		"respelled": {b, strings.Replace(a, `"a"`, `"A"`, 1)},
		"ports":     {strings.Replace(a, `"1", "2"`, `"2", "1"`, 1), b},
		"labels":    {strings.Replace(a, "k =", "K =", 1), b},
		"emptied":   {a, `{; name = "b"; note = ""; }`},
	}
	for protocol, s := range sites {
		t.Run(fmt.Sprint("protocol_", protocol), func(t *testing.T) {
			changes := map[string]change{}
			for name, hosts := range edits {
				changes["block_"+name] = change{inBlocks(a, b), inBlocks(hosts[0], hosts[1])}
				if protocol == 6 {
					changes["attribute_"+name] = change{inAttributes(a, b), inAttributes(hosts[0], hosts[1])}
				}
			}
			hcl := func(side func(change) string) string {
				return spellOut.Replace(blocksOf("site", changes, side))
			}
			api := newAPI()
			lagBy(api, "site", func(string) int { return 1 }, func(d fakeapi.Document) {
				issueUIDs(d)
				d["etag"] = "1"
			})
			w := harness.New(t, s.ruled, api)
			setUp(t, w, hcl(beforeChange))

			w.Write(hcl(afterChange))
			plan, control := w.Plan(), s.controlPlan(w)
			for name := range changes {
				address := "fake_site." + name
				assert.Equal(t, update, plan.Actions[address], name)
				assert.Empty(t, unknownPaths(plan, address), name)
				assert.Contains(t, unknownPaths(control, address), "etag", "the control of %s", name)
				for _, host := range []string{"a", "b"} {
					after := strings.ToLower(fmt.Sprint(plan.Change(address).After))
					assert.Regexp(t, `name:`+host+` note:\S* ports:[^:]* uid:of-`+host, after, name)
				}
			}
			api.TakeRequests()
			log := w.ProviderLog(func() { assert.Empty(t, plan.Apply().Warnings) })
			assert.Empty(t, api.TakeRequests(), "neither a write nor a read")
			assert.Equal(t, len(changes), strings.Count(log, "Update is not called"))
			w.RequireEmptyPlan()

			r := playOut(t, w, strings.ReplaceAll(hcl(afterChange), `"v"`, `"V"`))
			for name := range changes {
				r.converged(t, "fake_site."+name, written)
			}
		})
	}
}
