package catalogsync_test

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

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

// A rack type follows every tag in a set, inside each of its leaf switches.
func ExampleFollows() {
	follows := catalogsync.Follows("tag", catalogsync.StaleWhen(path.Root("stale")))
	leaf := schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
		"tag_ids": schema.SetAttribute{
			Optional: true, ElementType: types.StringType, Validators: []validator.Set{follows},
		},
	}}
	_ = map[string]schema.Attribute{
		"leaf_switches": schema.MapNestedAttribute{Required: true, NestedObject: leaf},
		"stale":         schema.BoolAttribute{Computed: true},
	}
	fmt.Println(follows.Description(context.Background()))
	// Output: a change to this tag updates the resource in the same apply
}

// This map leads from a switch's name to its logical device. The values are the ids, not the keys.
func ExampleIDsAt() {
	follows := catalogsync.Follows("logical_device", catalogsync.IDsAt(path.MatchRelative().AtAnyMapKey()))
	_ = map[string]schema.Attribute{
		"devices": schema.MapAttribute{
			Required: true, ElementType: types.StringType, Validators: []validator.Map{follows},
		},
		"revision": schema.Int64Attribute{Computed: true},
	}
	fmt.Println(follows.Description(context.Background()))
	// Output: a change to this logical_device updates the resource in the same apply
}

// Return this slice from the provider's ConfigValidators method. A note has a blueprint_id
// too, but writing one leaves nothing to commit.
func ExampleAllPublish() {
	validators := []provider.ConfigValidator{
		catalogsync.AllPublish("blueprint", "blueprint_id", catalogsync.Except("fabric_blueprint_note")),
	}
	fmt.Println(validators[0].Description(context.Background()))
	// Output: a change to any resource with blueprint_id reaches whatever follows that blueprint in the same apply
}
