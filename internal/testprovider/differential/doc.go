// Package differential tests that declarations never make a provider worse than
// the plain framework, on a real terraform or tofu.
//
// A history is a random resource schema and a series of random edits to one
// resource of that type. Each history is played on two sides. The stock side has
// no declarations, the framework's own server, and an API that echoes exactly.
// The declared side has this library's server, and an API that respells as far as
// the declarations allow. After each edit, on the declared side:
//
//   - Nothing has failed or been replaced, unless it was on the stock side too.
//     A real edit under RequiresReplace has replaced, or the plan named -replace.
//   - The next plan is empty, except where the manual says that ServerDefault warns.
//   - The API holds what means the same as on the stock side, and each write-only
//     value is on its own element. The test's own model says what a value means.
//   - State holds no null for a configured value, and has the configured order and keys.
//   - A digest has moved if its sources have, and not otherwise.
//
// A history ends early, and is counted, where the sides can no longer be compared:
// mostly because the stock side itself has failed or not converged.
//
// The flags -differential.seed, .seeds, .histories, .steps and .favor choose the runs.
// A failure prints the schema, the edits and the flags that repeat that history alone.
//
// To cover another declaration, add a row to the table in traits_test.go. The kinds
// of edit are a table in history_test.go.
package differential
