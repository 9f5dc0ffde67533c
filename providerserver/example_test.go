package providerserver_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// exampleProvider and userResource are ordinary framework code, but for one validator.
// The embedded interfaces stand for the methods that the examples do not call.
type (
	exampleProvider struct{ provider.Provider }
	userResource    struct{ resource.Resource }
)

func New() provider.Provider { return exampleProvider{} }

func (exampleProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "example"
}

func (exampleProvider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (exampleProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (exampleProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return userResource{} }}
}

func (userResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "example_user"
}

func (userResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"email": schema.StringAttribute{Required: true, Validators: []validator.String{semequal.By(equiv.Fold())}},
	}
}

// Read stores the answer of an API that lower-cases addresses.
func (userResource) Read(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("email"), "jo@example.com")...)
}

// This is a provider's main function. Only the import of providerserver differs from the framework's.
func ExampleServe() {
	opts := providerserver.ServeOpts{Address: "example.com/example/example"}
	if err := providerserver.Serve(context.Background(), New, opts); err != nil {
		log.Fatal(err)
	}
}

// Acceptance tests need the same import as main.go, or the rules do not run.
func ExampleNewProtocol6WithError() {
	// This goes into a test case's ProtoV6ProviderFactories.
	factories := map[string]func() (tfprotov6.ProviderServer, error){
		"example": providerserver.NewProtocol6WithError(New()),
	}

	// Refresh two users as Terraform would. State keeps the spelling that the rule calls equal.
	server, _ := factories["example"]()
	userType := tftypes.Object{AttributeTypes: map[string]tftypes.Type{"email": tftypes.String}}
	for _, stored := range []string{"Jo@Example.com", "al@example.com"} {
		resp, _ := server.ReadResource(context.Background(), &tfprotov6.ReadResourceRequest{
			TypeName:     "example_user",
			CurrentState: &tfprotov6.DynamicValue{JSON: fmt.Appendf(nil, `{"email": %q}`, stored)},
		})
		state, _ := resp.NewState.Unmarshal(userType)
		email, _ := state.ApplyTerraform5AttributePathStep(tftypes.AttributeName("email"))
		fmt.Println(stored, "becomes", email)
	}
	// Output:
	// Jo@Example.com becomes tftypes.String<"Jo@Example.com">
	// al@example.com becomes tftypes.String<"jo@example.com">
}

// generatedProvider has one resource, whose schema declares nothing.
type generatedProvider struct {
	exampleProvider
	declared []provider.ConfigValidator
}

func (p generatedProvider) ConfigValidators(context.Context) []provider.ConfigValidator {
	return p.declared
}

func (generatedProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return generatedUser{} }}
}

type generatedUser struct{ userResource }

func (generatedUser) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"email":   schema.StringAttribute{Required: true},
		"port":    schema.Int64Attribute{Optional: true},
		"profile": schema.StringAttribute{Optional: true},
	}
}

// The wildcard passes over the number, and gives way to the call that has none.
func ExampleDeclare() {
	p := generatedProvider{declared: []provider.ConfigValidator{
		providerserver.Declare("*", "*", semequal.By(equiv.Fold())),
		providerserver.Declare("example_user", "profile", semequal.By(equiv.JSON())),
	}}
	fmt.Print(providerserver.Describe(context.Background(), p))
	// Output:
	// ### example_user
	//
	// - `email`: letter case is ignored
	// - `profile`: the layout of JSON and the order of its keys are ignored
}

func ExampleDeclare_misspelled() {
	p := generatedProvider{declared: []provider.ConfigValidator{
		providerserver.Declare("*", "**.emial", semequal.By(equiv.Fold())),
	}}
	for _, d := range providerserver.Check(context.Background(), p) {
		firstLine, _, _ := strings.Cut(d.Detail(), "\n")
		fmt.Println(firstLine)
	}
	// Output:
	// provider: providerserver.Declare("*", "**.emial") matches no attribute or block. The nearest is "email". Correct the path.
}
