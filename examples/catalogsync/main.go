// Command catalogsync is a small provider in which a catalog item, its imported
// copy and a commit change in one apply. So do a rack type and a template, which are
// built from several items.
package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

func main() {
	newProvider := func() provider.Provider { return fabricProvider{api: client{dir: "fabric"}} }
	options := providerserver.ServeOpts{Address: "example.com/example/fabric"}
	if err := providerserver.Serve(context.Background(), newProvider, options); err != nil {
		log.Fatal(err)
	}
}

type fabricProvider struct {
	api client
}

func (fabricProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "fabric"
}

func (fabricProvider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema = schema.Schema{Description: "Manages the catalog and blueprints of a stand-in network controller."}
}

func (fabricProvider) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {
}

// ConfigValidators says once that whatever has a blueprint_id writes to that blueprint.
func (fabricProvider) ConfigValidators(context.Context) []provider.ConfigValidator {
	return []provider.ConfigValidator{catalogsync.AllPublish("blueprint", "blueprint_id")}
}

func (p fabricProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{
		func() resource.Resource { return itemResource{p.api, "property_set"} },
		func() resource.Resource { return itemResource{p.api, "logical_device"} },
		func() resource.Resource { return itemResource{p.api, "tag"} },
		func() resource.Resource {
			return designResource[rackTypeModel]{p.api, "rack_type", rackTypeAttributes()}
		},
		func() resource.Resource {
			return designResource[templateModel]{p.api, "template", templateAttributes()}
		},
		func() resource.Resource { return copyResource(p) },
		func() resource.Resource { return commitResource(p) },
	}
}

func (fabricProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

// failed reports err, if there is one, and says whether diags hold any error.
func failed(diags *diag.Diagnostics, err error) bool {
	if err != nil {
		diags.AddError("API call failed", err.Error())
	}
	return diags.HasError()
}
