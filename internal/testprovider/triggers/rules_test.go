package triggers

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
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

// respellClusters completes a version, sorts lists, lowers names and drops an empty label.
func respellClusters(cluster fakeapi.Document) {
	if version, ok := cluster["version"].(string); ok && strings.Count(version, ".") == 1 {
		cluster["version"] = version + ".3"
	}
	if cluster["label"] == "" {
		delete(cluster, "label")
	}
	zones, _ := cluster["zones"].([]any)
	for i, zone := range zones {
		zones[i] = strings.ToLower(fmt.Sprint(zone))
	}
	pools, _ := cluster["pools"].([]any)
	for _, pool := range pools {
		pool := pool.(fakeapi.Document)
		pool["name"], pool["uid"] = strings.ToLower(fmt.Sprint(pool["name"])), "uid"
	}
	for _, list := range [][]any{zones, pools} {
		slices.SortFunc(list, func(a, b any) int { return strings.Compare(nameOf(a), nameOf(b)) })
	}
	cluster["uid"] = "uid"
}

func nameOf(element any) string {
	if pool, ok := element.(fakeapi.Document); ok {
		element = pool["name"]
	}
	return fmt.Sprint(element)
}

// clusters returns a cluster whose digest is known in the plan, and one whose digest waits for the API.
func clusters(attributes map[string]schema.Attribute, sources ...planmodifier.Source) []resource.Resource {
	cluster := func(name string, sources ...planmodifier.Source) wired {
		w := newWired(name, "cluster", attributes)
		w.Definition.Attributes["note"] = schema.StringAttribute{Optional: true}
		w.Definition.Attributes["uid"] = computedString()
		w.Definition.Attributes["digest"] = computedString(planmodifier.Digest(sources...))
		w.afterRead, w.deferred, w.fillsState = planmodifier.RefreshDigests, planmodifier.KeepTriggersOnError, true
		w.afterWrite = func(ctx context.Context, state *tfsdk.State) (diags diag.Diagnostics) {
			for i := range 2 {
				diags.Append(state.SetAttribute(ctx, path.Root("pools").AtListIndex(i).AtName("digest"), types.StringUnknown())...)
			}
			return diags
		}
		return w
	}
	return []resource.Resource{
		layer("layer"), cluster("cluster", sources...),
		cluster("cluster_filled", append(sources, planmodifier.Attributes(path.MatchRoot("uid")))...),
	}
}

var (
	version = planmodifier.Attributes(path.MatchRoot("version"))
	others  = planmodifier.Attributes(path.MatchRoot("zones"), path.MatchRoot("label"), path.MatchRoot("pools"))
	// poolDigest waits for the API, which reorders the pools.
	poolDigest = computedString(planmodifier.Digest(planmodifier.Attributes(path.MatchRelative().AtParent())))
)

var ruled = harness.Ours("ruled", func() provider.Fake {
	folded := []validator.String{semequal.By(equiv.Fold())}
	user := account("user", planmodifier.UpdateTriggeredBy(login))
	user.Definition.Attributes["note"] = schema.StringAttribute{Optional: true, Validators: folded}

	// Its Update saves what the API holds, even after a failure.
	partial := newWired("cluster_partial", "cluster", map[string]schema.Attribute{
		"version": schema.StringAttribute{Optional: true, Validators: []validator.String{semequal.By(equiv.VersionPrefix())}},
		"digest":  computedString(planmodifier.Digest(version.By(equiv.VersionPrefix()))),
	})
	partial.deferred = func(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
		if resp.Diagnostics.HasError() {
			provider.Report(&resp.Diagnostics, provider.Exchange(ctx, http.MethodGet, "cluster", req.State.Raw, &resp.State))
		}
		planmodifier.KeepTriggersOnError(ctx, req, resp)
	}
	names := planmodifier.Attributes(path.MatchRoot("pools").AtAnyListIndex().AtName("name"))
	blocks := newWired("cluster_blocks", "cluster", map[string]schema.Attribute{
		"uid": computedString(), "digest": computedString(planmodifier.Digest(names)),
	})
	blocks.afterRead = planmodifier.RefreshDigests
	blocks.Definition.Blocks = map[string]schema.Block{"pools": schema.ListNestedBlock{
		Validators: []validator.List{semequal.Unordered()},
		NestedObject: schema.NestedBlockObject{
			Attributes: map[string]schema.Attribute{
				"name": schema.StringAttribute{Required: true, Validators: folded}, "uid": computedString(),
			},
			Blocks: map[string]schema.Block{"disks": schema.ListNestedBlock{}},
		},
	}}
	return provider.Fake{Managed: append(clusters(map[string]schema.Attribute{
		"version": partial.Definition.Attributes["version"],
		"label":   schema.StringAttribute{Optional: true, Validators: []validator.String{semequal.EmptyIsNull()}},
		"zones": schema.ListAttribute{Optional: true, ElementType: types.StringType,
			Validators: []validator.List{semequal.Unordered(), semequal.By(equiv.Fold())}},
		"pools": schema.ListNestedAttribute{Optional: true, Validators: []validator.List{semequal.Unordered("name")},
			NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
				"name": schema.StringAttribute{Required: true, Validators: folded}, "uid": computedString(), "digest": poolDigest,
			}}},
	}, version.By(equiv.VersionPrefix()), others), user, partial, blocks)}
})

// typed has no attribute rules, and runs on the framework's own server.
var typed = harness.Stock("typed", func() provider.Fake {
	folded := semequal.StringType{SemanticEqualityFunc: semequal.Func(equiv.Fold())}
	// Its state takes the API's answer as it comes, and only the source has a rule.
	bare := newWired("cluster_bare", "cluster", map[string]schema.Attribute{
		"version": schema.StringAttribute{Optional: true},
		"digest":  computedString(planmodifier.Digest(version.By(equiv.VersionPrefix()))),
	})
	bare.afterRead = planmodifier.RefreshDigests
	return provider.Fake{Managed: append(clusters(map[string]schema.Attribute{
		"version": schema.StringAttribute{Optional: true,
			CustomType: semequal.StringType{SemanticEqualityFunc: semequal.Func(equiv.VersionPrefix())}},
		"label": schema.StringAttribute{Optional: true},
		"zones": schema.SetAttribute{Optional: true, ElementType: folded},
		"pools": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
			Attributes: map[string]schema.Attribute{
				"name": schema.StringAttribute{Required: true, CustomType: folded}, "uid": computedString(), "digest": poolDigest,
			}}},
	}, version, others), bare)}
})

func startClusters(t *testing.T, served harness.Provider) *harness.Workspace {
	w := harness.New(t, served, newAPI())
	w.API.Respell("cluster", respellClusters)
	return w
}

func TestDigestMovesOnlyWhenItsSourceDoes(t *testing.T) {
	harness.Table(t)
	for body, served := range map[string]harness.Provider{
		"label = \"\"\n pools = [{ name = \"Web\" }, { name = \"Db\" }]": ruled,
		`pools = [{ name = "Db" }, { name = "Web" }]`:                    typed,
	} {
		t.Run(served.Name, func(t *testing.T) {
			w := startClusters(t, served)
			hcl := func(version, note string) (text string) {
				for _, kind := range []string{"cluster", "cluster_filled"} {
					text += fmt.Sprintf("resource \"fake_%s\" \"c\" {\n id = %[1]q\n version = %q\n note = %q\n zones = [\"B\", \"A\"]\n %s\n}",
						kind, version, note, body) + follower("fake_layer", "of_"+kind, "fake_"+kind+".c") + "\n"
				}
				return text
			}
			w.Converge(hcl("1.27", "first"))
			for _, pool := range w.State()["fake_cluster.c"].Attributes["pools"].([]any) {
				pool := pool.(map[string]any)
				values := map[string]string{"name": fmt.Sprint(pool["name"]), "uid": "uid"}
				object, _ := types.MapValueFrom(t.Context(), types.StringType, values)
				want, _ := planmodifier.DigestOf(t.Context(), planmodifier.Values(object))
				assert.Equal(t, want.ValueString(), pool["digest"], "each element has the digest of what is stored in it")
			}

			w.API.TakeWrites()
			w.Converge(hcl("1.27", "second"))
			assert.Len(t, w.API.TakeWrites(), 2, "another edit reaches no follower")

			for _, id := range []string{"cluster", "cluster_filled"} {
				w.API.Drift("cluster", id, func(d fakeapi.Document) { d["version"] = "1.28.1" })
			}
			assert.Equal(t, updates("fake_layer.of_cluster", "fake_layer.of_cluster_filled"),
				w.Converge(hcl("1.28.1", "second")).Actions, "a remote change that the user adopts does")
		})
	}
}

// Read stores null for no blocks, where Terraform has an empty list.
func TestAbsentBlocksInARespelledElementMoveNoDigest(t *testing.T) {
	harness.Table(t)
	startClusters(t, ruled).Converge(`resource "fake_cluster_blocks" "c" {
  id = "c"
  pools { name = "Web" }
  pools { name = "Db" }
}
` + follower("fake_layer", "f", "fake_cluster_blocks.c"))
}

func TestOneWayRuleOfASourceHoldsInRead(t *testing.T) {
	harness.Table(t)
	w := startClusters(t, typed)
	w.API.Respell("cluster", nil)
	w.Write(ignores("cluster_bare", "c", "[version]", `version = "1.27"`) + follower("fake_layer", "f", "fake_cluster_bare.c"))
	w.Plan().Apply()
	w.API.Drift("cluster", "cluster_bare-c", func(d fakeapi.Document) { d["version"] = "1.27.3" })
	w.RequireEmptyPlan()
	w.API.Drift("cluster", "cluster_bare-c", func(d fakeapi.Document) { d["version"] = "1.28.3" })
	assert.Equal(t, updates("fake_layer.f"), w.Plan().Actions)
}

func TestFailedUpdateMovesNoDigestOfARespelledSource(t *testing.T) {
	harness.Table(t)
	w := startClusters(t, ruled)
	hcl := func(version string) string { return ignores("cluster_partial", "c", "[]", "version = "+version) }
	w.Write(hcl(`"1.27"`))
	w.Plan().Apply()
	before := w.State()["fake_cluster_partial.c"].Attributes
	w.Write(hcl(`"1.28"`))
	w.API.FailNext(http.MethodPut, fakeapi.DocumentPath("cluster", "cluster_partial-c"))
	require.Len(t, w.Plan().TryApply().Errors, 1)
	assert.Equal(t, before, w.State()["fake_cluster_partial.c"].Attributes)
}

func TestFuncThatReadsARespelledAttributeConverges(t *testing.T) {
	harness.Table(t)
	harness.Needs(t, harness.WriteOnly)
	w := startClusters(t, ruled)
	hcl := func(user, password string) string {
		return ignores("user", "u", "[]", fmt.Sprintf("note = %q\npassword_wo = %q", user, password))
	}
	w.Converge(hcl("jo", "1"))
	assert.Equal(t, updates("fake_user.u"), w.Converge(hcl("JO", "2")).Actions)
}
