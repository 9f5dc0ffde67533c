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

func subjects(reports []report, withMended bool) (all []subject) {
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
	w.Write("")
	for at := range steps {
		present := slices.DeleteFunc(slices.Clone(all), func(s subject) bool { return !s.takes(at) })
		w.WriteFile("main.tf.json", configuration(t, present, at))
		if at != create {
			w.WriteFile("terraform.tfstate", stateFor(t, w.StateFile(), present, at))
		}
		if at == plan || at == replan {
			r.outcomes[at] = w.TryPlan().Outcome
		} else {
			r.outcomes[at] = w.TryApply()
		}
		require.NotEmpty(t, r.outcomes[at].Actions, "step %d has planned nothing: %s", at, r.outcomes[at].Errors)
		if at == create {
			api.Do(func() { driftAll(remotes) })
		}
		text, err := os.ReadFile(file)
		if !errors.Is(err, fs.ErrNotExist) {
			require.NoError(t, err)
		}
		r.file[at] = string(text)
	}
	return r
}

func driftAll(remotes []remote) {
	for i, r := range remotes {
		remotes[i].stored = overlay(r.stored, r.drift)
	}
}

// takes reports whether the subject is in a step. It leaves once it has shown
// all that is asked of it, since an apply costs the square of the resources in state.
func (s subject) takes(at step) bool {
	if s.unknown != "" {
		return at == replan // A plan that fails would leave nothing to apply.
	}
	return at <= s.shows.step || s.mend != nil || s.lasts()
}

// lasts reports whether the symptom is a diff that no apply removes.
func (s subject) lasts() bool { return s.shows.step == plan && s.stores != "" && !s.imported }

func configuration(t *testing.T, all []subject, at step) string {
	data := object{"pending": object{"input": at}} // It changes in each step, so its output is unknown.
	resources := object{"terraform_data": data}
	imports := []object{}
	for _, s := range all {
		body := overlay(object{"name": defaultName}, s.config)
		if at != create {
			body = overlay(body, s.edit)
		}
		if s.unknown != "" {
			body[s.unknown] = "${jsondecode(terraform_data.pending.output)}" // It fits any type.
		}
		resources[s.typeName] = object{"it": body}
		if s.feeds != "" {
			data[s.typeName] = object{"triggers_replace": "${" + s.address() + "." + s.feeds + "}"}
		}
		if s.imported && at != create {
			imports = append(imports, object{"to": s.address(), "id": objectID})
		}
	}
	return marshal(t, object{"resource": resources, "import": imports})
}

// stateFor keeps only the given subjects. After the first apply it also forgets
// what is to be imported, and puts in what an older release would have stored.
func stateFor(t *testing.T, text string, present []subject, at step) string {
	var state object
	require.NoError(t, json.Unmarshal([]byte(text), &state))
	var kept []any
	for _, entry := range state["resources"].([]any) {
		stored := entry.(object)
		i := slices.IndexFunc(present, func(s subject) bool { return s.typeName == stored["type"] || s.typeName == stored["name"] })
		if i < 0 || at == plan && present[i].imported {
			continue
		}
		if at == plan && present[i].oldState != "" {
			instance := stored["instances"].([]any)[0].(object)
			instance["attributes"] = overlay(instance["attributes"].(object), present[i].oldState)
			delete(instance, "private")
		}
		kept = append(kept, stored)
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
