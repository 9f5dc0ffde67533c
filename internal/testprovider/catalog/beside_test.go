package catalog

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// These followers also have attribute rules, or declarations of package computed.

var (
	followsItem = catalogsync.Follows("item", staleWhen)
	flag        = attributes{"stale": schema.BoolAttribute{Computed: true}}
	folded      = semequal.By(equiv.Fold())
)

func made(declarations ...validator.String) schema.StringAttribute {
	return schema.StringAttribute{Computed: true, Validators: declarations}
}

func member() schema.NestedAttributeObject {
	return schema.NestedAttributeObject{Attributes: attributes{
		"item": schema.StringAttribute{Required: true, Validators: []validator.String{
			catalogsync.Follows("item", staleWhen, catalogsync.Refreshes(sibling("data"))),
		}},
		"slot":   made(computed.Stable()),
		"data":   made(computed.Stable()),
		"digest": made(computed.ChangesWith(sibling("data"))),
	}}
}

// rewriteMembers is an API that gives each member new data in every write.
func rewriteMembers(writes *int) func(fakeapi.Document) {
	return func(d fakeapi.Document) {
		*writes++
		for _, member := range d["members"].([]any) {
			m := member.(fakeapi.Document)
			m["slot"], m["data"], m["digest"] = m["item"], fmt.Sprint(*writes), fmt.Sprint("of ", *writes)
		}
	}
}

func sibling(name string) path.Expression { return path.MatchRelative().AtParent().AtName(name) }

// confirmed reads after each write.
type confirmed struct{ provider.Document }

func (confirmed) ConfigValidators(context.Context) []resource.ConfigValidator {
	return []resource.ConfigValidator{computed.ReadAfterWrite(time.Minute)}
}

func besideOthers() []resource.Resource {
	items := func(rules ...validator.List) attributes {
		return attributes{"items": schema.ListAttribute{
			Optional: true, ElementType: types.StringType, Validators: append(rules, followsItem),
		}}
	}
	return []resource.Resource{
		document("group", flag, items()),
		document("folded_group", flag, items(semequal.Unordered(), folded)),
		document("folded_keys", flag, attributes{"counts": schema.MapAttribute{
			Optional: true, ElementType: types.Int64Type,
			Validators: []validator.Map{semequal.KeysBy(equiv.Fold()), followsItem},
		}}),
		document("slotted", flag, attributes{"members": schema.ListNestedAttribute{
			Optional: true, NestedObject: member(),
			Validators: []validator.List{semequal.Unordered("item")},
		}}),
		confirmed{document("confirmed", flag, items())},
		document("all_stable", attributes{"zone": made(computed.Stable()), "items": schema.SetAttribute{
			Optional: true, ElementType: types.StringType, Validators: []validator.Set{catalogsync.Follows("item")},
		}}),
		document("kept_data", following(staleWhen,
			catalogsync.Refreshes(data)), attributes{"data": schema.StringAttribute{
			Optional: true, Computed: true, Validators: []validator.String{computed.KeepWhenUnset()},
		}}),
		document("kept_part", following(staleWhen, catalogsync.Refreshes(path.MatchRoot("part").AtName("data"))),
			attributes{"digest": made(computed.ChangesWith(path.MatchRoot("part"))), "part": schema.SingleNestedAttribute{
				Computed: true, Validators: []validator.Object{computed.Stable()},
				Attributes: attributes{"slot": made(), "data": made()},
			}}),
		document("sealed", flag, items(), attributes{"token": schema.StringAttribute{
			Optional: true, PlanModifiers: replace, Validators: []validator.String{semequal.NotReturned()},
		}}),
	}
}

const bothItems = "items = [fake_item.a.id, fake_item.b.id]"

var twoItems = itemA + block("item", "b", `data = "w1"`)

func TestNestedIDsBesideRulesAndComputed(t *testing.T) {
	harness.Table(t)
	s := open(t, shapes)
	writes, hcl := 0, twoItems+block("slotted", "a", "members = [{ item = fake_item.a.id }, { item = fake_item.b.id }]")
	s.API.Respell("slotted", rewriteMembers(&writes))
	s.API.Respell("kept_data", func(d fakeapi.Document) { writes++; d["data"] = fmt.Sprint(writes) })
	s.API.Respell("kept_part", func(d fakeapi.Document) {
		writes++
		d["part"], d["digest"] = fakeapi.Document{"slot": "s", "data": fmt.Sprint(writes)}, fmt.Sprint("of ", writes)
	})
	s.API.Respell("all_stable", func(d fakeapi.Document) { d["zone"] = "z" })
	s.API.Respell("folded_group", func(d fakeapi.Document) { d["items"] = []any{"B", "A"} })
	s.create(hcl + block("folded_group", "a", bothItems) +
		block("confirmed", "a", "items = [fake_item.a.id]") +
		block("all_stable", "a", bothItems) + block("kept_data", "a", followsA) + block("kept_part", "a", followsA))
	const followers = "folded_group.a, confirmed.a, all_stable.a, slotted.a"

	t.Log("A new order is only stored.")
	s.edit("fake_item.a.id, fake_item.b.id", "fake_item.b.id, fake_item.a.id",
		"fake_item.a.id }, { item = fake_item.b.id", "fake_item.b.id }, { item = fake_item.a.id")
	s.applies(s.plan("update folded_group.a, update slotted.a"), "")

	t.Log("A sync keeps what is stable, and releases what it refreshes and what changes with that.")
	s.edit("v1", "v2")
	first := s.Plan().Change("fake_slotted.a").After.(map[string]any)["members"].([]any)[0]
	assert.Equal(t, map[string]any{"item": "b", "slot": "b"}, first)
	s.updates("item.a, kept_data.a, kept_part.a, " + followers)
}

func TestNestedIDsAfterAnImport(t *testing.T) {
	harness.Table(t)
	s := open(t, shapes).create(twoItems)
	s.hcl += block("folded_group", "a", bothItems) + block("folded_keys", "a", "counts = { (fake_item.a.id) = 1 }") +
		block("sealed", "a", bothItems, `token = "t"`)
	s.Write(s.hcl)
	for kind, stored := range map[string]func(fakeapi.Document){
		"folded_group": func(d fakeapi.Document) { d["items"] = []any{"B", "A"} },
		"folded_keys":  func(d fakeapi.Document) { d["counts"] = fakeapi.Document{"A": 1} },
		"sealed":       func(d fakeapi.Document) { d["items"] = []any{"a", "b"} },
	} {
		s.API.Drift(kind, "a", func(d fakeapi.Document) { d["id"] = "a"; stored(d) })
		s.Import("fake_"+kind+".a", "a")
	}

	t.Log("State spells the ids as the API does. The update that only stores the token would send nothing.")
	s.edit("v1", "v2")
	s.updates("item.a, folded_group.a, folded_keys.a, sealed.a")
}

func TestNestedIDsThatAreUnknownOrIgnored(t *testing.T) {
	harness.Table(t)
	s := open(t, shapes)
	s.API.Respell("rendered_item", func(d fakeapi.Document) { d["data"] = "b" })
	const late = "fake_rendered_item.gate.data"
	s.create(twoItems + block("rendered_item", "gate", `label = "x1"`) +
		block("group", "part", "items = [fake_item.a.id, "+late+"]", "depends_on = [fake_item.b]") +
		block("group", "whole", `items = split(",", `+late+")", "depends_on = [fake_item.b]") +
		block("group", "emptied", `items = compact([trim(`+late+`, "b")])`) +
		block("folded_group", "part", "items = [fake_item.a.id, "+late+"]", "depends_on = [fake_item.b]") +
		block("folded_keys", "whole", "counts = { ("+late+") = 1 }", "depends_on = [fake_item.b]") +
		block("group", "ignoring", `items = ["a"]`, "lifecycle { ignore_changes = [items] }",
			"depends_on = [fake_item.a, fake_item.b]"))
	const unknown = "group.part, group.whole, folded_group.part, folded_keys.whole"
	apply := func(written string) {
		t.Helper()
		plan := s.Plan()
		assert.Contains(t, plan.Actions, "fake_group.emptied")
		assert.Empty(t, append(plan.Warnings, plan.Apply().Warnings...))
		got := strings.NewReplacer("PUT /documents/", "", "/", ".").Replace(strings.Join(s.writes(), ","))
		require.ElementsMatch(t, list(written), list(got))
		s.settled()
	}

	t.Log("The unknown ids turn out as they were, and name nothing that changes.")
	s.edit("x1", "x2", `items = ["a"]`, `items = ["b"]`)
	apply("rendered_item.gate")

	t.Log("Now they name an item that changes. The ignored list still holds the other.")
	s.edit("x2", "x3", "w1", "w2")
	apply("rendered_item.gate, item.b, " + unknown)

	s.edit("v1", "v2")
	s.updates("item.a, group.part, folded_group.part, group.ignoring")
}
