// Package providerserver is a drop-in for the framework's package of the same
// name. It wraps the framework's server, and runs what schemas declare through
// semequal's attribute rules, computed and catalogsync.
//
// Change the import in main.go, and in tests that build provider factories:
//
//	import "github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
//
// That alone makes Terraform's error "Provider produced inconsistent result after
// apply" come with a warning, which names the attribute and the declaration that
// would have accepted the API's answer. [NoExplanations] switches that off.
//
// A schema is compiled when a request first names it. Reads and plans of resources
// and data sources that declare nothing reach the framework undecoded, as do all
// requests for functions, actions, list resources, ephemeral resources and state
// stores, and those that import, move or upgrade state.
package providerserver
