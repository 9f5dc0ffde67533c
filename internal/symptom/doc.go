// Package symptom watches a resource's requests for the faults that a declaration would mend.
// It decides that something is wrong, and package explain says which line would put it right.
// It changes no request, no plan and no state.
//
// # Two audiences
//
// A warning reaches the provider's users, so by default there is one only where little else can be the cause:
//
//   - An apply is about to fail, or has (apply.go, failure.go).
//   - A refresh has respelled an attribute that nobody has edited, and the plan changes it back (diff.go).
//   - State has a set as it is configured, and the framework plans a Default in it all the same (sets.go).
//
// In the author's mode, which [Variable] switches on, each finding also goes into a file (file.go).
// An author knows what the API does, so this mode adds what may as well be drift or an edit:
//
//   - Any other difference between state and a configuration that may be unedited (diff.go, origins.go).
//   - A plan of only unknown values, and a replacement that only an unknown value forces (unknowns.go).
//   - A plan that Terraform is about to refuse (invalid.go).
//   - A computed value that each update makes unknown, although it stays the same (steady.go).
//   - A computed secret that a refresh loses, or a computed list that it reorders (outputs.go).
//
// It also reads the object once more when Terraform is about to reject a result (reread.go).
//
// # From a refresh to its plan
//
// A plan request has the state after the refresh, but neither the one before it nor the resource's address.
// So each read is kept in memory until the plan whose prior state it gave (refreshes.go, fingerprint.go).
// Private state would carry it too, but Terraform stores that. What is remembered decides only whether there
// is a warning, so the two plans of an apply still agree.
package symptom
