package harness

import (
	"context"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-exec/tfexec"
	tfjson "github.com/hashicorp/terraform-json"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/simulator"
)

// Plan is a saved plan.
type Plan struct {
	Outcome

	w     *Workspace
	file  string
	shown *tfjson.Plan
	// simulated is nil on a binary.
	simulated *simulator.Plan
}

// TryPlan saves a plan.
func (w *Workspace) TryPlan(options ...tfexec.PlanOption) *Plan {
	if w.simulated != nil {
		return w.simulatePlan(options)
	}
	w.plans++
	plan := &Plan{w: w, file: fmt.Sprintf("%d.tfplan", w.plans)}
	var output strings.Builder
	_, err := w.Exec.PlanJSON(context.Background(), &output, append(options, tfexec.Out(plan.file))...)
	w.Exec.SetStdout(nil)
	plan.Outcome = parseOutcome(output.String(), err)
	return plan
}

// Plan saves a plan that must have no errors.
func (w *Workspace) Plan(options ...tfexec.PlanOption) *Plan {
	w.t.Helper()
	plan := w.TryPlan(options...)
	w.succeeded("plan", plan.Outcome)
	return plan
}

// RequireEmptyPlan fails the test if a plan would change any resource.
func (w *Workspace) RequireEmptyPlan(options ...tfexec.PlanOption) *Plan {
	w.t.Helper()
	plan := w.Plan(options...)
	if len(plan.Actions) > 0 {
		w.t.Fatalf("the plan is not empty:\n%s", plan.summary())
	}
	return plan
}

func (p *Plan) summary() string {
	if p.simulated == nil {
		return p.Text()
	}
	var text strings.Builder
	for address, action := range p.Actions {
		change := p.Change(address)
		fmt.Fprintf(&text, "%s %s\n  from %v\n  to   %v\n", action, address, change.Before, change.After)
	}
	return text.String()
}

// Converge writes the configuration and holds it to the promise: a saved plan,
// one apply, then an empty plan. It returns what was applied.
func (w *Workspace) Converge(hcl string) Outcome {
	w.t.Helper()
	w.Write(hcl)
	applied := w.Plan().Apply()
	w.RequireEmptyPlan()
	return applied
}

// TryApply plans and applies in one command, with no saved plan.
func (w *Workspace) TryApply(options ...tfexec.ApplyOption) Outcome {
	if w.simulated != nil {
		return w.simulateApply(options)
	}
	var output strings.Builder
	err := w.Exec.ApplyJSON(context.Background(), &output, options...)
	w.Exec.SetStdout(nil)
	return parseOutcome(output.String(), err)
}

// Destroy destroys everything in state.
func (w *Workspace) Destroy() {
	w.t.Helper()
	w.Plan(tfexec.Destroy(true)).Apply()
}

// TryApply applies the plan. The outcome's Actions are the plan's.
func (p *Plan) TryApply(options ...tfexec.ApplyOption) Outcome {
	var outcome Outcome
	if p.simulated != nil && len(options) == 0 {
		outcome = p.w.simulate(p.simulated.Apply)
	} else {
		p.w.needsBinary("an option for a saved plan")
		outcome = p.w.TryApply(append(options, tfexec.DirOrPlan(p.file))...)
	}
	outcome.Actions = p.Actions
	return outcome
}

// Apply applies the plan, which must succeed.
func (p *Plan) Apply(options ...tfexec.ApplyOption) Outcome {
	p.w.t.Helper()
	outcome := p.TryApply(options...)
	p.w.succeeded("apply", outcome)
	return outcome
}

// Text returns the plan as a person sees it.
func (p *Plan) Text() string {
	p.w.t.Helper()
	p.w.needsBinary("Text")
	text, err := p.w.Exec.ShowPlanFileRaw(context.Background(), p.file)
	p.w.must(err)
	return text
}

// Change returns the values before and after for one resource.
func (p *Plan) Change(address string) *tfjson.Change {
	p.w.t.Helper()
	change := p.find(address)
	if change == nil {
		p.w.t.Fatalf("the plan has no %s", address)
	}
	return change
}

func (p *Plan) find(address string) *tfjson.Change {
	p.w.t.Helper()
	if p.simulated != nil {
		return p.simulated.Change(address)
	}
	if p.shown == nil {
		var err error
		p.shown, err = p.w.Exec.ShowPlanFile(context.Background(), p.file)
		p.w.must(err)
	}
	for _, change := range p.shown.ResourceChanges {
		if change.Address == address {
			return change.Change
		}
	}
	return nil
}

func (w *Workspace) succeeded(command string, outcome Outcome) {
	w.t.Helper()
	if len(outcome.Errors) > 0 {
		w.t.Fatalf("%s failed:\n%s", command, outcome.Errors)
	}
}
