// Command postgresql is a provider for the roles of a PostgreSQL server and the
// rows of one table.
package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"

	// In place of the framework's package, so that the attribute rules run.
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

func main() {
	opts := providerserver.ServeOpts{Address: "example.com/example/postgresql"}
	if err := providerserver.Serve(context.Background(), func() provider.Provider { return postgresProvider{} }, opts); err != nil {
		log.Fatal(err)
	}
}

type postgresProvider struct{}

func (postgresProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "postgresql"
}

func (postgresProvider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"url": schema.StringAttribute{Required: true, Sensitive: true, Description: "postgres://user:password@host:port/database"},
	}}
}

func (postgresProvider) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	var url types.String
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("url"), &url)...)
	resp.ResourceData = database{url: url.ValueString()}
}

func (postgresProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{newDeviceResource, newRolesResource}
}

func (postgresProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }
