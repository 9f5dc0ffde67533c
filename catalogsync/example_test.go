package catalogsync_test

import (
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
)

// Only the item's configuration changes, and all three are planned.
func Example() {
	item := map[string]schema.Attribute{
		"id":   schema.StringAttribute{Computed: true, Validators: []validator.String{catalogsync.Publishes("property_set", path.MatchRoot("data"))}},
		"data": schema.StringAttribute{Required: true},
	}
	imported := map[string]schema.Attribute{
		"blueprint_id": schema.StringAttribute{Required: true, Validators: []validator.String{catalogsync.Publishes("blueprint")}},
		"catalog_id": schema.StringAttribute{Required: true, Validators: []validator.String{catalogsync.Follows("property_set",
			catalogsync.When(path.Root("sync_with_catalog")),
			catalogsync.StaleWhen(path.Root("stale")))}},
		"sync_with_catalog": schema.BoolAttribute{Optional: true},
		"stale":             schema.BoolAttribute{Computed: true},
	}
	commit := map[string]schema.Attribute{
		"blueprint_id": schema.StringAttribute{Required: true, Validators: []validator.String{catalogsync.Follows("blueprint")}},
		"revision":     schema.Int64Attribute{Computed: true},
	}

	// plan takes the configuration, the prior state and the proposed state.
	s := serve(map[string]attributes{"item": item, "copy": imported, "commit": commit})
	const (
		on  = `{"blueprint_id":"dc1","catalog_id":"ntp","sync_with_catalog":true}`
		off = `{"blueprint_id":"dc2","catalog_id":"ntp"}`
		dc1 = `{"blueprint_id":"dc1"}`
		dc2 = `{"blueprint_id":"dc2"}`
	)
	fmt.Println("item:", s.plan("item", `{"data":"new"}`, `{"id":"ntp","data":"old"}`, `{"id":"ntp","data":"new"}`))
	fmt.Println("copy switched on:", s.plan("copy", on, on, on))
	fmt.Println("its commit:", s.plan("commit", dc1, dc1, dc1))
	fmt.Println("copy switched off:", s.plan("copy", off, off, off))
	fmt.Println("its commit:", s.plan("commit", dc2, dc2, dc2))
	// Output:
	// item: update
	// copy switched on: update
	// its commit: update
	// copy switched off: no-op
	// its commit: no-op
}

// A copy whose content would otherwise be planned as unchanged.
func ExampleRefreshes() {
	imported := map[string]schema.Attribute{
		"catalog_id": schema.StringAttribute{Required: true, Validators: []validator.String{catalogsync.Follows("configlet",
			catalogsync.Refreshes(path.MatchRoot("text")))}},
		"text": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}},
	}

	s := serve(map[string]attributes{"copy": imported, "item": {"id": id(catalogsync.Publishes("configlet"))}})
	const state = `{"catalog_id":"ntp","text":"old"}`
	fmt.Println("before:", s.plan("copy", `{"catalog_id":"ntp"}`, state, state))
	s.plan("item", `{"id":"ntp"}`, "null", `{"id":"ntp"}`)
	fmt.Println("once the item is created anew:", s.plan("copy", `{"catalog_id":"ntp"}`, state, state))
	// Output:
	// before: no-op
	// once the item is created anew: update
}
