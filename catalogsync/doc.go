// Package catalogsync updates an imported copy in the same apply as the catalog
// item that it came from, and a commit in the same apply as the copy. The user
// writes only the item's id and, if the provider offers one, a bool that switches
// syncing on. Without this package the three take an apply each.
//
// The provider must be served by this module's providerserver package.
//
// # Two verbs
//
// A catalog item [Publishes] its id under a kind, which is a name of your choice. It
// also names its content, the attributes whose change matters to its copies:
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
// A commit, which deploys the blueprint, follows the kind "blueprint" in the same way.
//
// # Many ids, and many publishers
//
// Follows may stand on a nested attribute, on a list or set of ids, and on a map whose
// keys are ids. [AllPublish], on the provider, says once that every resource with an
// attribute such as blueprint_id publishes it.
//
// # What the resource does
//
// The copy's Read sets the bool named in [StaleWhen] to true if the copy differs from
// the catalog. Its Update imports the item again if the bool named in [When] is true.
// Nothing calls the API during planning.
//
// # How it works
//
// Terraform plans a resource after those that it depends on. The server notes in
// memory which published ids are changing, and plans an in-place update for each
// follower of one. That update is called a sync. If Terraform comes to a follower before
// its publisher, a warning tells the user to add depends_on. TF_LOG=debug says why each
// follower syncs or does not.
//
// The server does not see a change that is made by someone else, by another alias of
// the provider, or in a run with -target. Read finds those through [StaleWhen], so the
// next plan shows the sync, unless it is run with -refresh=false.
package catalogsync
