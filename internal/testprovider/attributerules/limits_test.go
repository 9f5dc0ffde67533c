package attributerules

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// identified takes its identity from the name that the API gives.
type identified struct{ provider.Document }

func (identified) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema.Attributes = map[string]identityschema.Attribute{"name": identityschema.StringAttribute{RequiredForImport: true}}
}

func (d identified) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	d.Document.Create(ctx, req, resp)
	resp.Diagnostics.Append(identify(ctx, resp.State, resp.Identity)...)
}

func (d identified) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	d.Document.Read(ctx, req, resp)
	resp.Diagnostics.Append(identify(ctx, resp.State, resp.Identity)...)
}

func identify(ctx context.Context, state tfsdk.State, identity *tfsdk.ResourceIdentity) diag.Diagnostics {
	var name types.String
	diags := state.GetAttribute(ctx, path.Root("name"), &name)
	return append(diags, identity.SetAttribute(ctx, path.Root("name"), name)...)
}

var limits = serve("limits", func(k kit) provider.Fake {
	masked := schema.StringAttribute{Optional: true, CustomType: semequal.StringType{SemanticEqualityFunc: semequal.Func(equiv.Masked())}}
	f := managing(
		document("tags", attributes{"tags": k.setOf(types.StringType, fold)}, nil),
		document("typed_mask", attributes{"users": k.objectList(attributes{"name": k.text(), "secret": masked}, byName)}, nil),
		document("ruled_mask", attributes{"users": k.objectList(attributes{"name": k.text(), "secret": k.text(semequal.By(equiv.Masked()))}, byName)}, nil),
		document("typed_tags", attributes{"groups": k.objectSet(attributes{"tags": k.setOf(foldType)}, semequal.Unordered())}, nil),
		document("ignoring", attributes{"tags": k.mapOf(types.StringType, fold), "rules": k.objectList(attributes{"name": k.text(fold), "val": k.text()}, byName)}, nil),
		document("settable", attributes{"groups": k.objectSet(attributes{"rules": k.objectList(attributes{"mode": schema.StringAttribute{Optional: true, Computed: true}})})}, nil),
		identified{document("identified", attributes{"name": k.text(fold)}, nil)},
	)
	f.Data = []datasource.DataSource{provider.DocumentSource{Kind: "report", Definition: datasourceschema.Schema{
		Attributes: map[string]datasourceschema.Attribute{
			"id": datasourceschema.StringAttribute{Required: true},
			"rows": datasourceschema.ListNestedAttribute{Optional: true, Validators: on[validator.List](k, byName), NestedObject: datasourceschema.NestedAttributeObject{
				Attributes: map[string]datasourceschema.Attribute{
					"name":  datasourceschema.StringAttribute{Required: true, Validators: on[validator.String](k, fold)},
					"total": datasourceschema.StringAttribute{Computed: true, Validators: on[validator.String](k, empty)},
				},
			}},
		},
	}}}
	return f
})

func TestLimitsThatFailAnApply(t *testing.T) {
	w := harness.New(t, limits.ruled, newAPI())
	w.API.Respell("tags", merging(`{"tags":["a"]}`))
	for _, kind := range []string{"typed_mask", "ruled_mask"} {
		w.API.Respell(kind, merging(`{"users":[{"name":"b","secret":"****"},{"name":"a","secret":"****"}]}`))
	}

	const users = `users = [{ name = "a", secret = "one" }, { name = "b", secret = "two" }]`
	w.Write(block("tags", "r", `tags = ["a", "A"]`) + block("typed_mask", "r", users) + block("ruled_mask", "r", users))
	applied := w.Plan().TryApply()
	const inconsistent = "inconsistent result after apply"
	assert.Contains(t, applied.Errors.About("fake_tags.r").String(), inconsistent, "an API that collapses two elements")
	assert.Contains(t, applied.Warnings.About("fake_tags.r").String(), "Remove the duplicate")
	assert.Contains(t, applied.Errors.About("fake_typed_mask.r").String(), inconsistent, "the framework runs a one-way type by index")
	assert.Empty(t, applied.Errors.About("fake_ruled_mask.r"))
}

func TestSecondSpellingInASetOfACustomType(t *testing.T) {
	harness.Table(t)
	w := harness.New(t, limits.ruled, newAPI())
	w.Converge(block("typed_tags", "r", `groups = [{ tags = ["a", "b"] }]`))
	w.API.Drift("typed_tags", "r", merging(`{"groups":[{"tags":["a","A","B"]}]}`))
	w.Use(limits.control)
	w.RequireEmptyPlan()

	w.Use(limits.ruled)
	plan := w.Plan()
	assert.Contains(t, plan.Warnings.String(), "Remote Elements Mean the Same: The API holds elements of groups[*].tags")
	plan.Apply()
	assertJSON(t, `[{"tags":["a","b"]}]`, w.API.Document("typed_tags", "r")["groups"])
	w.RequireEmptyPlan()
}

// It is Terraform's own fault, which the random schemas stay clear of.
func TestOldTerraformLosesSetElementsThatArePartlyComputed(t *testing.T) {
	if harness.Under(t).Version.Segments()[1] > 3 {
		t.Skip("needs version 1.3")
	}
	w := harness.New(t, limits.control, newAPI())
	w.API.Respell("settable", merging(`{"groups":[{"rules":[{"mode":"auto"},{"mode":"x"}]}]}`))
	w.Write(block("settable", "r", `groups = [{ rules = [{}, { mode = "x" }] }]`))
	w.Plan().Apply()
	assert.Len(t, w.Plan().Actions, 1)
}

func TestLimitRulesDoNotReachIdentity(t *testing.T) {
	harness.Needs(t, harness.Identity)
	w := harness.New(t, limits.ruled, newAPI())
	w.Converge(block("identified", "r", `name = "a"`))
	w.API.Drift("identified", "r", merging(`{"name":"A"}`))
	assert.Contains(t, w.TryPlan().Errors.String(), "Unexpected Identity Change")
}

func TestIgnoreChangesOfOnePart(t *testing.T) {
	harness.Table(t)
	w := harness.New(t, limits.ruled, newAPI())
	w.API.Respell("ignoring", func(d fakeapi.Document) { slices.Reverse(d["rules"].([]any)) })
	hcl := block("ignoring", "r", `tags = { own = "a", theirs = "b" }`, `rules = [{ name = "p", val = "1" }, { name = "q", val = "2" }]`,
		`lifecycle { ignore_changes = [tags["theirs"], rules[1].val] }`)
	w.Write(hcl)
	w.Plan().Apply()
	w.API.Drift("ignoring", "r", merging(`{"tags":{"own":"A","theirs":"c"},"rules":[{"name":"Q","val":"3"},{"name":"P","val":"1"}]}`))
	w.RequireEmptyPlan()
	respelled := strings.NewReplacer(`"a"`, `"A"`, `"p"`, `"P"`).Replace(hcl)
	playOut(t, w, respelled).converged(t, "fake_ignoring.r", quiet)
	w.API.Drift("ignoring", "r", merging(`{"rules":[{"name":"Q","val":"2"},{"name":"P","val":"3"}]}`))
	assert.Len(t, w.Plan().Actions, 1)
}

func TestDataSourceKeepsWhatIsComputed(t *testing.T) {
	w := harness.New(t, limits.ruled, newAPI())
	w.API.Drift("report", "r", merging(`{"rows":[{"name":"A","total":""},{"name":"B","total":"2"}]}`))
	w.Write(strings.Replace(block("report", "r", `rows = [{ name = "b" }, { name = "a" }]`), "resource", "data", 1))
	w.Plan().Apply()
	assertJSON(t, `[{"name":"b","total":"2"},{"name":"a","total":""}]`, w.State()["data.fake_report.r"].Attributes["rows"])
}
