// Package tristate is a bool that is true, false or unset, for APIs to which
// those are three different requests. It works with the framework's own server.
//
// # Declaring
//
// Wrap the attribute in [Attribute] and make the model's field a [Bool]:
//
//	"enabled": tristate.Attribute(schema.BoolAttribute{Description: "..."})
//
// The attribute is Optional and must not be Computed: Terraform keeps the prior
// value of a Computed attribute when the user removes it, so the API would
// never hear of the removal.
//
// # Writing
//
// For a request that states the whole object, use [Bool.Pointer], or put the
// Bool in the body with the JSON option omitzero. For a request that patches,
// [Diff] gives a [Change], which is omitted when nothing changed and is null
// when the value was removed. [CheckUnset] reports an API that kept it anyway.
//
// # Reading
//
// If the user left the attribute unset, state must say so, even where the API
// answers with a value. A change made outside Terraform must still show in the
// plan. So Create, Read and Update all use the helper that fits the API:
//
//   - It omits a field that is unset: [FromPointer].
//   - It omits a field that is false: [OmitsFalse].
//   - It answers with a default that you know: [EchoesDefault].
//   - It answers with a default that you do not know: a [Learner].
//
// # Words
//
// [Words] translates for an API that says "on", "off" and "default", and
// [Words.StateUpgrader] opens state in which a provider saved such strings.
package tristate
