package providerserver_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// mistakenProvider has a rule for lists on a string. The embedded interfaces stand
// for the methods that Check does not call.
type (
	mistakenProvider struct{ provider.Provider }
	mistakenUser     struct{ resource.Resource }
)

func (mistakenProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "example"
}

func (mistakenProvider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (mistakenProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (mistakenProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return mistakenUser{} }}
}

func (mistakenUser) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "example_user"
}

func (mistakenUser) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"email": schema.StringAttribute{Required: true, Validators: []validator.String{semequal.Unordered()}},
	}
}

// In a unit test, give each detail to t.Error.
func ExampleCheck() {
	for _, d := range providerserver.Check(context.Background(), mistakenProvider{}) {
		firstLine, _, _ := strings.Cut(d.Detail(), "\n")
		fmt.Println(firstLine)
	}
	// Output:
	// resource example_user: semequal.Unordered on email needs a list or a set.
}
