//go:build unix

package rules_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// BenchmarkGrowthWithoutKeys compares 200 elements with 2,000 in lists that have no keys. It reports
// how many times the time grows: in the engine, and with the framework's included.
func BenchmarkGrowthWithoutKeys(b *testing.B) {
	list := func(from, to int, element func(int) string) string {
		var elements []string
		for i := from; i < to; i++ {
			elements = append(elements, element(i))
		}
		return "[" + strings.Join(elements, ",") + "]"
	}
	documents := func(b *testing.B, n int) func() {
		d := drive(b, schema.Schema{Attributes: attributes{
			"v": objectList(attributes{"f": text(), "doc": text(byFormat)}, semequal.Unordered()),
		}})
		wrote := d.v(list(0, n, func(i int) string { return fmt.Sprintf(`{"f":"json","doc":"[ %d ]"}`, i) }))
		got := d.v(list(0, n, func(i int) string { return fmt.Sprintf(`{"f":"json","doc":"[%d]"}`, n-1-i) }))
		d.same(wrote, d.read(wrote, got), "the result")
		refresh, plan := d.refresh(wrote, got), d.replan(wrote, wrote)
		return func() { refresh(); plan() }
	}
	insertion := func(b *testing.B, n int) func() {
		d := drive(b, schema.Schema{Attributes: attributes{"v": objectList(attributes{
			"name": text(), "size": text(semequal.CreateOnly()), "secret": text(semequal.NotReturned()),
			"id": output(computed.Stable()), "url": output(computed.ChangesWith(path.MatchRelative().AtParent().AtName("name"))),
		})}})
		const configured = `{"name":"n%d","size":"1","secret":"s%[1]d"`
		state := d.v(list(0, n, func(i int) string { return fmt.Sprintf(configured+`,"id":"%[1]d","url":"u%[1]d"}`, i) }))
		return d.replan(state, d.v(list(-100, n, func(i int) string { return fmt.Sprintf(configured+"}", i) })))
	}
	for name, prepare := range map[string]func(*testing.B, int) func(){"ByFunc": documents, "insertion": insertion} {
		b.Run(name, func(b *testing.B) {
			engine := timeEngine(b)
			var own [2]time.Duration
			sized := func(i, n int) func() {
				run := prepare(b, n)
				return func() {
					before := engine.spent
					run()
					own[i] += engine.spent - before
				}
			}
			spent := inTurns(b, sized(0, 200), sized(1, 2000))
			b.ReportMetric(1e3*spent[1]/float64(b.N), "ms/2000")
			b.ReportMetric(spent[1]/spent[0], "growth")
			b.ReportMetric(1e3*own[1].Seconds()/float64(b.N), "engine-ms/2000")
			b.ReportMetric(own[1].Seconds()/own[0].Seconds(), "engine-growth")
		})
	}
}

// timedEngine is the engine's plugin, with a clock on its steps in a read and a plan.
type timedEngine struct {
	hook.Plugin
	spent time.Duration
}

// timeEngine puts that clock into each new server that runs the engine.
func timeEngine(b *testing.B) *timedEngine {
	declaration, _ := hook.DeclarationOf(semequal.Unordered())
	feature, start, engine := declaration.Feature, declaration.Feature.Start, &timedEngine{}
	feature.Start = func(p hook.Provider) hook.Plugin {
		engine.Plugin = start(p)
		return engine
	}
	b.Cleanup(func() { feature.Start = start })
	return engine
}

func (e *timedEngine) timed(step func()) func() {
	if step == nil {
		return nil
	}
	return func() {
		start := time.Now()
		step()
		e.spent += time.Since(start)
	}
}

func (e *timedEngine) Bind(ctx context.Context, schema hook.Schema) (hook.Hooks, diag.Diagnostics) {
	own, diags := e.Plugin.Bind(ctx, schema)
	read := func(ctx context.Context, call *hook.Call) func() { return e.timed(own.Read(ctx, call)) }
	plan := func(ctx context.Context, call *hook.Call) (steps hook.PlanSteps) {
		e.timed(func() { steps = own.Plan(ctx, call) })()
		steps.Amend, steps.Finish = e.timed(steps.Amend), e.timed(steps.Finish)
		for i, round := range steps.Rounds {
			if round.Ask != nil {
				steps.Rounds[i].Ask = func() (again bool) {
					e.timed(func() { again = round.Ask() })()
					return again
				}
			}
		}
		return steps
	}
	return hook.Hooks{Read: read, Plan: plan}, diags
}
