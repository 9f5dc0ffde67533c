package attributerules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// The files in testdata are named for the commits that wrote them, with Terraform 1.3.9 and this
// schema. There each unordered list also had IgnoreReorder, and "keys" IgnoreKeySpelling.
var stored = serve("stored", func(k kit) provider.Fake {
	zones := k.listOf(types.StringType, semequal.Unordered())
	zones.PlanModifiers = []planmodifier.List{listplanmodifier.RequiresReplace()}
	user := attributes{"name": k.fixed(fold), "access": k.text(semequal.ServerDefault()), "uid": fromAPI}
	own := attributes{
		"name": k.fixed(fold), "names": k.listOf(types.StringType, fold), "zones": zones,
		"keys":  k.mapOf(types.StringType, semequal.KeysBy(equiv.Fold())),
		"users": k.objectList(user, byName), "members": k.objectSet(user, byName),
		"version": k.fixed(semequal.By(equiv.VersionPrefix())), "mode": k.text(semequal.ServerDefault()),
		"etag": fromAPI, "project": k.text(), "billing": k.text(),
	}
	own["network"], own["capacity"], own["password"] = k.fixed(aNetwork), k.number(whenFree), k.fixed(notReturned)
	own["seed"], own["images"] = k.fixed(createOnly), k.listOf(types.StringType, createOnly)
	own["size"] = k.number(createOnly)
	return managing(document("stored", own, nil))
})

// A storedCase is a resource that was made as before says, or imported, and then had an empty
// plan for what after says. Today that plans the action.
type storedCase struct {
	before, after, action string
	imported              bool
}

var firstStored = map[string]storedCase{
	"single":  {before: `name = "a"`, after: `name = "A"`},
	"names":   {before: `names = ["a", "b"]`, after: `names = ["A", "b"]`, action: quiet},
	"zones":   {before: `zones = ["a", "b"]`, after: `zones = ["b", "a"]`, action: quiet},
	"keys":    {before: `keys = { k = "1" }`, after: `keys = { K = "1" }`, action: quiet},
	"version": {before: `version = "1.27"`, after: `version = "1.27"`},
	"users": {
		before: `users = [{ name = "a" }, { name = "b" }]`,
		after:  `users = [{ name = "B" }, { name = "A" }]`, action: quiet,
	},
	"members": {
		before: `members = [{ name = "a" }, { name = "b" }]`,
		after:  `members = [{ name = "a" }, { name = "B" }]`, action: quiet,
	},
	"imported_zones": {before: `zones = ["a", "b"]`, after: `zones = ["a", "b"]`, action: quiet, imported: true},
}

var laterStored = map[string]storedCase{
	"seed":   {before: `seed = "1"`, after: `seed = "2"`, action: quiet},
	"images": {before: `images = ["1"]`, after: `images = ["2", "3"]`, action: quiet},
	"size":   {before: `size = 1`, after: `size = 2`},
	"capacity": {
		before: "billing = \"free\"\ncapacity = 1", after: "billing = \"free\"\ncapacity = 2", action: quiet,
	},
	"network": {
		before: "project = \"p\"\nnetwork = \"a\"", after: "project = \"p\"\nnetwork = \"projects/p/networks/a\"",
		action: quiet,
	},
	"password": {before: `password = "example"`, after: `password = "example"`},
	"imported_network": {
		before: "project = \"p\"\nnetwork = \"a\"", after: "project = \"p\"\nnetwork = \"a\"", action: quiet,
		imported: true,
	},
	"imported_bare": {imported: true},
}

// storedAPI has a default mode, except for what was imported: an import learns no default.
func storedAPI() *fakeapi.Server {
	api := newAPI()
	api.Respell("stored", func(d fakeapi.Document) {
		delete(d, "password")
		if d["etag"] = "1"; !strings.HasPrefix(d["id"].(string), "imported") {
			d["mode"] = "auto"
		}
		if d["version"] != nil {
			d["version"] = "1.27.3"
		}
		if d["network"] != nil {
			d["network"] = "projects/p/networks/a"
		}
		if d["billing"] == "free" {
			d["capacity"] = 0
		}
		for _, name := range []string{"zones", "users", "members"} {
			elements, _ := d[name].([]any)
			slices.Reverse(elements)
			for _, element := range elements {
				if user, ok := element.(fakeapi.Document); ok {
					if user["uid"] = strings.ToLower(fmt.Sprint("of-", user["name"])); user["access"] == nil {
						user["access"] = "private"
					}
				}
			}
		}
	})
	return api
}
