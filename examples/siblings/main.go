// Command siblings is a provider whose one resource manages a tree of teams.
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
	p := exampleProvider{client: &client{file: "teams.json"}}
	opts := providerserver.ServeOpts{Address: "example.com/example/example"}
	if err := providerserver.Serve(context.Background(), func() provider.Provider { return p }, opts); err != nil {
		log.Fatal(err)
	}
}

type exampleProvider struct{ client *client }

func (exampleProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "example"
}

func (exampleProvider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (p exampleProvider) Configure(_ context.Context, _ provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	resp.ResourceData = p.client
}

func (exampleProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{newTeamsResource}
}

func (exampleProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }
