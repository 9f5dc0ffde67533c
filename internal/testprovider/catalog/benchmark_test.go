package catalog

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

// BenchmarkPlan plans a run through the protocol server, with one item for each
// copy. In "sync" every item changes, in "idle" none does, and "plain" is "sync"
// without declarations, where no copy follows.
func BenchmarkPlan(b *testing.B) {
	for _, mode := range []string{"sync", "idle", "plain"} {
		for _, copies := range []int{100, 1000} {
			b.Run(fmt.Sprintf("%s/copies=%d", mode, copies), func(b *testing.B) { benchmarkPlan(b, mode, copies) })
		}
	}
}

func benchmarkPlan(b *testing.B, mode string, copies int) {
	server := providerserver.NewProtocol6(apstraProvider{provider.Fake{Managed: resources()}})()
	requests := planRequests(b, server, mode, copies)
	b.ReportAllocs()
	for b.Loop() {
		_, err := server.ConfigureProvider(b.Context(), &tfprotov6.ConfigureProviderRequest{})
		require.NoError(b, err)
		synced := 0
		for i, request := range requests {
			resp, err := server.PlanResourceChange(b.Context(), request)
			if err != nil || len(resp.Diagnostics) > 0 {
				b.Fatal(err, resp.Diagnostics)
			}
			if i >= copies && string(resp.PlannedState.MsgPack) != string(request.PriorState.MsgPack) {
				synced++
			}
		}
		require.Equal(b, map[string]int{"sync": copies}[mode], synced)
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*copies), "µs/copy")
}

// planRequests returns the requests for the items, then those for the copies.
func planRequests(
	b *testing.B, server tfprotov6.ProviderServer, mode string, copies int,
) []*tfprotov6.PlanResourceChangeRequest {
	schemas, err := server.GetProviderSchema(b.Context(), &tfprotov6.GetProviderSchemaRequest{})
	require.NoError(b, err)
	request := func(kind, configured, before, after string) *tfprotov6.PlanResourceChangeRequest {
		name := edition{plain: mode == "plain"}.typeName(kind)
		typ := schemas.ResourceSchemas[name].ValueType()
		return &tfprotov6.PlanResourceChangeRequest{
			TypeName: name, Config: wire(b, typ, configured), PriorState: wire(b, typ, before),
			ProposedNewState: wire(b, typ, after),
		}
	}
	content := `"data":"new"`
	if mode == "idle" {
		content = `"data":"old"`
	}
	requests := make([]*tfprotov6.PlanResourceChangeRequest, 2*copies)
	for i := range copies {
		item := fmt.Sprintf(`"id":"%d","name":"n","label":"",`, i)
		requests[i] = request(configlet, `"name":"n",`+content, item+`"data":"old"`, item+content)
		configured := fmt.Sprintf(`"blueprint_id":"dc1","catalog_id":"%d","sync_with_catalog":true`, i)
		state := configured + `,"id":"c","stale":false,"data":"old"`
		requests[copies+i] = request(configlet+"_copy", configured, state, state)
	}
	return requests
}

func wire(b *testing.B, typ tftypes.Type, members string) *tfprotov6.DynamicValue {
	value, err := provider.FromJSON([]byte("{"+members+"}"), typ)
	require.NoError(b, err)
	encoded, err := tfprotov6.NewDynamicValue(typ, value)
	require.NoError(b, err)
	return &encoded
}
