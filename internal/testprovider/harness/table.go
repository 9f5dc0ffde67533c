package harness

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"os"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/simulator"
)

const (
	// tablesVariable, as in 2/3, puts the second of three shares of the tables on the binary,
	// and skips all that runs in process. 1/1 is every table.
	tablesVariable = "E2E_TABLES"
	// storiesVariable, if it is "skip", skips the tests that only a binary can run.
	storiesVariable = "E2E_STORIES"
	seedVariable    = "E2E_SEED"
)

// inTable says that the running test has called [Table].
var inTable bool

func simulating() bool { return inTable && os.Getenv(tablesVariable) == "" }

// Table marks a test, with its subtests, that tries cases of the library's logic and asks
// nothing of Terraform but its rules. Its workspaces are on the simulator, in this process,
// unless E2E_TABLES asks for the binary. A method that only a binary can serve fails the test.
//
// A simulated command borrows the process's directory and environment, so the test cannot be parallel.
func Table(t *testing.T) {
	t.Helper()
	share := os.Getenv(tablesVariable)
	t.Setenv(tablesVariable, share) // This fails a parallel test.
	chosen, err := inShare(t.Name(), cmp.Or(share, "1/1"))
	if err != nil {
		t.Fatal(err)
	}
	if !chosen {
		t.Skipf("not in the share %s of the tables", share)
	}
	inTable = true
	t.Cleanup(func() { inTable = false })
}

// inShare goes by the name, so that a new test moves no other into another share.
func inShare(test, share string) (bool, error) {
	var part, of uint32
	_, err := fmt.Sscanf(share, "%d/%d", &part, &of)
	if err != nil || part < 1 || part > of {
		return false, fmt.Errorf("%s is %q, and must be a share such as 2/3, or 1/1 for all", tablesVariable, share)
	}
	return crc32.ChecksumIEEE([]byte(test))%of == part-1, nil
}

// Once marks a slow test whose result does not depend on the binary. A run that is only about a binary skips it.
func Once(t T) {
	t.Helper()
	if os.Getenv(tablesVariable) != "" {
		t.Skipf("does not depend on the binary, and %s is set", tablesVariable)
	}
}

// FirstSeed returns the first of the count seeds that a random test takes by default. They
// start at 1, and each further value of E2E_SEED, from 2 on, gives the next count seeds.
func FirstSeed(count uint64) uint64 {
	text := os.Getenv(seedVariable)
	if text == "" {
		return 1
	}
	run, err := strconv.ParseUint(text, 10, 64)
	if err != nil || run == 0 {
		panic(fmt.Sprintf("%s is %q, and must be a number from 1 on", seedVariable, text))
	}
	return 1 + (run-1)*count
}

// needsBinary keeps a test from passing on the simulator because nothing was there to be seen.
func (w *Workspace) needsBinary(what string) {
	w.t.Helper()
	if w.simulated != nil {
		w.t.Fatalf("%s needs a binary: take harness.Table out of the test", what)
	}
}

// simulate runs a command in the working directory and the environment that a provider's process would have.
func (w *Workspace) simulate(command func(context.Context) (simulator.Messages, error)) Outcome {
	w.t.Helper()
	home, err := os.Getwd()
	w.must(err)
	w.must(os.Chdir(w.Dir))
	defer func() { w.must(os.Chdir(home)) }()
	for name, value := range w.env {
		w.must(os.Setenv(name, value))
		defer func() { w.must(os.Unsetenv(name)) }()
	}
	messages, err := command(context.Background())
	w.must(err)
	return Outcome{Errors: messages.Errors, Warnings: messages.Warnings}
}

func (w *Workspace) simulatePlan(options []tfexec.PlanOption) *Plan {
	w.t.Helper()
	// An option has no exported field, so it can only be compared with another.
	has := func(wanted tfexec.PlanOption) bool {
		return slices.ContainsFunc(options, func(option tfexec.PlanOption) bool { return reflect.DeepEqual(option, wanted) })
	}
	for _, option := range options {
		switch option.(type) {
		case *tfexec.RefreshOption, *tfexec.DestroyFlagOption, *tfexec.ReplaceOption:
		default:
			w.needsBinary(fmt.Sprintf("%T", option))
		}
	}
	chosen := simulator.Options{
		NoRefresh: has(tfexec.Refresh(false)),
		Destroy:   has(tfexec.Destroy(true)),
		Replaces:  func(address string) bool { return has(tfexec.Replace(address)) },
	}
	plan := &Plan{w: w}
	plan.Outcome = w.simulate(func(ctx context.Context) (_ simulator.Messages, err error) {
		plan.simulated, err = w.simulated.Plan(ctx, chosen)
		return plan.simulated.Messages, err
	})
	plan.Actions = plan.simulated.Actions()
	return plan
}

// simulateApply plans and applies in one command.
func (w *Workspace) simulateApply(options []tfexec.ApplyOption) Outcome {
	w.t.Helper()
	var planning []tfexec.PlanOption
	for _, option := range options {
		planOption, plans := option.(tfexec.PlanOption)
		if !plans {
			w.needsBinary(fmt.Sprintf("%T", option))
		}
		planning = append(planning, planOption)
	}
	plan := w.simulatePlan(planning)
	if len(plan.Errors) > 0 {
		return plan.Outcome
	}
	applied := plan.TryApply()
	applied.Warnings = append(plan.Warnings, applied.Warnings...)
	return applied
}
