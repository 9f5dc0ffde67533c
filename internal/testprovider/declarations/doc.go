// Package declarations tries providerserver.Declare on a real terraform or tofu. No schema here
// declares anything itself, so each control is the same provider without its lines.
package declarations
