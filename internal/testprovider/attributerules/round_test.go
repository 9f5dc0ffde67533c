package attributerules

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

// Tests pack many resources into one configuration, and judge each one apart from the others.

const (
	replace = "replace"
	// These are all updates in Terraform's plan. Only the first writes to the API.
	// A quiet one also plans nothing as unknown, which takes a configuration that is all known.
	written, unsent, quiet = "update with a write", "update without a write", "quiet update"
)

// round is a saved plan, its apply on a fresh checkout, and the plan after that.
type round struct {
	planned, applied harness.Outcome
	left             actions
	plan             *harness.Plan
	writes           []fakeapi.Request
}

// playOut runs a round. An apply that fails for some resources does not end the test.
func playOut(t *testing.T, w *harness.Workspace, hcl string, options ...tfexec.PlanOption) round {
	t.Helper()
	w.Write(hcl)
	plan := w.Plan(options...)
	w.API.TakeRequests()
	r := round{plan: plan, planned: plan.Outcome, applied: plan.TryApplyElsewhere()}
	r.writes, r.left = w.API.TakeWrites(), w.Plan().Actions
	for _, message := range r.applied.Errors {
		assert.Regexp(t, `fake_\w+\.\w+`, message, "an error that belongs to no resource")
	}
	return r
}

// converged asserts that the resource's action was one of those allowed, where "" is
// none, that its apply passed, and that nothing is left to do.
func (r round) converged(t *testing.T, address string, allowed ...string) {
	t.Helper()
	action := r.planned.Actions[address]
	switch {
	case action != update || slices.Contains(allowed, update):
	case len(r.writesTo(address)) > 0:
		action = written
	case slices.Contains(allowed, quiet) && unknownPaths(r.plan, address) == "":
		action = quiet
	default:
		action = unsent
	}
	assert.Contains(t, allowed, action, "the action for %s", address)
	assert.Empty(t, concerning(r.applied.Errors, address), "the apply of %s", address)
	assert.Empty(t, r.left[address], "the next plan for %s", address)
}

// writesTo returns the apply's writes to the document of a resource whose id is its name.
func (r round) writesTo(address string) []fakeapi.Request {
	kind, id, _ := strings.Cut(strings.TrimPrefix(address, "fake_"), ".")
	others := func(write fakeapi.Request) bool { return write.Path != fakeapi.DocumentPath(kind, id) }
	return slices.DeleteFunc(slices.Clone(r.writes), others)
}

// warnings returns what the plan and the apply said about a resource.
func (r round) warnings(address string) string {
	return concerning(slices.Concat(r.planned.Warnings, r.applied.Warnings), address)
}

// concerning returns the messages that name the address, and not just a longer one.
func concerning(messages harness.Messages, address string) string {
	names := regexp.MustCompile(regexp.QuoteMeta(address) + `\b`)
	others := func(message string) bool { return !names.MatchString(message) }
	return slices.DeleteFunc(slices.Clone(messages), others).String()
}

// setUp applies a configuration that the story starts from.
func setUp(t *testing.T, w *harness.Workspace, hcl string) {
	t.Helper()
	w.Write(hcl)
	require.Empty(t, w.TryApply().Errors)
}

// forEachCase runs a subtest for each case, in the order of their names.
func forEachCase[C any](t *testing.T, cases map[string]C, check func(t *testing.T, name string, c C)) {
	t.Helper()
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		t.Run(name, func(t *testing.T) { check(t, name, cases[name]) })
	}
}

// withAndWithout tells a story twice: with the rules, and on the stock server, where it must pass too.
func (s subject) withAndWithout(t *testing.T, story func(t *testing.T, served harness.Provider)) {
	t.Helper()
	t.Run("ruled", func(t *testing.T) { story(t, s.ruled) })
	t.Run("stock", func(t *testing.T) { story(t, s.control) })
}

// blocksOf returns a resource of one kind for each case.
func blocksOf[C any](kind string, cases map[string]C, arguments func(C) string) string {
	var hcl strings.Builder
	for name, c := range cases {
		hcl.WriteString(block(kind, name, arguments(c)))
	}
	return hcl.String()
}

func beforeChange(c change) string { return c.before }
func afterChange(c change) string  { return c.after }

func importBlock(kind, name string) string {
	return fmt.Sprintf("import {\nto = fake_%s.%s\nid = %[2]q\n}\n", kind, name)
}
