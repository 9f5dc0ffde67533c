package attributerules

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// The API echoes these, so that the control can be held to the same stories.
var echoed = serve("echoed", func(k kit) provider.Fake {
	return managing(document("echo", attributes{
		"note": k.text(), "project": k.text(), "network": k.text(aNetwork), "billing": k.text(),
		"class": k.text(whenFree), "capacity": k.number(whenFree), "limits": k.mapOf(types.StringType, whenFree),
		"seed": k.text(createOnly), "size": k.number(createOnly), "images": k.mapOf(types.StringType, createOnly),
		"list":  k.listOf(types.StringType, semequal.Unordered()),
		"users": k.objectList(attributes{"name": k.text(), "role": k.text()}, byName),
	}, nil))
})

// Each edit means nothing, and has a part that is unknown whenever the tick changes.
var withAnUnknown = map[string]change{
	"qualified": {inP + `network = "projects/p/networks/a"`, `project = <p>; network = "a"`},
	"ignored":   {freeTier + `capacity = 1`, `billing = <free>; capacity = 2`},
	"reordered": {`list = ["a", "b"]`, `list = [<b>, "a"]`},
	"users": {
		`users = [{ name = "a", role = "x" }, { name = "b", role = "y" }]`,
		`users = [{ name = "b", role = <y> }, { name = "a", role = "x" }]`,
	},
}

func echoes(changes map[string]change, side func(change) string) string {
	return blocksOf("echo", changes, func(c change) string { return spellOut.Replace(side(c)) })
}

func TestSavedPlanWithAnUnknownAppliesAnywhere(t *testing.T) {
	const byVariable = "variable \"n\" { default = 2 }\n"
	before, after := echoes(withAnUnknown, beforeChange), echoes(withAnUnknown, afterChange)
	echoed.withAndWithout(t, func(t *testing.T, served harness.Provider) {
		w := harness.New(t, served, newAPI())
		w.Confine()
		setUp(t, w, tick(1)+before)
		require.NoError(t, w.Exec.StateRm(t.Context(), "fake_echo.qualified"))
		w.Import("fake_echo.qualified", "qualified")
		old := w.StateFile()
		check := func(step string, plan *harness.Plan, apply func(...tfexec.ApplyOption) harness.Outcome) {
			t.Helper()
			w.API.TakeRequests()
			assert.Len(t, plan.Actions, len(withAnUnknown)+1, step)
			assert.Empty(t, apply().Errors, step)
			if served.Name == echoed.ruled.Name {
				assert.NotContains(t, fmt.Sprint(w.API.TakeWrites()), "/echo/", step)
			}
		}

		w.Write(byVariable + block("tick", "t", "n = var.n") + after)
		plan := w.Plan()
		w.Plan(tfexec.Var("n=1"))
		check("after a plan with other variables", plan, plan.TryApply)

		w.WriteFile("terraform.tfstate", old)
		plan = w.Plan(noRefresh)
		check("on a fresh checkout", plan, plan.TryApplyElsewhere)
		w.RequireEmptyPlan()

		w.Write(block("tick", "t", "n = uuid()") + after)
		for range 2 {
			plan = w.Plan()
			check("with a value that is unknown on every run", plan, plan.TryApplyElsewhere)
		}
		assert.Empty(t, w.StrayFiles())
	})
}

func TestResourcesWithTheSameStateDoNotDisturbEachOther(t *testing.T) {
	twin := func(name string, lines ...string) string {
		return strings.Replace(block("echo", name, lines...), fmt.Sprintf("id = %q", name), `id = "twin"`, 1)
	}
	hcl := func(n int, unknown, known, note string) string {
		return tick(n) + "provider \"fake\" {}\nprovider \"fake\" { alias = \"other\" }\n" +
			twin("first", unknown) + twin("aliased", unknown, "provider = fake.other", "depends_on = [fake_echo.first]") +
			strings.ReplaceAll(twin("unknown", unknown, note)+twin("known", known, note), `"twin"`, `"edited"`)
	}
	const inOrder = `list = ["a", "b"]`
	echoed.withAndWithout(t, func(t *testing.T, served harness.Provider) {
		w := harness.New(t, served, newAPI())
		workspaces := []string{"blue", "green"}
		for _, name := range workspaces {
			require.NoError(t, w.Exec.WorkspaceNew(t.Context(), name))
			setUp(t, w, hcl(1, inOrder, inOrder, ""))
		}
		w.Write(hcl(2, "list = ["+later("b")+`, "a"]`, `list = ["b", "a"]`, `note = "new"`))
		plans := map[string]*harness.Plan{}
		for _, name := range workspaces {
			require.NoError(t, w.Exec.WorkspaceSelect(t.Context(), name))
			plans[name] = w.Plan()
		}
		for _, name := range workspaces {
			require.NoError(t, w.Exec.WorkspaceSelect(t.Context(), name))
			assert.Len(t, plans[name].Apply().Actions, 5)
			w.RequireEmptyPlan()
		}
		assert.Equal(t, "new", w.API.Document("echo", "edited")["note"])
	})
}

func TestPlanThatIsNeverAppliedLeavesNoTrace(t *testing.T) {
	after := echoes(withAnUnknown, afterChange)
	echoed.withAndWithout(t, func(t *testing.T, served harness.Provider) {
		w := harness.New(t, served, newAPI())
		setUp(t, w, tick(1)+echoes(withAnUnknown, beforeChange))
		setUp(t, w, tick(1)+after)
		w.Write(tick(2) + after)
		assert.Len(t, w.Plan().Actions, len(withAnUnknown)+1)
		w.Write(tick(1) + after)
		w.RequireEmptyPlan(noRefresh)
	})
}

func TestIgnoredUnknownThatTurnsOutNullTakesOneApply(t *testing.T) {
	changes := map[string]change{}
	for _, name := range []string{"seed", "size", "class", "capacity"} {
		before, after := freeTier+name+` = "5"; note = `, freeTier+name+` = fake_tick.t.blank == "" ? null : "5"; note = `
		changes[name] = change{before + `"n"`, after + `"n"`}
		changes[name+"_beside_a_secret"] = change{before + `"n"`, after + `sensitive("n")`}
	}
	echoed.withAndWithout(t, func(t *testing.T, served harness.Provider) {
		w := harness.New(t, served, newAPI())
		setUp(t, w, tick(1)+echoes(changes, beforeChange))
		r := playOut(t, w, tick(2)+echoes(changes, afterChange))
		for name := range changes {
			r.converged(t, "fake_echo."+name, update)
		}
	})
}

func TestIgnoreChangesByIndexAfterAReorder(t *testing.T) {
	harness.Table(t)
	const root, bob = `{ name = "root", role = "admin" }`, `{ name = "bob", role = "dev" }`
	const reordered = "users = [" + bob + ", " + root + "]"
	echoed.withAndWithout(t, func(t *testing.T, served harness.Provider) {
		w := harness.New(t, served, newAPI())
		setUp(t, w, block("echo", "r", "users = ["+root+", "+bob+"]"))
		setUp(t, w, block("echo", "r", reordered))
		w.Write(block("echo", "r", reordered, "lifecycle { ignore_changes = [users[0].role] }"))
		w.RequireEmptyPlan()
		assert.Contains(t, fmt.Sprint(w.API.Document("echo", "r")), "name:bob role:dev")
	})
}

func TestSecretThatIsTakenOutOfTheConfigurationIsNotPrinted(t *testing.T) {
	changes := map[string]change{}
	for _, name := range []string{"seed", "class"} {
		changes[name] = change{freeTier + name + ` = sensitive("hunter2")`, freeTier + name + ` = "unused"`}
	}
	for _, name := range []string{"images", "limits"} {
		changes[name] = change{
			freeTier + name + ` = { a = "1", b = sensitive("hunter2") }`, freeTier + name + ` = { a = "1" }`,
		}
	}
	echoed.withAndWithout(t, func(t *testing.T, served harness.Provider) {
		w := harness.New(t, served, newAPI())
		setUp(t, w, echoes(changes, beforeChange))
		r := playOut(t, w, echoes(changes, afterChange))
		for name := range changes {
			r.converged(t, "fake_echo."+name, update)
		}
		assert.NotContains(t, r.plan.Text()+w.Plan(tfexec.Destroy(true)).Text(), "hunter2")
		assert.NotContains(t, w.StateFile(), "hunter2", "terraform show prints state")
	})
}
