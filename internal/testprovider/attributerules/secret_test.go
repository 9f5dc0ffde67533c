package attributerules

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var secrets = serve("secrets", func(k kit) provider.Fake {
	keysBy, whole := semequal.KeysBy(equiv.Fold()), semequal.Unordered()
	hiddenList, hiddenMap := k.listOf(types.StringType, whole), k.mapOf(types.StringType, keysBy, fold)
	hiddenList.Sensitive, hiddenMap.Sensitive = true, true
	return managing(document("s", attributes{
		"note": k.text(), "name": k.text(fold), "json": k.text(semequal.By(equiv.JSON())),
		"list": k.listOf(types.StringType, whole), "hidden_list": hiddenList,
		"map": k.mapOf(types.StringType, keysBy), "hidden_map": hiddenMap,
		"key":  k.text(semequal.By(equiv.New(func(s string) (string, error) { panic(s) }))),
		"func": k.text(semequal.EqualWhen(func(_ context.Context, prior, _ types.String) (bool, diag.Diagnostics) { panic(prior) })),
		"reconcile": k.text(semequal.Reconcile(func(_ context.Context, req semequal.Request[types.String]) (types.String, diag.Diagnostics) {
			return req.Prior, diag.Diagnostics{diag.NewErrorDiagnostic("No Answer", "the directory is down")}
		})),
	}, nil))
})

// Terraform marks a secret by its index or key in the configuration.
func TestNewOrderOrKeySpellingPrintsNoSecret(t *testing.T) {
	all := func(list, entries string) (hcl string) {
		for _, name := range []string{"list", "hidden_list"} {
			hcl += block("s", name, name+" = "+strings.ReplaceAll(list, "SECRET", `sensitive("secret-`+name+`")`))
		}
		for _, name := range []string{"map", "hidden_map"} {
			hcl += block("s", name, name+" = "+strings.ReplaceAll(entries, "SECRET", `sensitive("secret-`+name+`")`))
		}
		return hcl
	}
	w := harness.New(t, secrets.ruled, newAPI())
	w.Write(all(`["a", SECRET]`, `{ token = SECRET }`))
	w.Plan().Apply()
	w.Write(all(`[SECRET, "a"]`, `{ Token = SECRET }`))
	plan := w.Plan()
	plan.Apply()
	printed := plan.Text() + w.Plan(tfexec.Destroy(true)).Text()
	assert.Len(t, plan.Actions, 4)
	assert.NotContains(t, printed, "secret-")
}

func TestLogNamesRuleAndPathButNoValue(t *testing.T) {
	w := harness.New(t, secrets.ruled, newAPI())
	w.API.Respell("s", merging(`{"name":"SECRET","hidden_map":{"SECRET":"SECRET"},"list":["secret1","secret2"]}`))
	const rest = "hidden_map = { secret = \"secret\" }\nlist = [\"secret2\", \"secret1\"]"
	w.Write(block("s", "r", `name = sensitive("secret")`, rest))
	plan := w.Plan()
	applying := w.ProviderLog(func() { plan.Apply() })
	for _, kept := range [][2]string{{"name", "By(Fold)"}, {"hidden_map", "KeysBy(Fold)"}, {"hidden_map[*]", "By(Fold)"}, {"list", "Unordered"}} {
		assert.True(t, logged(applying, kept[0], kept[1]), "%s is not in\n%s", kept, applying)
	}
	w.Write(block("s", "r", `name = sensitive("Secret")`, rest))
	planning := w.ProviderLog(func() { w.RequireEmptyPlan(noRefresh) })
	assert.True(t, logged(planning, "name", "By(Fold)"), planning)
	assert.NotRegexp(t, `(?i)secret\b|secret\d`, applying+planning)
}

func logged(log, path, rule string) bool {
	for line := range strings.Lines(log) {
		if fields := strings.Fields(strings.ReplaceAll(line, `"`, "")); slices.Contains(fields, "path="+path) && slices.Contains(fields, "rule="+rule) {
			return true
		}
	}
	return false
}

func TestRuleThatFailsWarnsAndLosesNothing(t *testing.T) {
	warnings := map[string]string{"key": "Attribute Rule Panicked", "func": "Attribute Rule Panicked", "reconcile": "No Answer", "json": "Value Compared Exactly"}
	blocks := []string{block("s", "bystander")}
	for name := range warnings {
		blocks = append(blocks, block("s", name, name+` = sensitive("hunter2")`))
	}
	hcl := strings.Join(blocks, "")
	w := harness.New(t, secrets.ruled, newAPI())
	w.API.Respell("s", func(d fakeapi.Document) {
		if name := d["id"].(string); d[name] != nil {
			d[name] = "HUNTER2"
		}
	})
	w.Write(hcl)
	plan := w.Plan()
	var applied harness.Outcome
	log := w.ProviderLog(func() { applied = plan.TryApply() })
	state := w.State()
	assert.Empty(t, state["fake_s.bystander"].Status)
	for name, warning := range warnings {
		assert.Contains(t, applied.Warnings.About("fake_s."+name).String(), warning)
		assert.Equal(t, "HUNTER2", state["fake_s."+name].Attributes[name], "the values count as different")
	}
	next := w.Plan()
	assert.Len(t, next.Actions, len(warnings))
	assert.NotRegexp(t, "(?i)hunter2", log+applied.Warnings.String()+next.Warnings.String())
}
