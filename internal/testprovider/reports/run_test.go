package reports

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

var served = harness.Provider{Name: "reports", Serve: serve}

func TestMain(m *testing.M) { harness.Main(m, served) }

func subjects(withMended bool) (all []subject) {
	for _, r := range reports {
		all = append(all, r.asFiled(), r.asTwin())
		if withMended {
			all = append(all, r.asMended()...)
		}
	}
	return all
}

// A run has, for each step, what Terraform said and what the author's file then held.
type run struct {
	outcomes [steps]harness.Outcome
	file     [steps]string
}

// takeSteps takes all subjects through the steps in one configuration.
func takeSteps(t *testing.T, all []subject, authorsMode bool) (r run) {
	api := fakeapi.New()
	remotes := make([]remote, len(all))
	for i, s := range all {
		remotes[i].subject = s
		api.Handle("/"+s.typeName, remotes[i].handle)
	}
	w := harness.New(t, served, api)
	file := filepath.Join(t.TempDir(), "findings")
	if authorsMode {
		w.Setenv("TF_PROVIDER_EXPLAIN", file)
	}
	record := func(at step, outcome harness.Outcome) {
		text, err := os.ReadFile(file)
		if !errors.Is(err, fs.ErrNotExist) {
			require.NoError(t, err)
		}
		r.outcomes[at], r.file[at] = outcome, string(text)
	}

	w.Write("")
	w.WriteFile("main.tf.json", configuration(t, all, create))
	record(create, w.TryApply())

	api.Do(func() {
		for i := range remotes {
			remotes[i].stored = overlay(remotes[i].stored, remotes[i].drift)
		}
	})
	w.WriteFile("terraform.tfstate", agedState(t, w.StateFile(), all))
	w.WriteFile("main.tf.json", configuration(t, all, plan))
	planned := w.Plan()
	record(plan, planned.Outcome)
	record(update, planned.TryApply())

	w.WriteFile("main.tf.json", configuration(t, all, replan))
	record(replan, w.TryPlan().Outcome)
	return r
}

func configuration(t *testing.T, all []subject, at step) string {
	data := object{}
	resources := object{"terraform_data": data}
	imports := []object{}
	if at == replan {
		data["pending"] = object{"input": "petrel3"} // Its output is unknown.
	}
	for _, s := range all {
		if s.unknown != "" && at != replan {
			continue // A plan that fails would leave nothing to apply.
		}
		body := overlay(object{"name": defaultName}, s.config)
		if at != create {
			body = overlay(body, s.edit)
		}
		if s.unknown != "" {
			body[s.unknown] = "${terraform_data.pending.output}"
		}
		resources[s.typeName] = object{"it": body}
		if s.feeds != "" {
			data[s.typeName] = object{"triggers_replace": "${" + s.address() + "." + s.feeds + "}"}
		}
		if s.imported && at == plan {
			imports = append(imports, object{"to": s.address(), "id": objectID})
		}
	}
	return marshal(t, object{"resource": resources, "import": imports})
}

// agedState forgets what is to be imported, and has what an older release would have stored.
func agedState(t *testing.T, text string, all []subject) string {
	var state object
	require.NoError(t, json.Unmarshal([]byte(text), &state))
	var kept []any
	for _, entry := range state["resources"].([]any) {
		stored := entry.(object)
		i := slices.IndexFunc(all, func(s subject) bool { return s.typeName == stored["type"] })
		if i >= 0 && all[i].oldState != "" {
			instance := stored["instances"].([]any)[0].(object)
			instance["attributes"] = overlay(instance["attributes"].(object), all[i].oldState)
			delete(instance, "private")
		}
		if i < 0 || !all[i].imported {
			kept = append(kept, stored)
		}
	}
	state["resources"] = kept
	return marshal(t, state)
}

func marshal(t *testing.T, value any) string {
	text, err := json.MarshalIndent(value, "", " ")
	require.NoError(t, err)
	return string(text)
}

// said returns Terraform's errors about a subject in one step, and what it plans for it.
func (r run) said(s subject, at step) string {
	outcome := r.outcomes[at]
	said := outcome.Errors.About(s.address()).String()
	if action := outcome.Actions[s.address()]; action != "" {
		said += "\nplans " + action
	}
	if action := outcome.Actions["terraform_data."+s.typeName]; action != "" {
		said += "\ndependent: " + action
	}
	return said
}
