package providertest_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providertest"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// exampleProvider and userResource are ordinary framework code. The embedded
// interfaces stand for the methods that a table does not call.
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
		"title": schema.StringAttribute{Optional: true},
	}
}

// A row that would pass for the wrong reason fails. Here validation refuses it, since email is Required.
func ExampleTable_refusedRow() {
	err := providertest.Table{
		Provider: New(),
		Resource: "example_user",
		Answers:  []providertest.Answer{{Attribute: "title", Wrote: "Dr", Got: "Mr", Kept: false}},
	}.Run(context.Background())
	first, _, _ := strings.Cut(err.Error(), ": Must set")
	fmt.Println(first)
	// Output:
	// Answers[0], example_user.title: validation failed: Missing Configuration for Required Attribute
}

// In a test, end the table with .Test(t). Here the last answer has no rule yet.
func ExampleTable() {
	table := providertest.Table{
		Provider: New(),
		Resource: "example_user",
		Base:     providertest.Values{"email": "jo@example.com"},
		Answers: []providertest.Answer{
			{Attribute: "email", Wrote: "Jo@Example.com", Got: "jo@example.com", Kept: true},
			{Attribute: "email", Wrote: "Jo@Example.com", Got: "al@example.com", Kept: false},
			{Attribute: "title", Wrote: "", Got: nil, Kept: true},
		},
		Edits: []providertest.Edit{
			{Attribute: "email", From: "jo@example.com", To: "JO@example.com", Plans: providertest.Nothing},
			{Attribute: "email", From: "jo@example.com", To: "al@example.com", Plans: providertest.Update},
		},
	}
	fmt.Println(table.Run(context.Background()))
	// Output:
	// Answers[2], example_user.title: the answer fails the apply as an inconsistent result.
	// 	If this API makes no difference between an empty and an unset `title`, declare `semequal.EmptyIsNull()`.
}

// alertProvider's example_user has rules deep inside.
type (
	alertProvider struct{ exampleProvider }
	alertResource struct{ userResource }
)

func (alertProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return alertResource{} }}
}

func (alertResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	number := schema.Int64Attribute{Optional: true, Validators: []validator.Int64{semequal.DefaultsTo(types.Int64Value(1))}}
	rule := map[string]schema.Attribute{"port": number, "zone": schema.StringAttribute{Optional: true}}
	resp.Schema.Attributes = map[string]schema.Attribute{
		"trigger": schema.SingleNestedAttribute{Optional: true, Attributes: map[string]schema.Attribute{
			"event": schema.SingleNestedAttribute{Optional: true, Attributes: map[string]schema.Attribute{
				"threshold": number, "kind": schema.StringAttribute{Required: true},
			}},
		}},
		"rules": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: rule}},
		"tags": schema.MapAttribute{
			Optional: true, ElementType: types.StringType, Validators: []validator.Map{semequal.By(equiv.Fold())},
		},
	}
	resp.Schema.Blocks = map[string]schema.Block{
		"gate": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: rule}},
	}
}

// Base makes two rules. The first row names one of them, and the second both.
func ExampleValues() {
	fmt.Println(providertest.Table{
		Provider: alertProvider{},
		Resource: "example_user",
		Base:     providertest.Values{"rules[0].zone": "north", "rules[1].zone": "south"},
		Answers: []providertest.Answer{
			{Attribute: "rules[1].port", Wrote: nil, Got: 1, Kept: true},
			{Wrote: providertest.Values{"rules[0].port": 80}, Got: providertest.Values{"rules[*].port": 1}, Kept: false},
		},
	}.Run(context.Background()))
	// Output: <nil>
}
