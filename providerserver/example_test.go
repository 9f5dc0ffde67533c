package providerserver_test

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

type exampleProvider struct{ provider.Provider }

func (exampleProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "example"
}
func (exampleProvider) Resources(context.Context) []func() resource.Resource       { return nil }
func (exampleProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func New() provider.Provider { return exampleProvider{} }

// Acceptance tests need the same import as main.go.
func ExampleNewProtocol6WithError() {
	factories := map[string]func() (tfprotov6.ProviderServer, error){
		"example": providerserver.NewProtocol6WithError(New()),
	}

	server, _ := factories["example"]()
	resp, _ := server.ValidateResourceConfig(context.Background(), &tfprotov6.ValidateResourceConfigRequest{TypeName: "example_missing"})
	fmt.Println(resp.Diagnostics[0].Summary)
	// Output: Resource Type Not Found
}
