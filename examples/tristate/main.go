// Command tristate is a small provider whose bools are true, false or unset.
package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
)

func main() {
	newProvider := func() provider.Provider { return cdnProvider{api: client{dir: "."}} }
	opts := providerserver.ServeOpts{Address: "example.com/example/cdn"}
	if err := providerserver.Serve(context.Background(), newProvider, opts); err != nil {
		log.Fatal(err)
	}
}

type cdnProvider struct {
	api client
}

func (cdnProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "cdn"
}

func (cdnProvider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema = schema.Schema{Description: "Manages sites of a stand-in CDN."}
}

func (cdnProvider) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {
}

func (p cdnProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return siteResource(p) }}
}

func (cdnProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }
