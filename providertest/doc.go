// Package providertest helps you test that your provider keeps the promise of one
// apply, then an empty plan.
//
// # Tables
//
// A [Table] lists what a user writes and what the API answers. It runs through your
// real schema and this library's server in milliseconds, with no Terraform and no API.
// Keep a row for each rule that you declare, and one for a near miss.
//
// To find mistakes in the declarations themselves, call providerserver.Check.
package providertest
