// Package semequal is for APIs that respell values: they are sent "Jo@example.com"
// and answer "jo@example.com". A [Rule] says which values of an attribute mean the
// same, so that the apply succeeds and the next plan is empty. It goes into the
// attribute's Validators, and the model and CRUD code stay as they are:
//
//	Validators: []validator.String{semequal.By(equiv.Fold()), semequal.EmptyIsNull()}
//
// Rules hold after Create, Update and Read, and at plan time. They need this
// library's providerserver in place of the framework's.
//
// # Rules
//
// For an API that respells:
//
//   - [By]: a string, by a rule of package equiv.
//   - [ByType]: a value whose custom type knows its spellings.
//   - [KeysBy]: the keys of a map.
//   - [Float32Precision], [Float64Precision]: a number that is stored as a float.
//   - [Tolerance]: a number that comes back a little off.
//   - [Unordered]: the order of a list, or the elements of a set.
//
// For an API that adds:
//
//   - [EmptyIsNull]: an empty value for null, or the reverse.
//   - [DefaultsTo]: a default that you know.
//   - [ServerDefault], [ServerDefaultOnPut]: a default that you do not know.
//   - [ServerAddsKeys]: entries of a map.
//   - [ServerAddsElements]: elements of a list or set.
//   - [OnlyConfigured]: anything that the user left out.
//
// For a value that only state knows:
//
//   - [NotReturned]: the API never gives it back.
//   - [CreateOnly]: it matters only when the object is made.
//   - [IdentifiedBy]: says which element of a list it belongs to.
//
// For a value whose meaning depends on another attribute:
//
//   - [Qualified]: a name that may be short or whole.
//   - [IgnoredWhen]: a value that the API ignores in some modes.
//   - [ByFunc]: a string whose rule your func picks.
//
// For the rest:
//
//   - [EqualWhen]: your func compares.
//   - [Reconcile]: your func returns the value to keep.
//   - [At]: puts rules on a part that has no Validators.
//
// Every func here gets prior first: the planned value after a write, and the stored
// one after a read. Then comes proposed, the API's answer. In doubt, say that they
// differ. A false "equal" hides a change that the user asked for.
//
// # Helpers
//
// [Parses] is a validator that refuses text which a rule cannot read. [Find] and
// [FindAdded] pick an item out of an API's list when the API has respelled the
// fields that identify it.
//
// # Wrapper types
//
// Most names in the index belong to the wrapper types, which are for providers that
// must stay on the framework's own server. For each kind of attribute there is a
// custom type that takes its comparison as a field, such as [StringType], and a
// value, such as [String]. Start at [Func]. If you use rules, you need none of
// them.
package semequal
