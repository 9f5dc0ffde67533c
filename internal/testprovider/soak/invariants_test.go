package soak

import (
	"regexp"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

// judgePlan holds each resource's action to the oracle's.
func (d *driver) judgePlan(plan harness.Outcome, state map[string]harness.Instance) {
	d.checkDiagnostics(plan)
	for _, p := range d.parts {
		want, why := p.due()
		if _, tracked := state[p.address()]; p == part(d.forest) && !tracked {
			want = "create"
		}
		switch got := plan.Actions[p.address()]; {
		case want != "" && got == want:
			d.counts["verdicts: must "+want]++
		case want != "":
			d.t.Errorf("%s: planned %q and not %q, for %s", p.address(), got, want, why)
		case (got == "" || got == "update") && p.excused(plan.Actions):
			d.counts["verdicts: may update"]++
		case got == "":
			d.counts["verdicts: must plan nothing"]++
		default:
			d.t.Errorf("%s: planned %q without cause", p.address(), got)
		}
	}
}

// watchWrites returns a check that the next apply writes nothing for which the API has no need.
func (d *driver) watchWrites(actions map[string]string) (check func()) {
	needless := map[string]func(fakeapi.Request) bool{}
	d.api.Do(func() {
		for _, p := range d.parts {
			if action, _ := p.due(); action == "" && actions[p.address()] == "update" {
				needless[p.address()] = p.needlessWrites(actions)
			}
		}
	})
	d.api.TakeRequests()
	return func() {
		writes := d.api.TakeWrites()
		for address, isNeedless := range needless {
			d.counts["updates that the API did not need"]++
			if i := slices.IndexFunc(writes, isNeedless); i >= 0 {
				d.t.Errorf("%s: an edit that means nothing reached the API: %v", address, writes[i])
			}
		}
	}
}

// respellingDrift matches the warning for the two drifts that no provider can tell from an API's habit:
// only the letter case of a note, and only the order of a list. Neither attribute has a rule about that.
var respellingDrift = regexp.MustCompile(
	`Lasting Diff of (\S*note in \w+: semequal\.By\(equiv\.Fold\(\)\)|path in \w+: semequal\.Unordered\(\)): `)

// checkDiagnostics allows the injected errors, and the warnings that are due.
func (d *driver) checkDiagnostics(outcome harness.Outcome) {
	for _, message := range outcome.Errors {
		if !strings.Contains(message, injected) {
			d.t.Errorf("an error that was not injected: %s", message)
		}
	}
	for _, message := range outcome.Warnings {
		given := d.vaultImported && strings.Contains(message, "fake_vault.a: Value Could Not Be Imported")
		given = given || (d.unseen && respellingDrift.MatchString(message))
		if !given && !strings.Contains(message, "Items will be replaced") {
			d.t.Errorf("a warning without cause: %s", message)
		}
	}
}

// checkTracked runs after every apply, failed or not.
func (d *driver) checkTracked(state map[string]harness.Instance) {
	for _, p := range d.parts {
		for _, problem := range p.untracked(state[p.address()]) {
			d.t.Errorf("%s: %s", p.address(), problem)
		}
	}
}

// checkKept finds a node's needless replacement, which a plan shows as an update.
func (d *driver) checkKept(ids []string) {
	for _, id := range ids {
		if d.api.teams[id] == nil {
			d.t.Errorf("team %s was deleted without cause", id)
		}
	}
}

// checkHeld runs after a successful apply.
func (d *driver) checkHeld() {
	for _, p := range d.parts {
		p.standing().doomed = false
		if action, why := p.due(); action != "" {
			d.t.Errorf("%s: the apply succeeded and the API still needs %q, for %s", p.address(), action, why)
		}
		p.settle()
	}
}
