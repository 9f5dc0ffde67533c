// Package provider is the frame of the throwaway provider "fake". Each folder of
// end-to-end tests fills it with its own resources.
package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	stock "github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

// Address is the provider's source address.
const Address = "example.com/test/fake"

// Fake is a provider with no configuration. Its resources and data sources keep
// nothing between calls, so one value of each serves every request.
type Fake struct {
	Managed []resource.Resource
	Data    []datasource.DataSource
	// Declared is what its ConfigValidators method returns.
	Declared []provider.ConfigValidator
}

// ConfigValidators implements [provider.ProviderWithConfigValidators].
func (f Fake) ConfigValidators(context.Context) []provider.ConfigValidator { return f.Declared }

// New returns f, as the servers want it.
func (f Fake) New() provider.Provider { return f }

// ServeStock serves f on the framework's own server.
func (f Fake) ServeStock() error {
	return stock.Serve(context.Background(), f.New, stock.ServeOpts{Address: Address})
}

// Serve serves f on this library's server.
func (f Fake) Serve() error {
	return providerserver.Serve(context.Background(), f.New, providerserver.ServeOpts{Address: Address})
}

// Metadata implements [provider.Provider].
func (Fake) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "fake"
}

// Schema implements [provider.Provider].
func (Fake) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

// Configure implements [provider.Provider].
func (Fake) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}

// Resources implements [provider.Provider].
func (f Fake) Resources(context.Context) []func() resource.Resource { return factories(f.Managed) }

// DataSources implements [provider.Provider].
func (f Fake) DataSources(context.Context) []func() datasource.DataSource { return factories(f.Data) }

func factories[T any](values []T) []func() T {
	out := make([]func() T, len(values))
	for i, value := range values {
		out[i] = func() T { return value }
	}
	return out
}
