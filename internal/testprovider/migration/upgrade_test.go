package migration

import (
	"context"
	"maps"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

var withUpgrader = harness.Provider{Name: "upgrader", Serve: func() error {
	service := library(true).service()
	service.Definition.Version = 1
	return provider.Fake{Managed: []resource.Resource{upgrading{service}}}.Serve()
}}

// upgrading takes out of state what SDKv2 has put there and the user has most likely not written.
type upgrading struct{ provider.Document }

func (r upgrading) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	return map[int64]resource.StateUpgrader{0: {PriorSchema: &r.Definition, StateUpgrader: dropLeftovers}}
}

func dropLeftovers(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
	resp.State.Raw = req.State.Raw
	for name, leftover := range map[string]string{"seed": "", "tier": "standard"} {
		var stored types.String
		resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root(name), &stored)...)
		if stored.ValueString() == leftover {
			resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root(name), types.StringNull())...)
		}
	}

	var labels map[string]string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("labels"), &labels)...)
	maps.DeleteFunc(labels, func(key, _ string) bool { return strings.HasPrefix(key, "sys-") })
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("labels"), labels)...)

	var logging []struct {
		Bucket types.String `tfsdk:"bucket"`
	}
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("logging"), &logging)...)
	if len(logging) == 1 && logging[0].Bucket.ValueString() == "" {
		resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("logging"), logging[:0])...)
	}
}
