// Package explain says why Terraform rejects the result of a write, and which
// declaration would have accepted it.
//
// [Explain] is the entry point. It works in three steps:
//
//  1. Decide, as Terraform does, whether the result fits the plan (encoded.go,
//     package core). Most do, and then nothing else runs.
//  2. Walk the parts that do not, and give each difference a cause (walk.go). The
//     elements of lists and sets are paired first (pair.go).
//  3. For each attribute, choose declarations that cover all its causes (finding.go).
//     The rules for strings and numbers are tried narrowest first (text.go, number.go).
//
// A finding is made of the schema's names and of text in this package. No value and no
// map key ever enters it.
package explain
