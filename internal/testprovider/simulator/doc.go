// Package simulator plays Terraform's part against a provider in this process. Package core has
// Terraform's rules, and this package has the order in which it calls a provider.
//
// [Resource] makes the calls for one object. [Terraform] plans and applies HCL, and keeps its
// state in a file of Terraform's format. It knows resources, locals, import blocks, provider blocks
// of constants, count, for_each, depends_on, dynamic blocks, ignore_changes and the functions in
// config.go. Anything else in a configuration is an error.
//
// It works on one object at a time, and plans deletes last and applies them first, whatever depends
// on what. It prints no plan and knows nothing of sensitive values. So tests of order, of leaks
// or of Terraform's own wording need a binary.
//
// Every test that runs on the simulator can run on a binary too, which holds the two together.
package simulator
