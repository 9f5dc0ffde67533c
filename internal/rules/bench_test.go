//go:build unix

package rules_test

import (
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"

	stock "github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// firewall returns n objects as the user wrote them, and as an API returns them:
// in capitals and in reverse.
func firewall(n int, name func(int) string) (wrote, got string) {
	elements := make([]string, n)
	for i := range elements {
		elements[i] = fmt.Sprintf(`{"name":%q,"value":"tcp/%d"}`, name(i), i)
	}
	wrote = "[" + strings.Join(elements, ",") + "]"
	slices.Reverse(elements)
	return wrote, strings.ReplaceAll("["+strings.Join(elements, ",")+"]", "tcp", "TCP")
}

func distinctNames(i int) string { return fmt.Sprint("rule-", i) }

// refresh returns a func that makes one ReadResource call, with nothing left to encode.
func (d *driver) refresh(prior, got tftypes.Value) func() {
	req := &tfprotov6.ReadResourceRequest{TypeName: "x_thing", CurrentState: d.wire(prior)}
	return func() {
		d.thing.answer = got
		resp, err := d.server.ReadResource(d.ctx, req)
		require.NoError(d.t, err)
		require.Empty(d.t, resp.Diagnostics)
	}
}

func BenchmarkRefreshUnordered(b *testing.B) {
	b.Run("framework-set/1000", func(b *testing.B) {
		set := objectSet(attributes{"name": text(), "value": schema.StringAttribute{Optional: true, CustomType: foldType}})
		d := driveOn(b, schema.Schema{Attributes: attributes{"v": set}}, stock.NewProtocol6)
		wrote, got := firewall(1000, distinctNames)
		for refresh := d.refresh(d.v(wrote), d.v(got)); b.Loop(); {
			refresh()
		}
	})
	b.Run("beside-framework-list/1000", func(b *testing.B) {
		list := objectList(attributes{"name": text(), "value": text()})
		plain := driveOn(b, schema.Schema{Attributes: attributes{"v": list}}, stock.NewProtocol6)
		list = objectList(attributes{"name": text(), "value": text(fold)}, semequal.Unordered("name"))
		d := drive(b, schema.Schema{Attributes: attributes{"v": list}})
		wrote, got := firewall(1000, distinctNames)
		spent := inTurns(b, plain.refresh(d.v(wrote), d.v(got)), d.refresh(d.v(wrote), d.v(got)))
		b.ReportMetric(1e3*spent[0]/float64(b.N), "stock-ms")
		b.ReportMetric(spent[1]/spent[0], "rules/stock")
	})
	for _, c := range []struct {
		title string
		name  func(int) string
	}{{"list", distinctNames}, {"list-repeated-keys", func(int) string { return "rule" }}} {
		for _, n := range []int{100, 1000, 10000} {
			b.Run(fmt.Sprintf("%s/%d", c.title, n), func(b *testing.B) {
				list := objectList(attributes{"name": text(), "value": text(fold)}, semequal.Unordered("name"))
				d := drive(b, schema.Schema{Attributes: attributes{"v": list}})
				wrote, got := firewall(n, c.name)
				d.same(d.v(wrote), d.read(d.v(wrote), d.v(got)), "the result")
				for refresh := d.refresh(d.v(wrote), d.v(got)); b.Loop(); {
					refresh()
				}
			})
		}
	}
}

// typical has 17 attributes, one a list of ten objects. Nine can have rules, and the API respells seven.
func typical(withRules bool) schema.Schema {
	with := func(list ...semequal.Rule) []semequal.Rule {
		if withRules {
			return list
		}
		return nil
	}
	s := attributes{
		"id":       id,
		"name":     text(with(fold)...),
		"policy":   text(with(semequal.By(equiv.JSON()))...),
		"note":     text(with(semequal.EmptyIsNull())...),
		"enabled":  flag(with(semequal.DefaultsTo(types.BoolValue(false)))...),
		"ratio":    number(with(semequal.Float32Precision())...),
		"tags":     mapOf(types.StringType, with(semequal.ServerAddsKeys("sys.*"))...),
		"firewall": objectList(attributes{"name": text(), "value": text(with(fold)...)}, with(semequal.Unordered("name"))...),
	}
	s["zone"] = schema.StringAttribute{
		Optional: true, Validators: rules[validator.String](with(semequal.EmptyIsNull())...),
		PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
	}
	s["version"] = replacingText(with(prefix)...)
	for i := range 7 {
		s[fmt.Sprint("plain", i)] = text()
	}
	return schema.Schema{Attributes: s}
}

// BenchmarkOverhead times each call on both servers, in turns. The stock server runs no rules. Where
// ours keeps a stored spelling, it is given that, so that the framework does the same work under
// both. For the same reason it gets the same answers. Ours without rules gets exact ones, or it would explain them.
func BenchmarkOverhead(b *testing.B) {
	const object = `{"name":%q,"policy":%q,"tags":{"team":"a"%s},"firewall":%s,"ratio":%s,"version":"1.2.3","plain0":"x"%s}`
	wroteList, gotList := firewall(10, distinctNames)
	config := fmt.Sprintf(object, "Web", `{"a": [1, 2], "b": "c"}`, "", wroteList, "0.1", "")
	respelled := fmt.Sprintf(object, "WEB", `{"b":"c","a":[1,2]}`, "", wroteList, "0.1", "")
	answer := fmt.Sprintf(object, "web", `{"b":"c","a":[1,2]}`, `,"sys.id":"7"`, gotList, "0.10000000149011612",
		`,"note":"","enabled":false`)
	with := func(text, attribute string) string { return "{" + attribute + "," + text[1:] }

	calls := func(d *driver, respelled, answer string) map[string]func() {
		state, edited := d.object(with(config, `"id":"1"`)), with(config, `"plain1":"y"`)
		got := d.object(with(answer, `"id":"1","plain1":"y"`))
		return map[string]func(){
			"read":           d.refresh(state, d.object(with(answer, `"id":"1"`))),
			"plan-nothing":   d.replan(state, d.object(config)),
			"plan-respelled": d.replan(state, d.object(respelled)),
			"plan-edit":      d.replan(state, d.object(edited)),
			"plan-quiet":     d.replan(state, d.object(with(strings.Replace(config, wroteList, gotList, 1), `"zone":""`))),
			// State may have the API's spelling, so ours asks again and cancels the replacement.
			"plan-imported": d.replan(state, d.object(strings.Replace(config, "1.2.3", "1.2", 1))),
			"update":        d.update(state, d.object(edited), d.object(with(edited, `"id":"?"`)), got),
		}
	}
	for _, call := range []string{"read", "plan-nothing", "plan-respelled", "plan-edit", "plan-quiet", "plan-imported", "update"} {
		b.Run(call, func(b *testing.B) {
			spent := inTurns(b,
				calls(driveOn(b, typical(false), stock.NewProtocol6), config, answer)[call],
				calls(drive(b, typical(false)), config, config)[call],
				calls(drive(b, typical(true)), respelled, answer)[call])
			b.ReportMetric(1e3*spent[0]/float64(b.N), "stock-ms")
			b.ReportMetric(spent[1]/spent[0], "no-rules/stock")
			b.ReportMetric(spent[2]/spent[0], "rules/stock")
		})
	}
}

// inTurns returns the CPU seconds spent in each func. They take turns, so that a
// machine whose speed varies treats them alike.
func inTurns(b *testing.B, funcs ...func()) []float64 {
	spent := make([]float64, len(funcs))
	for turn := 0; b.Loop(); turn++ {
		for i := range funcs {
			next, start := (turn+i)%len(funcs), cpuSeconds()
			funcs[next]()
			spent[next] += cpuSeconds() - start
		}
	}
	return spent
}

func cpuSeconds() float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only for other arguments.
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}

func (d *driver) replan(prior, config tftypes.Value) func() {
	proposed := core.Proposed(schematree.Of(d.ctx, d.thing.schema), prior, config)
	req := &tfprotov6.PlanResourceChangeRequest{
		TypeName: "x_thing", PriorState: d.wire(prior), Config: d.wire(config), ProposedNewState: d.wire(proposed),
	}
	return func() {
		resp, err := d.server.PlanResourceChange(d.ctx, req)
		require.NoError(d.t, err)
		require.NotNil(d.t, resp.PlannedState)
	}
}

func (d *driver) update(prior, config, planned, got tftypes.Value) func() {
	req := &tfprotov6.ApplyResourceChangeRequest{TypeName: "x_thing", PriorState: d.wire(prior), Config: d.wire(config), PlannedState: d.wire(planned)}
	return func() {
		d.thing.answer = got
		resp, err := d.server.ApplyResourceChange(d.ctx, req)
		require.NoError(d.t, err)
		require.Empty(d.t, resp.Diagnostics)
	}
}
