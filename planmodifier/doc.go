// Package planmodifier updates a resource in place when something that it was
// made from has changed: another resource, a file, or a write-only value. It is
// to an update what replace_triggered_by is to a replacement, and it works on
// the framework's own server.
//
// A digest is a hash of some sources, such as attributes or files, that a Computed
// string attribute holds. When a source changes so does the digest, and Terraform
// sees an ordinary difference.
//
// The package has an alias for every type in the framework's package of the same
// name, so a schema needs only this import.
//
// # Following another resource
//
// The upstream resource publishes a [Digest] of what matters to others, and the
// downstream one declares a [TriggersAttribute]:
//
//	"digest": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{
//		planmodifier.Digest(planmodifier.Attributes(path.MatchRoot("data"))),
//	}},
//	"update_triggered_by": planmodifier.TriggersAttribute(),
//
// Users join the two with update_triggered_by = [example_template.a.digest].
// The digest is known while planning, so the plan shows the whole chain, and
// Create and Update save it like any other planned value. [RefreshDigests], in
// Read, supplies it to imported resources, and [DigestOf] to data sources.
//
// # Following what the plan cannot see
//
// [UpdateTriggeredBy] keeps a digest of a [File], a [Directory], write-only
// [Attributes] or a [Func], and plans an update when that changes. The framework
// does not expect an update to come from a modifier, so the resource's ModifyPlan
// must call [MarkComputedUnknown]. [OpenFile] and [WalkDirectory] ensure that the
// bytes uploaded are the bytes planned. Where the API reports a checksum of what
// it holds, [RefreshChecksum] in Read makes a remote overwrite plan an upload.
// [ReplaceTriggeredBy] plans a replacement in place of the update.
//
// # Secrets
//
// A plain hash gives away any value that can be guessed. So a digest of a
// write-only value is salted and slow, and one of a Sensitive attribute is
// refused until its source is marked [Source.Secret]. A salt cannot be drawn
// while planning, so Create and Update call [FillDigests] for these.
//
// # Failed updates
//
// A trigger that is saved by a failed Update is never retried. Set state only
// on success, or defer [KeepTriggersOnError].
package planmodifier
