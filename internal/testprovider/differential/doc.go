// Package differential tests that declarations never make a provider worse than
// the plain framework, on a real terraform or tofu.
//
// A history is a random resource schema and a series of random edits to one
// resource of that type. Each history is played on two sides. The stock side has
// no declarations, the framework's own server, and an API that echoes exactly.
// The declared side has this library's server, and an API that respells as far as
// the declarations allow. Each plan is saved, and applied on a fresh checkout.
// After each edit, on the declared side:
//
//   - Nothing has failed, unless it has on the stock side too, and no file has been created.
//   - Nothing has been replaced, unless it was on stock too or a value has come to mean
//     something else. A real edit under RequiresReplace has replaced.
//   - The next plan is empty.
//   - The API holds what means the same as on the stock side, and each write-only
//     value is on its own element. The test's own model says what a value means.
//   - An edit that surely means nothing has not reached the API, and its plan has no unknowns.
//   - State holds no null for a configured value, has the configured order and keys,
//     and has the API's computed values, each on its own element.
//   - A digest has moved if its sources have, and not otherwise.
//
// One history in six has values that the provider supplies, ResetOnRemoval or ReplaceTriggeredBy.
// For these the stock side has hand-written plan code.
//
// A history ends early, and is counted, where the sides can no longer be compared.
// reasons_test.go lists the reasons, each with a ceiling.
//
// Two more tests play histories on a simulator of Terraform, and need no binary:
//
//   - TestNeverWorseThanStockInProcess has the same judge.
//   - TestFirstPlanHoldsWhateverIsUnknown makes random parts of each configuration unknown. Both
//     plans must be valid, the second must keep what the first has promised, and an update must
//     not become a replacement, unless the framework does the same on the same inputs.
//
// The flags -differential.seed, .seeds, .histories, .steps and .favor choose the runs, and
// -differential.fast makes a long one cheaper. A failure prints the flags that repeat that
// history alone, and the smallest history that fails alike on the simulator. Add
// -differential.pin=NAME to save it in testdata. Every run plays the histories there,
// whatever has become of the generator.
//
// To cover another declaration, add a row to the table in traits_test.go. The kinds
// of edit are a table in history_test.go.
package differential
