//go:build unix

package rules_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	stock "github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

type unexplained struct{ provider.Provider }

func (unexplained) ConfigValidators(context.Context) []provider.ConfigValidator {
	return []provider.ConfigValidator{providerserver.NoExplanations()}
}

func withoutExplanations(p provider.Provider) func() tfprotov6.ProviderServer {
	return providerserver.NewProtocol6(unexplained{p})
}

// BenchmarkExplainedWrite times an Update whose result Terraform accepts.
func BenchmarkExplainedWrite(b *testing.B) {
	elements := func(n int, value string, reversed bool) string {
		list := make([]string, n)
		for i := range list {
			list[i] = fmt.Sprintf(`{"name":"rule-%d","value":%q}`, i, value)
		}
		if reversed {
			slices.Reverse(list)
		}
		return "[" + strings.Join(list, ",") + "]"
	}
	large := func(v schema.Attribute) schema.Schema { return schema.Schema{Attributes: attributes{"id": id, "v": v}} }
	element := attributes{"name": text(), "value": id}
	usual := `"name":"web","policy":"{}","tags":{"team":"a","tier":"b"},"ratio":0.1,"firewall":` +
		elements(10, "tcp", false)
	document := `"v":"` + strings.Repeat("x", 1<<20) + `"`
	for _, c := range []struct {
		name         string
		schema       schema.Schema
		planned, got string
	}{
		{"two-strings", large(text()), `"v":"a"`, `"v":"a"`},
		{"typical", typical(false), usual, usual},
		{"typical-with-rules", typical(true), usual, strings.ReplaceAll(usual, "tcp", "TCP")},
		{"list-1000", large(objectList(element)), `"v":` + elements(1000, "?", false), `"v":` + elements(1000, "7", false)},
		{"set-100", large(objectSet(element)), `"v":` + elements(100, "?", false), `"v":` + elements(100, "7", true)},
		{"string-1MB", large(text()), document, document},
	} {
		b.Run(c.name, func(b *testing.B) {
			update := func(serve func(provider.Provider) func() tfprotov6.ProviderServer) func() {
				d := driveOn(b, c.schema, serve)
				got := d.object(`{"id":"1",` + c.got + "}")
				got = tfvalue.With(got, "ratio", tftypes.NewValue(tftypes.Number, 0.1)) // As from a float64.
				config := d.object("{" + strings.ReplaceAll(c.planned, `"?"`, "null") + "}")
				return d.update(got, config, d.object(`{"id":"?",`+c.planned+"}"), got)
			}
			spent := inTurns(b,
				update(stock.NewProtocol6), update(withoutExplanations), update(providerserver.NewProtocol6))
			b.ReportMetric(1e3*spent[1]/float64(b.N), "off-ms")
			b.ReportMetric(spent[2]/spent[1], "on/off")
			b.ReportMetric(spent[2]/spent[0], "on/stock")
		})
	}
}
