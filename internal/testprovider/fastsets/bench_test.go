package fastsets

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func managing(resources ...resource.Resource) provider.Fake { return provider.Fake{Managed: resources} }

var (
	fastFirewall  = metered("fast firewall", managing(newFirewall("firewall", false)).Serve)
	stockFirewall = metered("stock firewall", managing(newFirewall("firewall", true)).ServeStock)
	ruledUsers    = metered("ruled users", managing(user(true)).Serve)
	stockUsers    = metered("stock users", managing(user(false)).ServeStock)
)

// tally adds up the costs of commands by name.
type tally map[string]cost

func (t tally) add(b *testing.B, name string, w *harness.Workspace, served harness.Provider, command func()) {
	w.Use(served)
	one, err := measure(w, command)
	require.NoError(b, err)
	t[name] = cost{t[name].Provider + one.Provider, t[name].Bytes + one.Bytes, t[name].Command + one.Command}
}

func (t tally) emptyPlan(b *testing.B, name string, w *harness.Workspace, served harness.Provider) {
	t.add(b, name, w, served, func() { w.RequireEmptyPlan() })
}

// report gives each cost, and how many times that of one name is that of another.
func (t tally) report(b *testing.B, over, under string) {
	for name, c := range t {
		b.ReportMetric(c.Provider/float64(b.N), name+"-provider-cpu-s")
		b.ReportMetric(c.Command/float64(b.N), name+"-command-cpu-s")
		b.ReportMetric(c.Bytes/1e6/float64(b.N), name+"-provider-MB")
	}
	ratio := over + "/" + under
	b.ReportMetric(t[over].Provider/t[under].Provider, ratio+"-provider")
	b.ReportMetric(t[over].Command/t[under].Command, ratio+"-command")
	b.ReportMetric(t[over].Bytes/t[under].Bytes, ratio+"-memory")
}

func withFirewall(b *testing.B, hundreds int) *harness.Workspace {
	w := harness.New(b, fastFirewall, newAPI())
	w.Write(firewallOf("fake_firewall", hundreds))
	// An import is quick, where Terraform's own share of a create is not.
	w.API.Drift("firewall", "edge", func(d fakeapi.Document) {
		var rules []any
		for i := range 100 * hundreds {
			name := fmt.Sprintf("r%d-%d", i/100, i%100)
			rules = append(rules, fakeapi.Document{
				"name": name, "port": 1000 + i%100, "source": fmt.Sprintf("10.%d.%d.0/24", i/100, i%100),
				"protocol": "tcp", "id": "rule-" + name,
			})
		}
		d["rules"] = rules
	})
	w.Import("fake_firewall.edge", "edge")
	return w
}

// BenchmarkLargeSetPlan compares empty plans of one state with 300 objects in a set.
func BenchmarkLargeSetPlan(b *testing.B) {
	w, costs := withFirewall(b, 3), tally{}
	for b.Loop() {
		costs.emptyPlan(b, "stock", w, stockFirewall)
		costs.emptyPlan(b, "ours", w, fastFirewall)
	}
	costs.report(b, "stock", "ours")
}

// BenchmarkLargeSetEdit compares planning and applying an edit of one of 300 objects.
func BenchmarkLargeSetEdit(b *testing.B) {
	costs := tally{}
	for b.Loop() {
		for name, served := range map[string]harness.Provider{"stock": stockFirewall, "ours": fastFirewall} {
			w := withFirewall(b, 3)
			w.Write(strings.Replace(firewallOf("fake_firewall", 3), `"tcp"`, `pair[0] + pair[1] == 0 ? "udp" : "tcp"`, 1))
			costs.add(b, name, w, served, func() { require.Len(b, w.Plan().Apply().Actions, 1) })
		}
	}
	costs.report(b, "stock", "ours")
}

// BenchmarkLargeSetGrowth compares empty plans of 300 and 1,500 objects in a declared set.
func BenchmarkLargeSetGrowth(b *testing.B) {
	small, large, costs := withFirewall(b, 3), withFirewall(b, 15), tally{}
	for b.Loop() {
		costs.emptyPlan(b, "300", small, fastFirewall)
		costs.emptyPlan(b, "1500", large, fastFirewall)
	}
	costs.report(b, "1500", "300")
}

// user is a small resource, with rules on four of its eight attributes or on none.
func user(ruled bool) provider.Document {
	text := func(rule equiv.Rule) schema.StringAttribute {
		return schema.StringAttribute{Optional: true, Validators: when[validator.String](ruled, semequal.By(rule))}
	}
	return provider.Document{Kind: "user", Definition: schema.Schema{Attributes: attributes{
		"id": required, "name": required, "email": text(equiv.Fold()), "profile": text(equiv.JSON()),
		"timeout": text(equiv.Duration()), "admin": schema.BoolAttribute{Optional: true},
		"quota": schema.Int64Attribute{Optional: true},
		"groups": schema.ListAttribute{
			Optional: true, ElementType: types.StringType, Validators: when[validator.List](ruled, semequal.Unordered()),
		},
	}}}
}

// BenchmarkSmallResources compares empty plans of 100 small resources. The API respells
// three attributes for our server, and none for the stock one, whose plan would not be empty.
func BenchmarkSmallResources(b *testing.B) {
	respelling := fakeapi.New()
	respelling.Respell("user", func(d fakeapi.Document) {
		d["email"], d["profile"], d["groups"] = strings.ToLower(d["email"].(string)), `{ "a": 1 }`, []any{"b", "a"}
	})
	ours, stock, costs := harness.New(b, ruledUsers, respelling), harness.New(b, stockUsers, fakeapi.New()), tally{}
	for _, w := range []*harness.Workspace{ours, stock} {
		w.Converge(`
resource "fake_user" "all" {
  count   = 100
  id      = "u${count.index}"
  name    = "User ${count.index}"
  email   = "U${count.index}@Example.com"
  profile = jsonencode({ a = 1 })
  timeout = "90s"
  admin   = false
  quota   = 10
  groups  = ["a", "b"]
}`)
	}
	for b.Loop() {
		for range 10 {
			costs.emptyPlan(b, "stock-x10", stock, stockUsers)
			costs.emptyPlan(b, "ours-x10", ours, ruledUsers)
		}
	}
	costs.report(b, "ours-x10", "stock-x10")
}
