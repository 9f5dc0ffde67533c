// Package providertest helps you test that your provider keeps the promise of one
// apply, then an empty plan.
//
// # Tables
//
// A [Table] lists what a user writes and what the API answers. It runs through your
// real schema and this library's server in milliseconds, with no Terraform and no API.
// Keep a row for each rule that you declare, and one for a near miss.
//
// # Import tests
//
// [ImportVerifyServer] lets terraform-plugin-testing's ImportStateVerify compare meanings.
//
// # The explorer
//
// An [Exploration] finds the rules that a resource lacks. Given one configuration that
// works, it writes one attribute at a time in another way, applies that with a real
// Terraform or OpenTofu against your test API, and reports each variant that does not end
// in an empty plan. It proves the lines that it proposes against the same API, and ends
// with the Go to paste. It creates nothing unless TF_ACC is set.
//
// To find mistakes in the declarations themselves, call providerserver.Check.
package providertest
