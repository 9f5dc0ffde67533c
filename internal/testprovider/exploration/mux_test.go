package exploration

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-mux/tf5to6server"
	"github.com/hashicorp/terraform-plugin-mux/tf6muxserver"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMuxedProvider(t *testing.T) {
	api, e := start(t, bare{thing(attributes{"name": text, "parent": text})},
		configOf(`name = "jo"`, "parent = fake_old.parent.id")+`resource "fake_old" "parent" {}`)
	api.Respell("thing", lowerName)
	var events []string
	note := func(event string) func(context.Context, *sdk.ResourceData, any) diag.Diagnostics {
		return func(_ context.Context, d *sdk.ResourceData, _ any) diag.Diagnostics {
			d.SetId("old")
			events = append(events, event)
			return nil
		}
	}
	older := &sdk.Provider{ResourcesMap: map[string]*sdk.Resource{
		"fake_old": {CreateContext: note("create"), ReadContext: sdk.NoopContext, DeleteContext: note("delete")},
	}}
	ctx := t.Context()
	upgraded, err := tf5to6server.UpgradeServer(ctx, func() tfprotov5.ProviderServer { return sdk.NewGRPCProviderServer(older) })
	require.NoError(t, err)
	e.Mux = func(framework func() tfprotov6.ProviderServer) (tfprotov6.ProviderServer, error) {
		return tf6muxserver.NewMuxServer(ctx, framework, func() tfprotov6.ProviderServer { return upgraded })
	}
	e.MaxRuns = 1
	assert.Equal(t, []string{`"name", semequal.By(equiv.Fold()))`}, proved(explore(t, api, e)))
	assert.Equal(t, []string{"create", "delete"}, events)
}
