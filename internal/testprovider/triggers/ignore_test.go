package triggers

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

// login reads an ordinary attribute and a write-only one from the configuration.
var login = planmodifier.Func(func(ctx context.Context, req planmodifier.SourceRequest) (attr.Value, diag.Diagnostics) {
	var note, password types.String
	diags := req.Config.GetAttribute(ctx, path.Root("note"), &note)
	diags.Append(req.Config.GetAttribute(ctx, path.Root("password_wo"), &password)...)
	return types.ListValueMust(types.StringType, []attr.Value{note, password}), diags
}).Secret()

// ignoring has an account for each kind of source that can stand beside a write-only password.
var ignoring = harness.Stock("ignoring", func() provider.Fake {
	of := func(name string) planmodifier.Source { return planmodifier.Attributes(path.MatchRoot(name)) }
	beside := func(name string, other planmodifier.Source) wired {
		w := account(name, planmodifier.UpdateTriggeredBy(of("password_wo"), other))
		w.Definition.Attributes["source"] = schema.StringAttribute{Optional: true}
		w.Definition.Attributes["key_wo"] = schema.StringAttribute{Optional: true, WriteOnly: true}
		return w
	}
	seen := plainAccount("seen")
	seen.Definition.Attributes["keys_wo"] = schema.MapAttribute{Optional: true, WriteOnly: true, ElementType: types.StringType}
	seen.modifyPlan = func(_ context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		resp.Diagnostics.AddWarning("Config", fmt.Sprint(provider.ToJSON(req.Config.Raw, req.Config.Raw.Type())))
	}
	return provider.Fake{Managed: []resource.Resource{
		seen, layer("layer"),
		account("alone", planmodifier.UpdateTriggeredBy(of("password_wo"))),
		account("published", planmodifier.Digest(of("password_wo").Secret())),
		account("login", planmodifier.UpdateTriggeredBy(login)),
		beside("note", of("note")), beside("key", of("key_wo")), beside("users", of("users")),
		beside("file", planmodifier.File(path.MatchRoot("source"))),
		beside("func", planmodifier.Func(func(context.Context, planmodifier.SourceRequest) (attr.Value, diag.Diagnostics) {
			return types.StringValue(os.Getenv(buildVariable)), nil
		})),
	}}
})

func startIgnoring(t *testing.T) *harness.Workspace {
	harness.Needs(t, harness.WriteOnly)
	return harness.New(t, ignoring, newAPI())
}

func ignores(kind, name, ignored string, lines ...string) string {
	return fmt.Sprintf("resource \"fake_%s\" %q {\n id = \"%[1]s-%[2]s\"\n%s\n lifecycle { ignore_changes = %s }\n}\n",
		kind, name, strings.Join(lines, "\n"), ignored)
}

// This is why a salted digest has parts. The resource does without the library.
func TestPlansSeeIgnoreChangesAndTheApplyDoesNot(t *testing.T) {
	w := startIgnoring(t)
	hcl := func(text string) string {
		return ignores("seen", "a", `[password_wo, note, users[0].token_wo, keys_wo["a"]]`, strings.ReplaceAll(`
  password_wo = "X"
  note        = "X"
  pin         = "X"
  keys_wo     = { a = "X", b = "X" }
  users       = [{ name = "a", token_wo = "X" }, { name = "b", token_wo = "X" }]`, "X", text))
	}
	w.Write(hcl("1"))
	w.Plan().Apply()
	w.Write(hcl("2"))
	plan := w.Plan()
	const seen = "map[id:seen-a keys_wo:map[b:2] note:1 pin:2 users:[map[name:a] map[name:b token_wo:2]]]"
	assert.Contains(t, plan.Warnings.String(), seen)
	assert.Contains(t, plan.Apply().Warnings.String(), seen)
	assert.Equal(t,
		"map[id:seen-a keys_wo:map[a:2 b:2] note:2 password_wo:2 pin:2 users:[map[name:a token_wo:2] map[name:b token_wo:2]]]",
		fmt.Sprint(w.API.Document("account", "seen-a")["configured"]))
}

func TestIgnoredOrRemovedWriteOnlyValueTriggersNothing(t *testing.T) {
	harness.Table(t)
	w := startIgnoring(t)
	hcl := func(password, pin string) string {
		set := []string{"password_wo = " + password, `note = "jo"`, "pin = " + pin}
		return ignores("alone", "one", "[password_wo]", set...) + ignores("alone", "all", "all", set...) +
			ignores("note", "all", "all", set...) + ignores("login", "one", "[password_wo]", set...) +
			ignores("published", "one", "[password_wo]", set...) +
			ignores("alone", "heeded", "[]", set...) + ignores("note", "heeded", "[]", set...) + `
resource "fake_layer" "follower" {
  id                  = "follower"
  update_triggered_by = [fake_alone.one.password_digest, fake_published.one.password_digest]
}`
	}
	w.Converge(hcl(`"1"`, "null"))
	assert.Equal(t, updates("fake_alone.heeded", "fake_note.heeded"), w.Converge(hcl(`"2"`, "null")).Actions)
	w.Write(hcl("null", "null"))
	w.RequireEmptyPlan()

	edited := w.Converge(hcl(`"2"`, `"0000"`)).Actions
	assert.Len(t, edited, 5)
	assert.NotContains(t, edited, "fake_layer.follower", "another edit moves no digest")
}

func TestOtherSourcesTriggerBesideAnIgnoredOne(t *testing.T) {
	harness.Table(t)
	w := startIgnoring(t)
	hcl := func(ignored, other string) string {
		password, text := fmt.Sprintf("password_wo = %q", ignored), fmt.Sprintf("%q", other)
		users := fmt.Sprintf(`users = [{ name = "a", token_wo = %q }, { name = "b", token_wo = %q }]`, ignored, other)
		return ignores("note", "a", "[password_wo]", password, "note = "+text) +
			ignores("key", "a", "[password_wo]", password, "key_wo = "+text) +
			ignores("users", "a", "[users[0].token_wo]", users) +
			ignores("file", "a", "all", password, `source = "f"`) +
			ignores("func", "a", "[password_wo]", password) +
			ignores("login", "a", "[password_wo]", password, "note = "+text) +
			// The func reads an ignored attribute that is not write-only.
			ignores("login", "b", "[note]", "password_wo = "+text, fmt.Sprintf("note = %q", ignored))
	}
	outside := func(text string) {
		w.WriteFile("f", text)
		w.Setenv(buildVariable, text)
	}
	outside("1")
	w.Write(hcl("1", "1"))
	w.Plan().Apply()
	before := w.State()
	w.Write(hcl("2", "1"))
	w.RequireEmptyPlan()

	outside("2")
	assert.Len(t, w.Converge(hcl("2", "2")).Actions, len(before))
	for address, after := range w.State() {
		require.NotNil(t, after.Attributes["password_digest"], address)
		assert.NotEqual(t, before[address].Attributes["password_digest"], after.Attributes["password_digest"], address)
	}
}
