//go:build unix

package symptom_test

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/fastset"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

// BenchmarkEmptyPlan takes the CPU time of the four requests that Terraform sends for a resource
// without changes, with explanations and under NoExplanations in turns.
func BenchmarkEmptyPlan(b *testing.B) {
	repeat := func(n int, format string) string {
		parts := make([]string, n)
		for i := range parts {
			parts[i] = fmt.Sprintf(format, i)
		}
		return strings.Join(parts, ",")
	}
	members := func(n int) string { return "[" + repeat(n, `{"name":"member-%d","note":"a"}`) + "]" }
	list := schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: member}}
	for _, c := range []struct {
		name, value string
		v           any
	}{
		{"three-strings", `"a"`, optional},
		{"list-10", members(10), list},
		{"map-1000", "{" + repeat(1000, `"key-%d":"a"`) + "}", schema.MapAttribute{Optional: true, ElementType: types.StringType}},
		{"fastset-300", members(300), setOf(member, fastset.Linear())},
		{"string-1MB", `"` + strings.Repeat("x", 1<<20) + `"`, optional},
	} {
		// A refresh that changes a computed value, such as an etag, costs most.
		for _, id := range []string{"same", "changed"} {
			b.Run(c.name+"/"+id, func(b *testing.B) {
				plans := []func(){
					emptyPlan(drive(b, schemaOf(c.v), providerserver.NoExplanations()), c.value, id),
					emptyPlan(drive(b, schemaOf(c.v)), c.value, id),
				}
				spent := medians(b, plans)
				b.ReportMetric(1e3*spent[0], "off-ms")
				b.ReportMetric(spent[1]/spent[0], "on/off")
				b.ReportMetric(testing.AllocsPerRun(1, plans[1])/testing.AllocsPerRun(1, plans[0]), "allocs-on/off")
			})
		}
	}
}

// medians runs the funcs in turns. A collection of garbage would land on any one of them and decide
// the result, so those run in between. The ratio of allocations stands for their cost.
func medians(b *testing.B, funcs []func()) (seconds []float64) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	collected := cpuSeconds()
	spent := make([][]float64, len(funcs))
	for turn := 0; b.Loop(); turn++ {
		for i := range funcs {
			if cpuSeconds()-collected > 0.01 {
				runtime.GC()
				collected = cpuSeconds()
			}
			next, start := (turn+i)%len(funcs), cpuSeconds()
			funcs[next]()
			spent[next] = append(spent[next], cpuSeconds()-start)
		}
	}
	for _, times := range spent {
		slices.Sort(times)
		seconds = append(seconds, times[len(times)/2])
	}
	return seconds
}

func emptyPlan(d *driver, v, id string) func() {
	stored := `"id":"same","w":null,"v":` + v
	d.answer = d.object(`"id":"` + id + `","v":` + v)
	plan := d.planRequest(d.answer, d.object(`"v":`+v))
	validate := &tfprotov6.ValidateResourceConfigRequest{TypeName: d.name, Config: plan.Config}
	upgrade := &tfprotov6.UpgradeResourceStateRequest{TypeName: d.name, RawState: &tfprotov6.RawState{JSON: []byte("{" + stored + "}")}}
	read := &tfprotov6.ReadResourceRequest{TypeName: d.name, CurrentState: d.wire(d.object(stored))}
	if id == "same" { // Terraform encodes one value in one way, which tftypes does not do for a map.
		read.CurrentState = &tfprotov6.DynamicValue{MsgPack: slices.Clone(plan.PriorState.MsgPack)}
	}
	run := func() {
		_, err := d.server.UpgradeResourceState(d.Context(), upgrade)
		require.NoError(d, err)
		_, err = d.server.ReadResource(d.Context(), read)
		require.NoError(d, err)
		_, err = d.server.ValidateResourceConfig(d.Context(), validate)
		require.NoError(d, err)
		resp, err := d.server.PlanResourceChange(d.Context(), plan)
		require.NoError(d, err)
		require.Empty(d, resp.Diagnostics)
	}
	run() // The first request compiles the schema.
	return run
}

func cpuSeconds() float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only for other arguments.
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}
