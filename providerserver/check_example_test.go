package providerserver_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func TestSchemas(t *testing.T) {
	for _, d := range providerserver.Check(t.Context(), New()) {
		t.Error(d.Detail())
	}
}

// mistakenProvider has a rule for lists on a string.
type (
	mistakenProvider struct{ exampleProvider }
	mistakenUser     struct{ userResource }
)

func (mistakenProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return mistakenUser{} }}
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
