package soak

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

const injected = "injected failure"

// driver is one seeded run.
type driver struct {
	*world
	t      *testing.T
	r      *rand.Rand
	tf     *harness.Workspace
	story  []string
	counts map[string]int

	// failed says that the last apply failed, and unseen that state may lag behind the API.
	failed, unseen bool
	// frozen says that the configuration must stay as it is until an apply succeeds.
	frozen bool
	// vaultImported says that an import may have left a secret out of state.
	vaultImported bool
}

func (d *driver) tell(event, format string, args ...any) {
	d.counts[event]++
	d.story = append(d.story, "  "+event+" "+fmt.Sprintf(format, args...))
}

// step changes the world, plans, applies and checks.
func (d *driver) step(n int, last bool) {
	d.story = append(d.story, fmt.Sprint("step ", n))
	d.counts["steps"]++
	var options []tfexec.PlanOption
	// Half of the retries come without moves, which would bring updates of their own.
	if n > 1 && (!d.failed || d.r.IntN(2) == 0) {
		d.maybeImport()
		d.api.Do(func() { options = d.move() })
	}
	hcl, scripts := d.files()
	d.tf.Write(hcl)
	for name, script := range scripts {
		d.tf.WriteFile(name, script)
	}
	if n > 1 && d.r.IntN(15) == 0 {
		d.failRefresh()
	}
	if !d.unseen && d.r.IntN(3) == 0 {
		d.tell("plans without refresh", "")
		options = append(options, tfexec.Refresh(false))
	}

	plan := d.tf.Plan(options...)
	d.story = append(d.story, fmt.Sprint("  planned ", plan.Actions))
	state := d.tf.State()
	var keepers []string
	d.api.Do(func() {
		d.judgePlan(plan.Outcome, state)
		keepers = d.forest.keepers(state[d.forest.address()])
	})
	d.apply(plan, !last && d.r.IntN(3) == 0)
	d.api.Do(func() { d.checkKept(keepers) })
	d.stopIfFailed()
}

// move makes a few random moves, and returns the options that they need.
func (d *driver) move() (options []tfexec.PlanOption) {
	for range 1 + d.r.IntN(16) {
		p, event, did := d.choose(d.r), "", ""
		switch how := d.r.IntN(40); {
		case how < 2:
			d.api.dialect = d.r.IntN(12)
			d.tell("new API dialects", "%d", d.api.dialect)
		case how < 8:
			event, did, d.unseen = "drifts", p.drift(d.r), true
		case d.frozen:
		case how < 9 && !d.failed:
			event, did, p.standing().doomed = "forced replacements", "by -replace", true
			options = append(options, tfexec.Replace(p.address()))
		case how < 12:
			event, did = "unknowns", p.veil(d.r)
			d.tick++
		case how < 26:
			event, did = "edits", p.edit(d.r)
		default:
			event, did = "respellings", p.respell(d.r)
		}
		if did != "" {
			d.tell(event, "%s %s", p.address(), did)
		}
	}
	return options
}

// maybeImport forgets a resource and imports it again.
func (d *driver) maybeImport() {
	importable := []ref{{"service", "a"}, {"service", "b"}, {"panel", "a"}, {"item", "a"}, {"vault", "a"}}
	s := d.singles[pick(d.r, importable)]
	if d.failed || s.absent || d.r.IntN(10) > 0 {
		return
	}
	d.tell("imports", "%s", s.address())
	if err := d.tf.Exec.StateRm(context.Background(), s.address()); err != nil {
		d.t.Fatal(err)
	}
	d.tf.Import(s.address(), s.id)
	d.vaultImported = d.vaultImported || s.kind == "vault"
	// An item has only rules that make an import free.
	s.disturbed = s.kind != "item"
	s.doubted = s.doubted || s.disturbed
}

// failRefresh checks that an API which cannot be read is an error, not a deletion.
func (d *driver) failRefresh() {
	path := pick(d.r, []string{"/objects/*/*", "/access/*", "/teams/*"})
	d.tell("failed refreshes", "%s", path)
	d.api.TakeRequests()
	d.api.FailNext(http.MethodGet, path)
	outcome := d.tf.TryPlan().Outcome
	d.api.ClearFailures()
	prefix, _, _ := strings.Cut(path, "*")
	met := strings.Contains(text(d.api.TakeRequests()), prefix)
	if d.checkDiagnostics(outcome); met && len(outcome.Errors) == 0 {
		d.t.Errorf("the plan succeeded though a read of %s failed", path)
	}
}

// inject makes writes of one or two planned resources fail.
func (d *driver) inject(actions map[string]string) (afterEffect bool) {
	var planned []part
	for range 20 {
		if p := d.choose(d.r); actions[p.address()] != "" && !slices.Contains(planned, p) {
			planned = append(planned, p)
		}
	}
	afterEffect = d.r.IntN(2) == 0
	fail := d.api.FailNext
	if afterEffect {
		fail = d.api.FailNextAfterEffect
	}
	for _, p := range planned[:min(len(planned), 1+d.r.IntN(2))] {
		methods := []string{http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}
		if actions[p.address()] == "replace" && d.r.IntN(2) == 0 {
			methods = methods[:3] // The delete succeeds, so that the create is reached.
		}
		var paths []string
		d.api.Do(func() { paths = p.paths(d.r) })
		d.story = append(d.story, fmt.Sprintf("  failing %s at %s, after effect: %t", methods, paths, afterEffect))
		for _, path := range paths {
			for _, method := range methods {
				fail(method, path)
			}
		}
	}
	return afterEffect
}

func (d *driver) apply(plan *harness.Plan, sabotage bool) {
	afterEffect := sabotage && d.inject(plan.Actions)
	checkWrites := d.watchWrites(plan.Actions)
	outcome := plan.TryApplyElsewhere()
	checkWrites()
	d.api.ClearFailures()
	d.checkDiagnostics(outcome)
	state := d.tf.State()
	d.api.Do(func() { d.checkTracked(state) })
	if len(outcome.Errors) > 0 {
		d.noteFailure(outcome, state, afterEffect)
		return
	}
	if d.failed {
		d.counts["recoveries"]++
	}
	d.counts["successful applies"]++
	d.failed, d.unseen, d.frozen = false, false, false
	d.api.Do(d.checkHeld)
	d.stopIfFailed()
	d.checkDiagnostics(d.tf.RequireEmptyPlan().Outcome)
}

func (d *driver) noteFailure(outcome harness.Outcome, state map[string]harness.Instance, afterEffect bool) {
	event := "failures before effect"
	if afterEffect {
		event = "failures after effect"
	}
	d.tell(event, "%q", outcome.Errors)
	d.failed, d.unseen = true, d.unseen || afterEffect
	// A trigger records the last write that is known to have succeeded, so an edit
	// back to that value plans nothing: see "Failed updates" in docs/planmodifier.md.
	d.frozen = d.frozen || (afterEffect && len(outcome.Errors.About("fake_job.")) > 0)
	for _, p := range d.parts {
		s := p.standing()
		planned := outcome.Actions[p.address()] != ""
		*s = status{
			disturbed: s.disturbed || planned,
			doubted:   s.doubted || (planned && afterEffect),
			doomed:    state[p.address()].Status == "tainted",
		}
	}
}

func (d *driver) destroy() {
	d.story = append(d.story, "destroy")
	d.tf.Destroy()
	d.api.Do(func() {
		if len(d.api.objects)+len(d.api.teams) > 0 {
			d.t.Errorf("the destroy left %v and %v", d.api.objects, d.api.teams)
		}
	})
}

func (d *driver) stopIfFailed() {
	if d.t.Failed() {
		d.t.FailNow()
	}
}
