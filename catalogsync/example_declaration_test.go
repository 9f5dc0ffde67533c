package catalogsync_test

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
)

// UseStateForUnknown would promise Terraform that text stays as it is, but a sync
// rewrites it. With Refreshes it is unknown in the plan of a sync.
func ExampleRefreshes() {
	follows := catalogsync.Follows("configlet", catalogsync.Refreshes(path.MatchRoot("text")))
	_ = map[string]schema.Attribute{
		"catalog_id": schema.StringAttribute{Required: true, Validators: []validator.String{follows}},
		"text": schema.StringAttribute{
			Computed:      true,
			PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},
		},
	}
	fmt.Println(follows.Description(context.Background()))
	// Output: a change to this configlet updates the resource in the same apply
}
