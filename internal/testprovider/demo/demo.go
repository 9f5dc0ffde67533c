// Package demo plays scenarios on a real terraform or tofu, first without the
// library and then with it, and prints what happens.
package demo

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-exec/tfexec"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

// Scenario is one fault and its fix.
type Scenario struct {
	// Title names the fault, and Fix is the Go that mends it.
	Title, Fix string
	// Provider serves the resources of both halves.
	Provider harness.Provider
	// API returns a new fake API, for each half.
	API func() *fakeapi.Server
	// Without must meet an error, or a plan that is not empty after an apply.
	// With must meet neither.
	Without, With func(*Stage)
	// Explained, if set, is played between the two. It must meet a fault that the server explains.
	Explained func(*Stage)
}

// Play runs both halves, and fails t if either does not go as it must.
func (s Scenario) Play(t harness.T, out io.Writer) {
	t.Helper()
	fmt.Fprintf(out, "\n=== %s ===\n\nWithout the library\n", s.Title)
	without := &Stage{Workspace: harness.New(t, s.Provider, s.API()), out: out, control: true}
	if s.Without(without); !without.troubled {
		t.Fatalf("%s: nothing went wrong without the library", s.Title)
	}
	if s.Explained != nil {
		fmt.Fprintf(out, "\nWith only the changed import\n")
		between := &Stage{Workspace: harness.New(t, s.Provider, s.API()), out: out}
		if s.Explained(between); !between.troubled || !between.explained {
			t.Fatalf("%s: the server explained nothing", s.Title)
		}
	}
	fmt.Fprintf(out, "\nWith the library\n")
	with := &Stage{Workspace: harness.New(t, s.Provider, s.API()), out: out}
	with.Code(s.Fix)
	if s.With(with); with.troubled || !with.settled {
		t.Fatalf("%s: the library did not give one apply, then an empty plan", s.Title)
	}
}

// Stage prints the steps of one half. Steps taken on Workspace are not printed.
type Stage struct {
	Workspace *harness.Workspace

	out               io.Writer
	troubled, settled bool
	// control is set in the half without the library. Its resources may share our server
	// with those of the other half, so that server's explanations are not shown.
	control, explained bool
}

// Code prints Go.
func (s *Stage) Code(code string) { s.print("  go  | ", code) }

// Say prints a line of narration.
func (s *Stage) Say(format string, args ...any) {
	s.print("  # ", fmt.Sprintf(format, args...))
}

// Fault prints a fault that shows in the API and not in Terraform's output.
func (s *Stage) Fault(format string, args ...any) {
	s.troubled = true
	s.print("  ! ", fmt.Sprintf(format, args...))
}

// Write prints the configuration and writes it.
func (s *Stage) Write(hcl string) {
	s.print("  hcl | ", hcl)
	s.Workspace.Write(hcl)
}

// Apply plans and applies, prints the outcome, and reports whether it succeeded.
func (s *Stage) Apply() bool { return s.apply("apply", (*harness.Plan).TryApply) }

// ApplyElsewhere is [Stage.Apply] with the saved plan applied on a fresh checkout. It also
// prints the requests that the API gets during the apply, and returns them.
func (s *Stage) ApplyElsewhere() (requests []fakeapi.Request) {
	s.apply("plan -out, then apply on a fresh checkout", func(plan *harness.Plan, _ ...tfexec.ApplyOption) harness.Outcome {
		s.Workspace.API.TakeRequests()
		outcome := plan.TryApplyElsewhere()
		requests = s.Workspace.API.TakeRequests()
		return outcome
	})
	for _, request := range requests {
		s.print("  api | ", request.Method+" "+request.Path)
	}
	if len(requests) == 0 {
		s.print("  api | ", "no request")
	}
	return requests
}

func (s *Stage) apply(command string, run func(*harness.Plan, ...tfexec.ApplyOption) harness.Outcome) bool {
	s.settled = false
	plan := s.Workspace.TryPlan()
	outcome := plan.Outcome
	if len(outcome.Errors) == 0 {
		outcome = run(plan)
	}
	s.report(command, outcome)
	return len(outcome.Errors) == 0
}

// ExpectEmptyPlan plans, prints the outcome, and reports whether it was empty.
func (s *Stage) ExpectEmptyPlan() bool {
	plan := s.Workspace.TryPlan()
	s.report("plan", plan.Outcome)
	s.settled = len(plan.Errors)+len(plan.Actions) == 0
	s.troubled = s.troubled || !s.settled
	return s.settled
}

func (s *Stage) report(command string, outcome harness.Outcome) {
	const indent = "      "
	s.print("  $ ", command)
	for _, address := range slices.Sorted(maps.Keys(outcome.Actions)) {
		s.print(indent, outcome.Actions[address]+" "+address)
	}
	for _, warning := range outcome.Warnings {
		explains := strings.Contains(warning, "is meant for the provider's developers")
		if s.explained = s.explained || explains; !explains || !s.control {
			s.print(indent, "Warning: "+firstParagraph(warning))
		}
	}
	for _, err := range outcome.Errors {
		s.print(indent, "Error: "+firstParagraph(err))
		s.troubled = true
	}
	if len(outcome.Actions)+len(outcome.Errors) == 0 {
		s.print(indent, "No changes.")
	}
}

func firstParagraph(message string) string {
	first, _, _ := strings.Cut(message, "\n\n")
	return first
}

func (s *Stage) print(prefix, text string) {
	for line := range strings.SplitSeq(strings.Trim(text, "\n"), "\n") {
		fmt.Fprintln(s.out, strings.TrimRight(prefix+line, " "))
	}
}
