// Package providerserver is a drop-in for the framework's package of the same
// name. It wraps the framework's server, and runs what schemas declare through
// semequal's attribute rules, computed, catalogsync and fastset.
//
// Change the import in main.go, and in tests that build provider factories:
//
//	import "github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
//
// # Explanations
//
// That alone adds a warning to each of these faults, which names the attribute and
// the declaration that would mend it:
//
//   - a diff or a replacement in every plan, because Read gets another spelling than was written
//   - the error "Provider produced inconsistent result after apply"
//   - a value that Create or Update leaves unknown, or no state at all after them
//   - "Value Conversion Error" on an unknown value in the plan
//   - a computed.ReadAfterWrite that times out
//
// A warning changes no plan and no state, and holds no value and no map key.
// [NoExplanations] switches them off.
//
// # The author's mode
//
// Set the environment variable TF_PROVIDER_EXPLAIN to a file's absolute path, and run
// the provider's acceptance tests. Each finding is appended to that file once, as a
// call of [Declare] with its condition in a comment. Tests may run in parallel. This
// mode also explains what drift or an edit may have caused as well: a dropped value,
// a filled default, a diff after an import or an upgrade, a plan of only unknown
// values, and an invalid plan. Without the variable no file is written.
//
// # What a request goes through
//
// A schema is compiled when a request first names it. Reads and plans of resources
// and data sources that declare nothing reach the framework undecoded, as do all
// requests for functions, actions, list resources, ephemeral resources and state
// stores, and those that import, move or upgrade state.
//
// Compiling calls the type's Schema method once more, and again at the first write if
// it declares nothing. The first type with a catalogsync.Follows compiles every
// resource's schema, to learn which kinds are published.
//
// Validation is passed on after the schema's declarations are checked. A plan, apply or
// read of a type that declares something is decoded, and adjusted before and after the
// framework sees it. Any type's is decoded if a number attribute or a dynamic value may
// hold a fraction: Terraform takes the float64 0.1 for the configured 0.1, and the
// framework would not. Identities and deferrals are passed on.
//
// # More than one plan
//
// To answer one plan request, the server may have the framework plan more than once,
// though never with the same request. Plan modifiers and ModifyPlan run each time, so they
// should have no side effects. Most requests take one plan, and so does a quiet update.
// There is one more for each of these:
//
//   - A Default is not what state holds, or plan modifiers have to see a value that
//     package computed keeps.
//   - A kept value has a null where the schema has a Default.
//   - A computed attribute that a rule reads changes.
//   - A replacement may not be needed. Finding that out takes up to four plans.
//   - A catalog sync is due.
//
// # Logs
//
// The framework writes several trace lines for each attribute, even when no logs were
// asked for, and Terraform parses each and drops it. This server turns those lines off.
// They stay on if any variable that starts with TF_LOG or TF_ACC_LOG asks for logs, and
// where Terraform has not started the provider, as in debug mode and acceptance tests.
// The provider's own tflog lines and panics are never affected.
package providerserver
