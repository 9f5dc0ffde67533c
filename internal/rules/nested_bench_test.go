//go:build unix

package rules_test

import (
	"fmt"
	"testing"

	stock "github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// nestedLists has lists "v" inside each other, whose elements have a name and a computed id.
func nestedLists(depth int, nameRules, listRules []semequal.Rule) schema.Schema {
	inner := attributes{}
	for range depth {
		inner["name"], inner["id"] = text(nameRules...), id
		inner = attributes{"v": objectList(inner, listRules...)}
	}
	return schema.Schema{Attributes: inner}
}

// nestedValue has one element at each level. The id is JSON.
func nestedValue(depth int, innermostName, id string) string {
	value := fmt.Sprintf(`[{"name":%q,"id":%s}]`, innermostName, id)
	for range depth - 1 {
		value = fmt.Sprintf(`[{"name":"n","id":%s,"v":%s}]`, id, value)
	}
	return value
}

// nestedStory returns a func that makes the calls for a create, an empty plan, and a
// plan that edits the innermost name. The API echoes exactly.
func (d *driver) nestedStory(depth int) func() {
	value := func(name, id string) *tfprotov6.DynamicValue { return d.wire(d.v(nestedValue(depth, name, id))) }
	plan := func(prior, config, proposed, want *tfprotov6.DynamicValue) func() {
		req := &tfprotov6.PlanResourceChangeRequest{
			TypeName: "x_thing", PriorState: prior, Config: config, ProposedNewState: proposed,
		}
		return func() {
			resp, err := d.server.PlanResourceChange(d.ctx, req)
			require.NoError(d.t, err)
			require.Empty(d.t, resp.Diagnostics)
			require.Len(d.t, resp.PlannedState.MsgPack, len(want.MsgPack), "a check that costs neither side time")
		}
	}
	stored, config := d.v(nestedValue(depth, "a", `"1"`)), d.v(nestedValue(depth, "a", "null"))
	planCreate := plan(d.wire(d.none()), d.wire(config), d.wire(config), value("a", `"?"`))
	create := d.update(d.none(), config, d.v(nestedValue(depth, "a", `"?"`)), stored)
	refresh := d.refresh(stored, stored)
	planNothing := plan(d.wire(stored), d.wire(config), d.wire(stored), d.wire(stored))
	planEdit := plan(d.wire(stored), value("edited", "null"), value("edited", `"1"`), value("edited", `"?"`))
	calls := []func(){planCreate, planCreate, create, refresh, planNothing, refresh, planEdit}
	return func() {
		for _, call := range calls {
			call()
		}
	}
}

// BenchmarkNestedUnordered compares the provider's time with and without rules. At depth
// 20 the target for rules/stock is at most 3. With -cpu=1, the time is CPU time.
func BenchmarkNestedUnordered(b *testing.B) {
	anyOrder := []semequal.Rule{semequal.Unordered("name")}
	for _, depth := range []int{5, 10, 15, 20} {
		b.Run(fmt.Sprint("depth-", depth), func(b *testing.B) {
			spent := inTurns(b,
				driveOn(b, nestedLists(depth, nil, nil), stock.NewProtocol6).nestedStory(depth),
				drive(b, nestedLists(depth, []semequal.Rule{fold}, anyOrder)).nestedStory(depth))
			b.ReportMetric(1e3*spent[0]/float64(b.N), "stock-ms")
			b.ReportMetric(spent[1]/spent[0], "rules/stock")
		})
	}
}
