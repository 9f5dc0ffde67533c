package providerserver_test

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/provider"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

type quietProvider struct{ exampleProvider }

func (quietProvider) ConfigValidators(context.Context) []provider.ConfigValidator {
	return []provider.ConfigValidator{providerserver.NoExplanations()}
}

// A resource's ConfigValidators can return it too, for that resource alone.
func ExampleNoExplanations() {
	ctx := context.Background()
	for _, v := range (quietProvider{}).ConfigValidators(ctx) {
		fmt.Println(v.Description(ctx))
	}
	// Output: failed applies and lasting diffs are not explained
}
