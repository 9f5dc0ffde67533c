package attributerules

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

// An outlook is an edit of one resource, with the action and the unknowns that it must plan.
// Cases are named "kind.name".
type outlook struct{ before, after, action, unknown string }

func beforeAndAfter(cases map[string]outlook) (before, after string) {
	before, after = tick(0), tick(1)
	for address, c := range cases {
		kind, name, _ := strings.Cut(address, ".")
		before, after = before+block(kind, name, c.before), after+block(kind, name, c.after)
	}
	return before, after
}

// applyAsPlanned holds the next plan to the cases, applies it, and requires an empty one.
func applyAsPlanned(t *testing.T, w *harness.Workspace, cases map[string]outlook) *harness.Plan {
	t.Helper()
	plan := w.Plan()
	for address, c := range cases {
		assert.Equal(t, c.action, plan.Actions["fake_"+address], address)
		assert.Equal(t, c.unknown, unknownPaths(plan, "fake_"+address), address)
	}
	plan.Apply()
	w.RequireEmptyPlan()
	return plan
}

// unknownPaths returns the sorted paths of what is unknown in the plan of a resource.
func unknownPaths(plan *harness.Plan, address string) string {
	var found []string
	var walk func(at string, mark any)
	walk = func(at string, mark any) {
		switch mark := mark.(type) {
		case map[string]any:
			for name, below := range mark {
				walk(at+"."+name, below)
			}
		case []any:
			for i, below := range mark {
				walk(fmt.Sprint(at, ".", i), below)
			}
		case bool:
			if mark {
				found = append(found, at[1:])
			}
		}
	}
	walk("", plan.Change(address).AfterUnknown)
	slices.Sort(found)
	return strings.Join(found, " ")
}
