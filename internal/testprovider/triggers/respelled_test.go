package triggers

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	frameworkprovider "github.com/hashicorp/terraform-plugin-framework/provider"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// fleetDigests has, for each kind of fleet, the digest that its follower follows.
func fleetDigests() map[string]planmodifier.String {
	root := path.MatchRoot
	ruled := planmodifier.Attributes(root("zones"), root("label"), root("seed"), root("capacity"),
		root("title"), root("groups").AtAnySetValue().AtName("name"),
		root("pools").AtAnyListIndex().AtName("name"))
	zones := planmodifier.Func(func(ctx context.Context, req planmodifier.SourceRequest) (attr.Value, diag.Diagnostics) {
		var zones types.List
		diags := req.Config.GetAttribute(ctx, path.Root("zones"), &zones)
		return zones, diags
	})
	return map[string]planmodifier.String{
		"plain":   planmodifier.Digest(ruled),
		"filled":  planmodifier.Digest(ruled, planmodifier.Attributes(root("uid"))),
		"secret":  planmodifier.Digest(ruled.Secret()),
		"file":    planmodifier.Digest(ruled, sourceFile),
		"trigger": planmodifier.UpdateTriggeredBy(ruled, sourceFile),
		"func":    planmodifier.UpdateTriggeredBy(ruled, zones),
	}
}

var fleets = harness.Ours("fleets", func() collating {
	managed := []resource.Resource{layer("layer")}
	optional := func(rules ...validator.String) schema.Attribute {
		return schema.StringAttribute{Optional: true, Validators: rules}
	}
	element := schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
		"name": optional(semequal.By(equiv.Fold())), "size": optional(), "uid": computedString(),
		"digest": computedString(planmodifier.Digest(planmodifier.Attributes(path.MatchRelative().AtParent().AtName("name")))),
	}}
	for kind, digest := range fleetDigests() {
		w := newWired(kind, "cluster", map[string]schema.Attribute{
			"note": optional(), "source": optional(), "billing": optional(), "uid": computedString(),
			"label":    optional(semequal.EmptyIsNull()),
			"title":    optional(semequal.ByFunc(byCollation)),
			"seed":     optional(semequal.CreateOnly()),
			"capacity": optional(semequal.IgnoredWhen(path.MatchRoot("billing"), types.StringValue("on-demand"))),
			"zones": schema.ListAttribute{Optional: true, ElementType: types.StringType,
				Validators: []validator.List{semequal.Unordered(), semequal.By(equiv.Fold())}},
			"pools": schema.ListNestedAttribute{Optional: true, Validators: []validator.List{semequal.Unordered("name")},
				NestedObject: element},
			"groups": schema.SetNestedAttribute{Optional: true, NestedObject: element},
			"digest": computedString(digest),
		})
		w.fillsPlan, w.fillsState = true, true
		w.modifyPlan, w.afterRead = planmodifier.MarkComputedUnknown, planmodifier.RefreshDigests
		managed = append(managed, w)
	}
	return collating{provider.Fake{Managed: managed}}
})

// collating is a provider whose setting says whether the letter case of a title counts.
type collating struct{ provider.Fake }

func (collating) Schema(_ context.Context, _ frameworkprovider.SchemaRequest, resp *frameworkprovider.SchemaResponse) {
	resp.Schema.Attributes = map[string]providerschema.Attribute{"caseless": providerschema.BoolAttribute{Optional: true}}
}

func byCollation(_ context.Context, around semequal.Surroundings) equiv.Rule {
	return map[bool]equiv.Rule{true: equiv.Fold()}[semequal.ProviderAttribute[types.Bool](around, "caseless").ValueBool()]
}

// A fleetRun edits one configuration of each kind of fleet, step by step.
type fleetRun struct {
	*harness.Workspace
	t         *testing.T
	kinds     []string
	arguments map[string]string
	caseless  string
	runs      int
}

func startFleets(t *testing.T) *fleetRun {
	r := &fleetRun{Workspace: startClusters(t, fleets), t: t, kinds: slices.Sorted(maps.Keys(fleetDigests()))}
	r.caseless = "true"
	r.arguments = map[string]string{
		"provider": "fake.set", "title": `"t"`, "groups": `[{ name = "x" }, { name = "y" }]`,
		"source": `"f"`, "billing": `"on-demand"`, "label": `""`, "seed": `"a"`, "capacity": `"5"`,
		"zones": `["a", "b"]`, "pools": `[{ name = "db" }, { name = "web" }]`,
	}
	r.WriteFile("f", "v1")
	r.edit(nil)
	require.Empty(t, r.TryApply().Errors)
	return r
}

// late is an expression that is unknown in the first plan of each step.
func late(value string) string {
	return fmt.Sprintf(`fake_layer.up.content == "" ? %s : %[1]s`, value)
}

func (r *fleetRun) edit(edits map[string]string) {
	maps.Copy(r.arguments, edits)
	r.runs++
	var lines []string
	for name, value := range r.arguments {
		lines = append(lines, name+" = "+value)
	}
	blocks := []string{
		fmt.Sprintf("resource \"fake_layer\" \"up\" {\n id = \"up\"\n note = %d\n}", r.runs),
		fmt.Sprintf("provider \"fake\" {\n alias = \"set\"\n caseless = %s\n}", r.caseless),
	}
	for _, kind := range r.kinds {
		blocks = append(blocks, ignores(kind, "f", "[]", lines...), follower("fake_layer", "of-"+kind, "fake_"+kind+".f"))
	}
	r.Write(strings.Join(blocks, "\n"))
}

// digests returns each fleet's digest, and then those of its pools and groups in no order.
func (r *fleetRun) digests() map[string][]string {
	found, state := map[string][]string{}, r.State()
	for _, kind := range r.kinds {
		attributes := state["fake_"+kind+".f"].Attributes
		var pools []string
		for _, pool := range slices.Concat(attributes["pools"].([]any), attributes["groups"].([]any)) {
			pools = append(pools, fmt.Sprint(pool.(map[string]any)["digest"]))
		}
		found[kind] = append([]string{fmt.Sprint(attributes["digest"])}, slices.Sorted(slices.Values(pools))...)
	}
	return found
}

// step applies edits, and checks which fleets are written and which of their digests move.
func (r *fleetRun) step(why string, edits map[string]string, sent, moved []string) {
	r.t.Helper()
	before := r.digests()
	r.edit(edits)
	written(r.Workspace)
	r.Plan().ApplyElsewhere()
	want := []string{"up"}
	for kind, now := range r.digests() {
		if slices.Contains(sent, kind) {
			want = append(want, kind+"-f")
		}
		if slices.Contains(moved, kind) {
			want, before[kind][0] = append(want, "of-"+kind), now[0]
		}
		assert.Equal(r.t, before[kind], now, "%s: %s", why, kind)
	}
	assert.ElementsMatch(r.t, want, written(r.Workspace), why)
	r.RequireEmptyPlan()
}

func TestDigestsOutlastARespelling(t *testing.T) {
	harness.Table(t)
	r := startFleets(t)
	r.step("a quiet update", map[string]string{
		"label": "null", "seed": `"b"`, "capacity": `"6"`, "groups": `[{ name = "x" }, { name = "Y" }]`,
		"zones": `["B", "a"]`, "pools": `[{ name = "Web" }, { name = "db" }]`,
	}, nil, nil)
	r.step("an unrelated edit", map[string]string{"note": `"1"`}, r.kinds, nil)
	r.step("both at once", map[string]string{
		"zones": `["A", "B"]`, "pools": `[{ name = "DB", size = "2" }, { name = "WEB" }]`,
		"groups": `[{ name = "X" }, { name = "y" }]`,
	}, r.kinds, nil)

	r.edit(map[string]string{"zones": `["b", "a"]`, "note": `"2"`})
	for _, kind := range r.kinds {
		r.API.FailNext(http.MethodPut, fakeapi.DocumentPath("cluster", kind+"-f"))
	}
	require.Len(t, r.TryApply().Errors, len(r.kinds))
	r.step("a failed edit is taken back", map[string]string{"zones": `["A", "B"]`, "note": `"1"`}, nil, nil)

	r.WriteFile("f", "v2")
	r.step("another source", map[string]string{"zones": `["b", "A"]`}, []string{"trigger"}, []string{"trigger"})
	r.step("a real edit", map[string]string{"zones": `["c", "A"]`}, r.kinds, r.kinds)
}

func TestDigestsOutlastARespellingThatIsUnknownAtFirst(t *testing.T) {
	r := startFleets(t)
	r.step("an unknown source", map[string]string{"zones": late(`["B", "a"]`)}, nil, nil)
	r.step("unknowns beside sources", map[string]string{
		"zones": `["b", "A"]`, "capacity": `"6"`, "billing": late(`"on-demand"`), "note": `"1"`,
		"pools": `[{ name = "Web", size = ` + late("null") + ` }, { name = "db" }]`,
	}, r.kinds, nil)
	r.caseless = late("true")
	r.step("an unknown setting", map[string]string{
		"title": `"T"`, "billing": `"on-demand"`, "pools": `[{ name = "Web" }, { name = "db" }]`,
	}, nil, nil)
	r.step("a value comes to count", map[string]string{"billing": late(`"provisioned"`)}, r.kinds, r.kinds)
}
