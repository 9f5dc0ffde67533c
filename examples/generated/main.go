// Command generated is a small provider whose schema and model are generated, and never edited.
package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

//go:generate tfplugingen-framework generate resources --input schema.json --output . --package main

func main() {
	newProvider := func() provider.Provider { return directoryProvider{api: client{dir: "."}} }
	opts := providerserver.ServeOpts{Address: "example.com/example/directory"}
	if err := providerserver.Serve(context.Background(), newProvider, opts); err != nil {
		log.Fatal(err)
	}
}

type directoryProvider struct {
	api client
}

func (directoryProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "directory"
}

func (directoryProvider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (directoryProvider) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {
}

func (p directoryProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return userResource(p) }}
}

func (directoryProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }
