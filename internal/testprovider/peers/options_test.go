//go:build unix

package peers

import (
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/rulecheck"
)

// The target is a third of jsontypes' CPU time. jsontypes has no options, so it
// compares the document with its reformatted copy. equiv's copy has also lost its
// nulls and gained a default in each panel. It is called as the attribute rules call
// it, which for a drifted copy also finds out whether both sides parse.
func BenchmarkJSONWithOptions(b *testing.B) {
	nulls, limit := equiv.NullIsAbsent(), equiv.DefaultAt("/panels/*/limit", "1000")
	rule, unordered := equiv.JSON(nulls, limit), equiv.JSON(nulls, limit, equiv.UnorderedArrays("/panels/*/tags"))
	for _, size := range []struct {
		name  string
		bytes int
	}{{"1KB", 1e3}, {"10KB", 1e4}, {"100KB", 1e5}, {"1MB", 1e6}} {
		wrote, got := dashboards(size.bytes)
		filled := strings.ReplaceAll(got, `"description": null`, `"limit": 1000`)
		drifted := func(s string) string { return strings.Replace(s, "Latency", "Errors", 1) }
		run := func(name string, rule equiv.Rule, ours, theirs string, want bool) {
			b.Run(size.name+"/"+name, func(b *testing.B) {
				compareCPU(b, 3e6/size.bytes,
					func() bool { return rulecheck.Accepts(rule, wrote, ours).Same == want },
					func() bool { return jsontypesEqual(b, wrote, theirs) == want })
			})
		}
		run("same", rule, filled, got, true)
		run("drifted", rule, drifted(filled), drifted(got), false)
		// This has no target. It shows the cost of an option that needs a tree of each side.
		swapTags := strings.NewReplacer(`"web"`, `"production"`, `"production"`, `"web"`)
		run("reordered", unordered, swapTags.Replace(filled), got, true)
	}
}

// compareCPU runs the two in turns, so that other work on the machine slows both
// alike. A turn is many calls, so that each side pays for its own garbage.
func compareCPU(b *testing.B, calls int, ours, theirs func() bool) {
	var spent [2]time.Duration
	for b.Loop() {
		for i, right := range []func() bool{ours, theirs} {
			start := cpuTime(b)
			for range calls {
				if !right() {
					b.Fatal("the answer is wrong")
				}
			}
			spent[i] += cpuTime(b) - start
		}
	}
	total := float64(b.N * calls)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(spent[0].Microseconds())/total, "equiv-cpu-µs")
	b.ReportMetric(float64(spent[1].Microseconds())/total, "jsontypes-cpu-µs")
	b.ReportMetric(float64(spent[1])/float64(spent[0]), "times-as-fast")
}

// cpuTime is that of the whole process, so it includes the garbage collector's.
func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
