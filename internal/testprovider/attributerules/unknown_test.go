package attributerules

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func sameLetters(_ context.Context, prior, proposed types.List) (bool, diag.Diagnostics) {
	return strings.EqualFold(prior.String(), proposed.String()), nil
}

var unknowns = serve("unknowns", func(k kit) provider.Fake {
	rule := attributes{"name": k.text(fold), "val": k.text(fold), "uid": fromAPI}
	return managing(document("u", attributes{
		"name": k.text(fold), "region": k.fixed(fold), "etag": fromAPI, "any": k.dynamic(fold),
		"names": k.listOf(types.StringType, fold), "letters": k.listOf(types.StringType, semequal.EqualWhen(sameLetters)),
		"list": k.objectList(rule, byName), "set": k.objectSet(rule, byName),
	}, blocks{"part": k.blockList(rule, nil, byName)}))
})

// change is a resource's arguments before and after. After, "<x>" is an unknown that turns out "x".
type change struct{ before, after string }

// planUnknowns applies each change's first half, and plans its second.
func planUnknowns(w *harness.Workspace, changes map[string]change) *harness.Plan {
	before, after := tick(1), tick(2)
	for name, c := range changes {
		before += block("u", name, c.before)
		after += block("u", name, regexp.MustCompile(`"<(\w+)>"`).ReplaceAllStringFunc(c.after, func(s string) string { return later(strings.Trim(s, `"<>`)) }))
	}
	w.Write(before)
	w.Plan().Apply()
	w.Write(after)
	w.API.TakeRequests()
	return w.Plan()
}

func TestUnknownValues(t *testing.T) {
	harness.Table(t)
	const rules = `[{ name = "a", val = "x" }, { name = "b", val = "y" }]`
	w := harness.New(t, unknowns.ruled, newAPI())
	plan := planUnknowns(w, map[string]change{
		"same":           {`name = "a"`, `name = "<a>"`},
		"same_respelled": {`name = "a"`, `name = "<A>"`},
		"same_dynamic":   {`any = ["a"]`, `any = ["<A>"]`},
		"same_beside":    {"name = \"a\"\nregion = \"r\"", "name = \"<a>\"\nregion = \"R\""},
		"same_list":      {"list = " + rules, `list = [{ name = "A", val = "<X>" }, { name = "B", val = "y" }]`},
		"same_set":       {"set = " + rules, `set = [{ name = "A", val = "<X>" }, { name = "B", val = "y" }]`},
		"same_blocks":    {`part { name = "a" }`, "dynamic \"part\" {\nfor_each = split(\",\", \"<A>\")\ncontent { name = part.value }\n}"},
		"other":          {`name = "a"`, `name = "<b>"`},
		"other_names":    {`names = ["a", "b"]`, `names = ["a", "<c>"]`},
		"other_list":     {"list = " + rules, `list = [{ name = "A", val = "<z>" }, { name = "B", val = "y" }]`},
		"other_set":      {"set = " + rules, `set = [{ name = "A", val = "<z>" }, { name = "B", val = "y" }]`},
		"other_region":   {`region = "r"`, `region = "<R>"`},
	})
	assert.Empty(t, plan.Warnings)
	assert.Equal(t, update, plan.Actions["fake_u.same_beside"])
	assert.Equal(t, "replace", plan.Actions["fake_u.other_region"], "Terraform must decide before it knows the value")
	plan.Apply()
	written := map[string]bool{}
	for _, request := range w.API.TakeWrites() {
		written[request.Path[strings.LastIndex(request.Path, "/")+1:]] = true
	}
	assert.ElementsMatch(t, strings.Fields("t other other_names other_list other_set other_region"), slices.Collect(maps.Keys(written)))
	w.RequireEmptyPlan()
}
