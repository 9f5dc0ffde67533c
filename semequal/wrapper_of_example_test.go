package semequal_test

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// email stands for the rule by which e-mail addresses are compared.
type email struct{}

func (email) Rule() equiv.Rule { return equiv.Fold() }

func ExampleStringOf() {
	type user struct {
		Email semequal.StringOf[email] `tfsdk:"email"`
	}
	attribute := schema.StringAttribute{Required: true, CustomType: semequal.StringTypeOf[email]{}}

	// A generic parent type asks the model's zero field for its type, and gets the same one.
	ctx := context.Background()
	fmt.Println(user{}.Email.Type(ctx).Equal(attribute.CustomType))

	// A value that a unit test constructs has the rule too.
	prior := semequal.NewStringOfValue[email]("Jo@example.com")
	for _, got := range []string{"jo@example.com", "al@example.com"} {
		keepPrior, _ := semequal.NewStringOfValue[email](got).StringSemanticEquals(ctx, prior)
		fmt.Println(got, keepPrior)
	}
	// Output:
	// true
	// jo@example.com true
	// al@example.com false
}
