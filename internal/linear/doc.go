// Package linear serves a resource or data source that declares fastset.Linear.
//
// The framework finds an element of a set by comparing it with all the others, and does
// so for every attribute of every element, at every step. No hook prevents that, so the
// framework must not see the set.
//
// A top-level attribute or block that holds a declared set is "taken". Requests go to a
// second framework server, in whose schema one string, the "stand-in", replaces all that
// is taken. That server does its usual work on the attributes that it "keeps", and on
// identity, private state and deferrals. The taken values travel beside it, in an
// [Exchange] on the context, and are put back wherever the author's code runs.
//
// For taken values this package does the framework's steps, in the framework's order:
//
//	validate.go  checks of the schema, and validators
//	propose.go   defaults, write-only values, and unknowns for computed attributes
//	modify.go    plan modifiers
//	respell.go   semantic equality, after a read or a write
//
// Each pairs the elements of two sets by key (pair.go). The author's Get and Set would
// still check for duplicates pair by pair, so they are given types that do not (view.go).
package linear
