// Package computed says when a computed value is known, and how it is filled in. The
// provider must be served by this module's providerserver package.
//
// # Values that stay known
//
// In any update, the framework shows every computed attribute as "(known after apply)",
// and whatever refers to one is updated or replaced too. [Stable] keeps a value that never
// changes, and [ChangesWith] one that changes only with other attributes:
//
//	"id": schema.StringAttribute{Computed: true, Validators: []validator.String{computed.Stable()}},
//	"url": schema.StringAttribute{Computed: true, Validators: []validator.String{
//		computed.ChangesWith(path.MatchRoot("name")),
//	}},
//
// [KeepWhenUnset] does the same for a nested attribute that the user may leave to the API.
// [ResetOnRemoval] also plans an update when the user removes a value.
//
// # Values that the provider supplies
//
// [FromProvider] and [FromProviderData] give an unset attribute a setting of the provider, such as
// its region. [Merged] adds default labels to the user's, and [From] derives a value from others.
//
// # APIs that lag
//
// [ReadAfterWrite] has the resource's own Read confirm each Create and Update, and fill in
// what they left unknown.
//
// # Models with Go pointers
//
// [UnknownAsNull] lets Create and Update read a plan into a pointer, slice or map, which
// cannot hold an unknown value.
package computed
