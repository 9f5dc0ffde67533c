package graphs

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

// BenchmarkThousandNodes reports the seconds that each command takes on a tree
// of 1,000 teams.
func BenchmarkThousandNodes(b *testing.B) {
	const tree = `
resource "fake_teams" "all" {
  teams = { for i in range(1000) : "t${i}" => {
    name   = "t${i}"
    parent = i == 0 ? null : i == 999 ? "t%d" : "t${floor((i - 1) / 4)}"
  } }
}`
	spent := map[string]time.Duration{}
	timed := func(unit string, f func()) {
		start := time.Now()
		f()
		spent[unit] += time.Since(start)
	}
	for b.Loop() {
		w := harness.New(b, served, newStore().Server)
		var plan *harness.Plan
		w.Write(fmt.Sprintf(tree, 1))
		timed("s/plan", func() { plan = w.Plan() })
		timed("s/create", func() { plan.Apply() })
		require.Len(b, w.API.TakeWrites(), 1000)
		timed("s/empty-plan", func() { w.RequireEmptyPlan() })

		w.Write(fmt.Sprintf(tree, 2))
		timed("s/plan-one", func() { plan = w.Plan() })
		timed("s/apply-one", func() { plan.Apply() })
		require.Len(b, w.API.TakeWrites(), 1)
		timed("s/destroy", w.Destroy)
	}
	for unit, d := range spent {
		b.ReportMetric(d.Seconds()/float64(b.N), unit)
	}
}
