// Package semequal keeps the user's spelling of a value that an API respells, so
// that the apply succeeds and the next plan is empty. It has three tools.
//
// # Attribute rules
//
// A [Rule] goes into an attribute's Validators, and the model and CRUD code stay
// as they are:
//
//	Validators: []validator.String{semequal.By(equiv.Fold()), semequal.EmptyIsNull()}
//
// Rules hold after Create, Update and Read, and at plan time, so a respelled
// configuration or a fresh import plans nothing. They reach null, and match the
// elements of sets and unordered lists one to one. They need this library's
// providerserver in place of the framework's.
//
// # Wrapper types
//
// [StringType] and its eleven siblings are custom types whose semantic equality
// is a field:
//
//	CustomType: semequal.StringType{SemanticEqualityFunc: semequal.Func(equiv.JSON())}
//
// They work on the framework's own server, which asks them neither while planning
// nor about a null. The model's field is a [String].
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
