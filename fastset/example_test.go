package fastset_test

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/fastset"
)

func ExampleLinear() {
	rules := schema.SetNestedAttribute{
		Required:   true,
		Validators: []validator.Set{fastset.Linear()},
		NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
			"port": schema.Int64Attribute{Required: true},
		}},
	}

	// It is still a set, for Terraform and for the model.
	fmt.Println(rules.GetType())
	// Output: types.SetType[types.ObjectType["port":basetypes.Int64Type]]
}

func ExampleValueFrom() {
	ctx := context.Background()
	members, diags := fastset.ValueFrom(ctx, types.StringType, []string{"ann", "bo"})
	fmt.Println(members, diags.HasError())

	_, diags = fastset.ValueFrom(ctx, types.StringType, []string{"ann", "bo", "ann"})
	fmt.Println(diags[0].Summary())
	// Output:
	// ["ann","bo"] false
	// Duplicate Set Element
}
