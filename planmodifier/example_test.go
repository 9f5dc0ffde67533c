package planmodifier_test

import (
	"context"
	"fmt"
	"os"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

func ExampleDigest() {
	attributes := map[string]schema.Attribute{
		"data": schema.StringAttribute{Required: true},
		"digest": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{
			planmodifier.Digest(planmodifier.Attributes(path.MatchRoot("data")).By(equiv.JSON())),
		}},
		"update_triggered_by": planmodifier.TriggersAttribute(),
	}
	fmt.Println(attributes["update_triggered_by"].GetType())
	// Output: types.ListType[basetypes.StringType]
}

func ExampleDigestOf() {
	ctx := context.Background()
	for _, text := range []string{`{"a":1}`, `{ "a": 1.0 }`, `{"a":2}`} {
		data := types.StringValue(text)
		digest, diags := planmodifier.DigestOf(ctx, planmodifier.Values(data).By(equiv.JSON()))
		fmt.Println(digest.ValueString()[:18], diags.HasError())
	}
	// Output:
	// v1:sha256:8fed11c4 false
	// v1:sha256:8fed11c4 false
	// v1:sha256:25e3a4e0 false
}

func ExampleUpdateTriggeredBy() {
	release := func(context.Context, planmodifier.SourceRequest) (attr.Value, diag.Diagnostics) {
		return types.StringValue(os.Getenv("RELEASE")), nil
	}
	modifier := planmodifier.UpdateTriggeredBy(
		planmodifier.File(path.MatchRoot("source")),
		planmodifier.Func(release),
	)
	fmt.Println(modifier.Description(context.Background()))
	// Output: A digest of content that the plan does not show. When that changes, the resource is updated in place.
}
