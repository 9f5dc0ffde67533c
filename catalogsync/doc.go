// Package catalogsync updates an imported copy in the same apply as the catalog
// item that it came from, and a commit in the same apply as the copy. The user
// writes the item's id and a switch, and wires nothing.
//
// The provider must be served by this module's providerserver package.
//
// # Two verbs
//
// A catalog item [Publishes] its id, and names its content:
//
//	"id": schema.StringAttribute{Computed: true, Validators: []validator.String{
//		catalogsync.Publishes("property_set", path.MatchRoot("data")),
//	}},
//
// A copy [Follows] that id. It also publishes the blueprint that it writes to:
//
//	"catalog_id": schema.StringAttribute{Required: true, Validators: []validator.String{
//		catalogsync.Follows("property_set",
//			catalogsync.When(path.Root("sync_with_catalog")),
//			catalogsync.StaleWhen(path.Root("stale"))),
//	}},
//	"blueprint_id": schema.StringAttribute{Required: true, Validators: []validator.String{
//		catalogsync.Publishes("blueprint"),
//	}},
//
// A commit follows the blueprint, with no switch.
//
// # What the resource does
//
// Read sets the flag of [StaleWhen] when the copy differs from the catalog, and
// Update re-imports while the switch of [When] is on. Nothing calls the API
// during planning.
//
// # How it works
//
// Terraform plans a resource after those that it depends on. The server notes in
// memory which published ids are changing, and plans an in-place update for each
// follower of one. The flag covers every change that the server does not see:
// someone else's, another provider alias's, or one applied with -target. The next
// plan then shows the sync, as long as it refreshes.
package catalogsync
