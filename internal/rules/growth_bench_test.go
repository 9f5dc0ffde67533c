//go:build unix

package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// BenchmarkGrowthWithoutKeys compares 200 elements with 2,000 in lists that have no keys. It reports
// how many times the time grows, the framework's included.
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
			small := prepare(b, 200)
			large := prepare(b, 2000)
			spent := inTurns(b, small, large)
			b.ReportMetric(1e3*spent[1]/float64(b.N), "ms/2000")
			b.ReportMetric(spent[1]/spent[0], "growth")
		})
	}
}
