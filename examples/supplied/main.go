// Command supplied is a small provider with a default region and default labels.
package main

import (
	"context"
	"log"
	"os"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

func main() {
	newProvider := func() provider.Provider { return cloudProvider{dir: "."} }
	opts := providerserver.ServeOpts{Address: "example.com/example/cloud"}
	if err := providerserver.Serve(context.Background(), newProvider, opts); err != nil {
		log.Fatal(err)
	}
}

type cloudProvider struct {
	dir string
}

func (cloudProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "cloud"
}

func (cloudProvider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"region":         schema.StringAttribute{Required: true},
		"default_labels": schema.MapAttribute{Optional: true, ElementType: types.StringType},
		"project":        schema.StringAttribute{Optional: true, Description: "Defaults to $CLOUD_PROJECT."},
	}}
}

// settings is what the resources get. It holds a types.String, since the project may be unknown.
type settings struct {
	project types.String
}

func (cloudProvider) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	var s settings
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("project"), &s.project)...)
	if project := os.Getenv("CLOUD_PROJECT"); s.project.IsNull() && project != "" {
		s.project = types.StringValue(project)
	}
	resp.ResourceData = &s
}

func (p cloudProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return bucketResource{client(p)} }}
}

// ConfigValidators gives the region to every resource that has one.
func (cloudProvider) ConfigValidators(context.Context) []provider.ConfigValidator {
	return []provider.ConfigValidator{
		providerserver.Declare("*", "region", computed.FromProvider("region")),
	}
}

func (cloudProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }
