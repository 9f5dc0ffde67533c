// Package catalogsync updates an imported copy in the same apply as the catalog item
// that it came from, and a commit in the same apply as the copy. The user writes only
// the item's id and, if the provider offers one, a bool that switches syncing on.
// Without this package the three take an apply each.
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
// follower of one. That update is called a sync. If Terraform comes to a follower
// before its publisher, a warning tells the user to add depends_on. TF_LOG=debug says
// why each follower syncs or does not.
//
// The server does not see a change that is made by someone else, by another alias of
// the provider, or in a run with -target. Read finds those through [StaleWhen], so the
// next plan shows the sync, unless it is run with -refresh=false.
//
// # How often ModifyPlan runs
//
// For one plan request the framework plans once, or twice for a sync. It plans once
// more if the flag has a default that differs from its value in state, except in a
// create. Attribute rules and package computed can add a few more, and publishing adds
// none. Terraform itself sends the request once in the plan, again in the apply if the
// resource changes, and twice in a row for a replacement.
//
// In the last plan of a sync, the flag and the attributes of [Refreshes] are unknown
// in the configuration too. If the flag's default costs a plan, the flag has its
// stored value in the configuration of that plan.
//
// # The warning about depends_on
//
// It tells of the order that this run took. Deletes count on neither side, so destroys
// and correctly ordered replacements do not warn. Nor does a follower whose syncing is
// off. An id warns at most once in a plan and once in an apply, so terraform apply may
// show the warning twice. A configuration that commits one blueprint twice, with
// writes in between, warns about the first commit.
//
// # Logs
//
// With TF_LOG=debug, the plan of an existing follower logs one line for each Follows.
// Its fields name the kind, the attribute, the switch, the flag and the publisher's
// type, and never an id.
//
//   - "Follower syncs:" because a publisher changes what it follows, or may once
//     unknown values are known; because its flag is true; because a sync was planned
//     and has not succeeded yet; or because it is updated anyway.
//   - "Follower does not sync:" because its switch is off, it holds no id, it is
//     replaced, or no resource planned before it changes what it follows.
//
// Each Publishes logs a line too, which starts with "Publisher" and says whether the
// plan counts as a change.
package catalogsync
