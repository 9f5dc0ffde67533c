package peers_test

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

// A DiffSuppressFunc runs at plan time, so it must call Equal and never Accepts.
func suppress(rule equiv.Rule) schema.SchemaDiffSuppressFunc {
	return func(_, prior, proposed string, _ *schema.ResourceData) bool {
		return rule.Equal(prior, proposed)
	}
}

// The SDKv2 resources of a muxed provider can share its rules.
func Example_diffSuppressFunc() {
	resource := &schema.Resource{Schema: map[string]*schema.Schema{
		"timeout": {
			Type:                  schema.TypeString,
			Required:              true,
			DiffSuppressFunc:      suppress(equiv.Duration()),
			DiffSuppressOnRefresh: true,
		},
	}}

	state := &terraform.InstanceState{ID: "job", Attributes: map[string]string{"timeout": "1h30m0s"}}
	for _, timeout := range []string{"90m", "91m"} {
		config := terraform.NewResourceConfigRaw(map[string]any{"timeout": timeout})
		diff, err := resource.Diff(context.Background(), state, config, nil)
		fmt.Println(timeout, "plans an update:", !diff.Empty(), err)
	}
	// Output:
	// 90m plans an update: false <nil>
	// 91m plans an update: true <nil>
}
