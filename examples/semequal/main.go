// Command semequal is a small provider for an API that respells all it is given.
package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	// In place of the framework's package of this name: it runs the attribute rules.
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

func main() {
	newProvider := func() provider.Provider { return edgeProvider{api: client{dir: "."}} }
	opts := providerserver.ServeOpts{Address: "example.com/example/edge"}
	if err := providerserver.Serve(context.Background(), newProvider, opts); err != nil {
		log.Fatal(err)
	}
}

type edgeProvider struct {
	api client
}

func (edgeProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "edge"
}

func (edgeProvider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (edgeProvider) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {
}

func (p edgeProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return firewallResource(p) }}
}

func (edgeProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }
