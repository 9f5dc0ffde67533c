// Package core says what Terraform itself does with a resource's values, and knows of no declaration.
//
// Terraform takes these steps for each resource, and does the first three twice: when it
// plans, and again during the apply.
//
//  1. It merges the configuration and the prior state into a proposal: [Proposed].
//  2. It checks the provider's plan against the configuration: [Invalid].
//  3. It decides between an update and a replacement: [Replaces].
//  4. It holds the second plan to the first, and the result to the second: [Compatible].
//
// It tells the elements of a list apart by index, and those of a map by key. A set's elements
// have no identity, so each step has a rule of its own for them. [Sorted] gives their order.
//
// Each func takes the schema's node for the values that it is given, which need not be the root.
// The tests in internal/testprovider/corerules hold this package to the real binaries. Terraform
// 1.3 has older rules for the proposal, which are not here.
package core
