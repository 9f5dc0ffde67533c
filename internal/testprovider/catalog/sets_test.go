package catalog

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/fastset"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

// inSets are followers whose ids, and what a sync rewrites, lie in the elements of a set.
func inSets() []resource.Resource {
	set := func(kind string, element attributes, declarations ...validator.Set) resource.Resource {
		element["role"] = optional
		return document(kind, flag, attributes{"members": schema.SetNestedAttribute{
			Optional: true, Computed: kind == "set_kept", Validators: declarations,
			NestedObject: schema.NestedAttributeObject{Attributes: element},
		}})
	}
	plain := func() attributes {
		return attributes{"slot": made(), "data": made(), "digest": made(), "item": schema.StringAttribute{
			Required: true, Validators: []validator.String{catalogsync.Follows("item", staleWhen,
				catalogsync.Refreshes(sibling("data"), sibling("digest")))},
		}}
	}
	return []resource.Resource{
		set("set_plain", plain()),
		set("set_zoned", attributes{
			"item": schema.StringAttribute{Required: true, Validators: []validator.String{followsItem}},
			"zone": schema.StringAttribute{Optional: true, PlanModifiers: replace},
		}),
		set("set_stable", member().Attributes),
		set("set_kept", member().Attributes, computed.KeepWhenUnset()),
		set("set_linear", plain(), fastset.Linear()),
		set("set_linear_stable", member().Attributes, fastset.Linear()),
	}
}

func TestASyncRewritesInsideSets(t *testing.T) {
	harness.Table(t)
	s := open(t, shapes)
	s.API.Respell("rendered_item", func(d fakeapi.Document) { d["data"] = "b" })
	writes, hcl, followers := 0, twoItems+block("item", "c")+block("rendered_item", "gate", `label = "x1"`), ""
	kinds := list("set_plain, set_stable, set_kept, set_linear, set_linear_stable")
	const members = `members = [{ item = fake_item.a.id }, { item = fake_rendered_item.gate.data, role = "r1" }]`
	for _, kind := range kinds {
		hcl, followers = hcl+block(kind, "a", members, "depends_on = [fake_item.b]"), followers+","+kind+".a"
		s.API.Respell(kind, rewriteMembers(&writes))
	}
	s.create(hcl)

	t.Log("The API rewrites every element, so the apply fails if the plan keeps any of that known.")
	s.edit("v1", "v2")
	plan := s.Plan()
	for _, kind := range list("set_stable, set_kept, set_linear_stable") {
		assert.Contains(t, plan.Change("fake_" + kind + ".a").After.(map[string]any)["members"],
			map[string]any{"item": "a", "slot": "a", "role": nil}, kind)
	}
	s.updates("item.a" + followers)

	t.Log("One element is edited and another is added.")
	s.edit(`"r1" }`, `"r2" }, { item = fake_item.c.id }`)
	s.updates(followers)

	t.Log("An id is unknown, and turns out to name an item that changes.")
	s.edit("x1", "x2", "w1", "w2")
	s.updates("item.b, rendered_item.gate" + followers)

	t.Log("It turns out to name one that does not.")
	s.edit("x2", "x3")
	s.Plan().Apply()
	assert.Equal(t, list("PUT /documents/rendered_item/gate"), s.writes())
	s.settled()

	t.Log("A set that is removed takes the API's default. That is kept, and still follows.")
	s.API.Respell("set_kept", func(d fakeapi.Document) {
		if d["members"] == nil {
			d["members"] = []any{fakeapi.Document{"item": "b"}}
		}
		rewriteMembers(&writes)(d)
	})
	const head = "\"fake_set_kept\" \"a\" {\nid = \"a\"\n"
	s.edit(head, head+"#")
	s.updates("set_kept.a")
	s.edit("w2", "w3")
	s.updates("item.b" + followers)
}

func TestAFollowerIsReplacedForAnEditInsideASet(t *testing.T) {
	harness.Table(t)
	zoned := func(name string) string {
		const members = `members = [{ item = fake_item.a.id, zone = %q, role = "%[1]s1" }]`
		return block("set_zoned", name, fmt.Sprintf(members, name))
	}
	s := open(t, shapes).create(twoItems + zoned("unset") + zoned("moved") + zoned("renamed"))
	s.edit(`zone = "unset", `, "", `zone = "moved"`, `zone = "other"`, "renamed1", "renamed2")
	s.converge("replace set_zoned.unset, replace set_zoned.moved, update set_zoned.renamed")
}
