// Package semequal is for APIs that respell values: they are sent "Jo@example.com"
// and answer "jo@example.com". It keeps the user's spelling in state, so that the
// apply succeeds and the next plan is empty. It has three tools. Start with
// attribute rules; docs/choosing.md in the repository compares the first two.
//
// # Attribute rules
//
// A [Rule] goes into an attribute's Validators, and the model and CRUD code stay
// as they are:
//
//	Validators: []validator.String{semequal.By(equiv.Fold()), semequal.EmptyIsNull()}
//
// Rules hold after Create, Update and Read, and at plan time, so a respelled
// configuration or a fresh import sends nothing to the API. They also apply when one side is
// null, and they match the elements of sets and unordered lists one to one. They
// need this library's providerserver in place of the framework's.
//
// # Wrapper types
//
// [StringType], and a type like it for each other kind of attribute, is a custom
// type that takes its comparison as a field:
//
//	CustomType: semequal.StringType{SemanticEqualityFunc: semequal.Func(equiv.JSON())}
//
// The model's field is then a [String]. Wrapper types work on the framework's own
// server. It compares after Create, Update and Read, but never while planning, and
// never when one side is null.
//
// [StringOf] has its rule in its Go type instead of a field. Use it under a parent
// type that derives the types of its children from a model.
//
// # Look-up
//
// [Find] and [FindAdded] pick an item out of an API's list when the API has
// respelled the very fields that identify it.
//
// # The two sides
//
// Every func here gets prior first: the planned value after a write, and the
// stored one after a read. Then comes proposed, the API's answer. In doubt, say
// that they differ. A false "equal" hides a change that the user asked for.
package semequal
