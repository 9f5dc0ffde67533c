// Package explain says why Terraform rejects the result of a write, or why a read differs from
// the configuration, and which declaration would have accepted it.
//
// [Explain] is the entry point. It works in four steps:
//
//  1. Decide, as Terraform does, whether the result fits the plan (encoded.go, package core).
//     Most do, and then nothing else runs.
//  2. Walk the parts that do not, and give each difference a cause: a node, two values, and the
//     reason why they differ (walk.go). The elements of lists and sets are paired first (pair.go).
//  3. Give the causes of each reason a remedy (remedy.go). That is a declaration, or a verdict
//     where the cure lies in the provider's own code (update.go, verdict.go) or settings (setting.go).
//  4. Run the engine on the same answer, with the schema's declarations and the new ones. What it
//     does not accept is not proposed (check.go).
//
// # Words
//
//   - wrote is a value as it was planned or configured, and got the same value in the API's answer.
//   - The owner of a node is the attribute or block whose Validators can hold a declaration for it.
//   - A habit is something that an API does to every value of some kind, such as to lower its case.
//   - One rule is narrower than another if it accepts fewer answers. The narrowest hides least.
//   - A wide rule accepts an answer that has lost or gained meaning, as a real change does too.
//
// # Two ways to be wrong
//
// To find nothing costs an author some time. To propose too much costs their users a change that no
// plan shows, for as long as the line stays. One answer cannot tell a habit from a bug in the
// provider, so a proposal always states its condition, and names the bug first where that is as likely.
//
// # The rule for a string
//
// The candidates are tried narrowest first (text.go, candidates.go). Each has a guard, which says
// whether the values look like what the rule is for: a rule that merely accepts them may do so by
// chance. A candidate is tried with its options (options.go), with arguments taken from the values
// (derived.go), and after one other rule in a Chain. Two documents are compared part by part
// (document.go, differ.go). A rule that the attribute has already is kept (join.go). An argument that
// is the value of another attribute is read from there (sibling.go, context.go).
//
// # Adding a rule
//
// Give it a candidate, before any that accepts all it does, and a guard that keeps out the real
// changes which it would accept. Mark it lossy if it is wide, or doubted if it is for some values (doubts.go).
// Add a habit for it to habits_test.go, and a near miss to candidates_test.go.
// A test fails for a func of package equiv that is not named here.
//
// # Cost
//
// A search runs inside a user's apply, on values of any size. Each step charges its work to one
// budget. When that is gone, every rule refuses, and the finding says that the search was given up.
// In a user's plan the budget is a twentieth of that after a failed apply.
//
// # Secrets
//
// The text of a finding is made of the schema's names and of text in this package. No value and no
// map key ever enters it. Only [Proposal.Declaration] holds any, and that is never printed.
// Of a Sensitive or write-only value, no argument and no hint tells a part (secret.go).
package explain
