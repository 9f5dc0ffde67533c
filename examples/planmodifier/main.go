// Command planmodifier is a small provider whose resources are updated in place
// when a file, a directory, a write-only value or another resource changes.
package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
)

func main() {
	opts := providerserver.ServeOpts{Address: "example.com/example/faas"}
	if err := providerserver.Serve(context.Background(), func() provider.Provider { return faas{api: store("faas-data")} }, opts); err != nil {
		log.Fatal(err)
	}
}

type faas struct{ api store }

func (f faas) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{
		func() resource.Resource { return layerResource(f) },
		func() resource.Resource { return functionResource(f) },
		func() resource.Resource { return siteResource(f) },
	}
}

func (faas) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "faas"
}

func (faas) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse)          {}
func (faas) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}
func (faas) DataSources(context.Context) []func() datasource.DataSource                        { return nil }
