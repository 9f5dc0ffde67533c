// Package hook is the contract between providerserver and the features that it
// runs, neither of which imports the other.
//
// A feature puts a [Declaration] into a schema as a validator. The server finds
// it there, starts its [Feature] once, and has the resulting [Plugin] bind
// [Hooks] to each resource or data source that declares something.
package hook

import (
	"context"
	"iter"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// Feature is something that schemas can declare. Its address identifies it.
type Feature struct {
	// Rank orders the features at every [Stage].
	Rank Rank
	// Start returns the feature's plugin for one server.
	Start func(Provider) Plugin
}

// Rank says what a feature does with values, and so when it runs.
type Rank int

const (
	// Respells runs first, to remove differences that mean nothing.
	Respells Rank = iota
	// Observes runs on values in which every difference is a real one.
	Observes
)

// Provider is what a plugin may learn of its server.
type Provider interface {
	// Resources yields the schema of every resource that declares the plugin's
	// feature. It compiles them all, so call it only when that is needed.
	Resources(context.Context) iter.Seq[Schema]
}

// Plugin is a feature within one server. It must be safe for concurrent use.
type Plugin interface {
	// Bind is called once for each schema in use that declares the feature. Errors
	// are the schema author's mistakes: they fail validation, and no hook runs.
	Bind(context.Context, Schema) (Hooks, diag.Diagnostics)
	// Reset is called when the provider is configured, which starts a plan or an apply.
	Reset()
}

// Schema is one resource or data source, with one feature's declarations in it.
type Schema struct {
	TypeName   string
	DataSource bool
	Root       *schematree.Node
	// Sites has the declarations, parents first and then in the order written.
	Sites []Site
}

// Site is a declaration and the node on which it stands.
type Site struct {
	Node *schematree.Node
	Declaration
}

// Hooks is what a feature runs for one schema.
type Hooks map[Stage]func(context.Context, *Call)

// Stage is a moment in the handling of a request. Each lists the fields of
// [Call] that it has; Diagnostics is always there.
type Stage int

const (
	// BeforePlan has Config, Prior, Private and Planned, which is Terraform's
	// proposed new state. The framework plans with what is set.
	BeforePlan Stage = iota
	// AfterPlan adds Result, Replace, Replan, Failed and Deferred.
	AfterPlan
	// BeforeApply has Config, Prior, Private and Planned. Prior is null for a
	// create, Planned for a delete.
	BeforeApply
	// AfterApply adds Result and Failed.
	AfterApply
	// BeforeRead has Prior, Private and Importing. For a data source, Prior is the
	// configuration and there is no Private.
	BeforeRead
	// AfterRead adds Result, Failed and Deferred.
	AfterRead
)
