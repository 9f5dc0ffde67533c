package semequal_test

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/attr/xattr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func ExampleFunc() {
	policy := schema.StringAttribute{
		Required:   true,
		CustomType: semequal.StringType{SemanticEqualityFunc: semequal.Func(equiv.JSON())},
	}

	// This is what the framework does after Create, Update and Read.
	ctx := context.Background()
	prior := semequal.NewStringValue(`{ "effect": "allow" }`)
	for _, got := range []string{`{"effect":"allow"}`, `{"effect":"deny"}`} {
		proposed, _ := policy.CustomType.ValueFromString(ctx, types.StringValue(got))
		keepPrior, _ := proposed.(semequal.String).StringSemanticEquals(ctx, prior)
		fmt.Println(got, keepPrior)
	}
	// Output:
	// {"effect":"allow"} true
	// {"effect":"deny"} false
}

func ExampleSemanticEqualityFunc() {
	// The API rounds a disk's size up to a multiple of 8.
	roundedUp := func(_ context.Context, prior, proposed basetypes.Int64Valuable) (bool, diag.Diagnostics) {
		wrote, got := prior.(semequal.Int64).ValueInt64(), proposed.(semequal.Int64).ValueInt64()
		return got == (wrote+7)/8*8, nil
	}
	size := schema.Int64Attribute{Required: true, CustomType: semequal.Int64Type{SemanticEqualityFunc: roundedUp}}

	ctx := context.Background()
	for _, got := range []int64{16, 24} {
		proposed, _ := size.CustomType.ValueFromInt64(ctx, types.Int64Value(got))
		keepPrior, _ := proposed.(semequal.Int64).Int64SemanticEquals(ctx, semequal.NewInt64Value(10))
		fmt.Println(got, keepPrior)
	}
	// Output:
	// 16 true
	// 24 false
}

func ExampleSetType() {
	caseless := semequal.StringType{SemanticEqualityFunc: semequal.Func(equiv.Fold())}
	port := schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
		"name":     schema.StringAttribute{Required: true},
		"protocol": schema.StringAttribute{Required: true, CustomType: caseless},
	}}
	ports := schema.SetNestedAttribute{
		Required:     true,
		NestedObject: port,
		CustomType:   semequal.SetType{ElemType: port.Type()},
	}

	// The API reorders the ports and respells both protocols, and the set still means the same.
	type portModel struct {
		Name     string `tfsdk:"name"`
		Protocol string `tfsdk:"protocol"`
	}
	ctx := context.Background()
	prior, _ := semequal.NewSetValueFrom(ctx, port.Type(), []portModel{{"a", "tcp"}, {"b", "TCP"}})
	got, _ := types.SetValueFrom(ctx, port.Type(), []portModel{{"b", "Tcp"}, {"a", "Tcp"}})
	proposed, _ := ports.CustomType.ValueFromSet(ctx, got)
	keepPrior, _ := proposed.(semequal.Set).SetSemanticEquals(ctx, prior)
	fmt.Println(keepPrior)
	// Output: true
}

func ExampleValidateFunc() {
	rule := equiv.JSON()
	jsonType := semequal.StringType{
		SemanticEqualityFunc: semequal.Func(rule),
		ValidateFunc: func(_ context.Context, value basetypes.StringValuable) (diags diag.Diagnostics) {
			if _, err := rule.Key(value.(semequal.String).ValueString()); err != nil {
				diags.AddError("Invalid JSON", err.Error())
			}
			return diags
		},
	}

	ctx := context.Background()
	value, _ := jsonType.ValueFromString(ctx, types.StringValue(`{"effect":`))
	var resp xattr.ValidateAttributeResponse
	value.(semequal.String).ValidateAttribute(ctx, xattr.ValidateAttributeRequest{Path: path.Root("policy")}, &resp)
	fmt.Println(resp.Diagnostics[0].Summary(), "at", resp.Diagnostics[0].(diag.DiagnosticWithPath).Path())
	// Output: Invalid JSON at policy
}
