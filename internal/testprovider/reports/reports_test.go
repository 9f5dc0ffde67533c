// Package reports measures how often the provider server names the line that mends
// a fault, on public reports that were searched by symptom. Run it with -v for the table.
package reports

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

// bounds are the fewest right lines, and the most twins with a proposal, that pass.
type bounds struct{ leastRightByDefault, leastRightForAuthors, mostTwinsByDefault, mostTwinsForAuthors int }

// Each set has its own configuration, since an apply costs the square of the resources in state.
func TestReports(t *testing.T) {
	harness.Once(t)
	harness.Needs(t, harness.ImportBlocks)
	t.Run("first", func(t *testing.T) {
		measureSet(t, reports, bounds{leastRightByDefault: 40, leastRightForAuthors: 57, mostTwinsByDefault: 2, mostTwinsForAuthors: 21})
	})
	t.Run("later", func(t *testing.T) {
		measureSet(t, laterReports, bounds{leastRightByDefault: 26, leastRightForAuthors: 50, mostTwinsByDefault: 6, mostTwinsForAuthors: 30})
	})
}

func measureSet(t *testing.T, reports []report, b bounds) {
	t.Run("default", func(t *testing.T) {
		t.Parallel()
		r := takeSteps(t, subjects(reports, true), false)
		verifyMends(t, reports, r)
		counted := measure(t, reports, r, r.warned)
		assert.GreaterOrEqual(t, counted.mendable[right], b.leastRightByDefault, "right lines")
		assert.LessOrEqual(t, counted.twins, b.mostTwinsByDefault, "twins with a proposal")
	})
	t.Run("author", func(t *testing.T) {
		t.Parallel()
		r := takeSteps(t, subjects(reports, false), true)
		counted := measure(t, reports, r, r.filed)
		assert.GreaterOrEqual(t, counted.mendable[right], b.leastRightForAuthors, "right lines")
		assert.LessOrEqual(t, counted.twins, b.mostTwinsForAuthors, "twins with a proposal")
	})
}

// verifyMends holds each right line to its label: no symptom, no error, and then an empty plan.
func verifyMends(t *testing.T, reports []report, r run) {
	for _, report := range reports {
		for _, s := range report.asMended() {
			assert.Contains(t, r.said(s, create), "plans create", s.typeName)
			assert.NotContains(t, r.said(s, s.shows.step), s.shows.sign, s.typeName)
			assert.Empty(t, r.outcomes[create].Errors.About(s.address()), s.typeName)
			assert.Empty(t, r.outcomes[update].Errors.About(s.address()), s.typeName)
			assert.Empty(t, r.said(s, replan), s.typeName)
		}
	}
}

// verifyFault checks that a subject shows its symptom, and that nothing gives its values away.
func verifyFault(t *testing.T, r run, s subject) {
	assert.Contains(t, r.said(s, s.shows.step), s.shows.sign, s.typeName)
	if s.lasts() {
		assert.Contains(t, r.said(s, replan), s.shows.sign, "%s: the diff must outlast an apply", s.typeName)
	}
	told := findings(r.file[replan], s)
	for _, outcome := range r.outcomes {
		told = append(told, outcome.Warnings.About(s.address())...)
	}
	for _, secret := range s.secrets(t) {
		assert.NotContains(t, strings.Join(told, "\n"), secret, s.typeName)
	}
}

type counts struct {
	mendable                  map[verdict]int
	rightButNotFirst          int
	unmendable, twins, drifts int // How many got a proposal.
}

// measure logs a row for each report, and the totals.
func measure(t *testing.T, reports []report, r run, proposals func(subject) []proposal) counts {
	c := counts{mendable: map[verdict]int{}}
	var table strings.Builder
	var mendable, drifts int
	for _, report := range reports {
		filed, twin := report.asFiled(), report.asTwin()
		verifyFault(t, r, filed)
		verifyFault(t, r, twin)
		proposed, forTwin := proposals(filed), proposals(twin)
		result := report.judge(proposed...)
		if len(report.right) > 0 {
			mendable++
			c.mendable[result]++
			c.rightButNotFirst += count(result == right && !report.isRight(proposed[0]))
		} else {
			c.unmendable += count(result != none)
			result = "no line mends it; " + result
		}
		drifts += count(twin.drift != "")
		c.twins += count(len(forTwin) > 0)
		c.drifts += count(len(forTwin) > 0 && twin.drift != "")
		fmt.Fprintf(&table, "| %s | %s | %s | %s | %s |\n", report.source, report.inferred, result, listed(proposed), listed(forTwin))
	}
	t.Logf("\n| Report | Inferred | Verdict | Proposed | For its twin |\n|---|---|---|---|---|\n%s\n"+
		"Of %d that one line mends: %d right (%d not named first), %d wider, %d wrong, %d none.\n"+
		"Of %d that no line mends, %d got a proposal.\n"+
		"Of %d twins, %d got a proposal: %d of %d drifts, and %d of %d writes that stored something else.",
		&table, mendable, c.mendable[right], c.rightButNotFirst, c.mendable[wider], c.mendable[wrong], c.mendable[none],
		len(reports)-mendable, c.unmendable,
		len(reports), c.twins, c.drifts, drifts, c.twins-c.drifts, len(reports)-drifts)
	return c
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func listed(proposals []proposal) string {
	var declarations []string
	for _, p := range proposals {
		declarations = append(declarations, p.declaration)
	}
	return strings.Join(declarations, "; ")
}
