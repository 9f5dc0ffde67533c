// Package hook is the contract between providerserver and the features that it
// runs, neither of which imports the other.
//
// A feature puts a [Declaration] into a schema as a validator. The server finds
// it there, starts its [Feature] once, and has the resulting [Plugin] bind
// [Hooks] to each resource or data source that the declaration concerns.
package hook

import (
	"context"
	"iter"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// Feature is something that schemas can declare. Its address identifies it.
type Feature struct {
	// Rank orders the features at every step of a request.
	Rank Rank
	// Start returns the feature's plugin for one server.
	Start func(Provider) Plugin
	// Covers, if set, returns the sites for which a schema's Everywhere stands, for a listing.
	Covers func(Schema) []Site
}

// Rank says what a feature does with values, and so when it runs.
type Rank int

const (
	// Supplies runs first, to complete the configuration.
	Supplies Rank = iota
	// Respells removes differences that mean nothing.
	Respells
	// Observes runs on values in which every difference is a real one.
	Observes
)

// Provider is what a plugin may learn of its server.
type Provider interface {
	// Resources yields the schema of every resource that the plugin's feature
	// concerns. It compiles them all, so call it only when that is needed.
	Resources(context.Context) iter.Seq[Schema]
	// Config returns the types of the provider's attributes, and its configuration.
	// That is unknown until the provider is configured.
	Config(context.Context) (map[string]attr.Type, tftypes.Value)
	// Settings returns the tree of the provider's own schema.
	Settings(context.Context) *schematree.Node
	// Data returns what the provider's Configure has made for its resources, or for its data
	// sources. It reports false if the provider has deferred its work, or the framework does not tell.
	Data(dataSource bool) (data any, told bool)
}

// Plugin is a feature within one server. It must be safe for concurrent use.
type Plugin interface {
	// Bind is called once for each schema in use that the feature concerns. Errors
	// are the schema author's mistakes: they fail validation, and no hook runs.
	// Warnings are shown at validation, and change nothing else.
	//
	// To learn where a pattern's declarations fit, the server also binds schemas on trial, with
	// a plugin of their own. So report a misfit or a conflict with [Site.Mistake], on the later site.
	Bind(context.Context, Schema) (Hooks, diag.Diagnostics)
	// Reset is called when the provider is configured, which starts a plan or an apply.
	Reset()
}

// Schema is one resource or data source, with one feature's declarations for it.
type Schema struct {
	TypeName   string
	DataSource bool
	Root       *schematree.Node
	// Sites has the declarations in the schema, parents first and then in the order
	// written. Those on the whole resource stand on Root.
	Sites []Site
	// Everywhere has the declarations on the provider. They concern every resource,
	// also one that declares nothing.
	Everywhere []Declaration
	// OnTrial says that the server only asks whether the Sites fit this schema, and will run no hook.
	// [Provider.Resources] then yields nothing, so what depends on other schemas is no mistake yet.
	OnTrial bool
	// Default, if set, is asked in place of an attribute's own Default. It returns nil for no value.
	Default func(*schematree.Node) attr.Value
}

// WithImplied returns the schema with a site for each declaration that one of its own implies.
func (s Schema) WithImplied() Schema {
	s.Sites = slices.Clip(s.Sites)
	for _, site := range s.Sites {
		if site.Implies != nil {
			s.Sites = append(s.Sites, (*site.Implies)(s, site.Node)...)
		}
	}
	return s
}

// Site is a declaration and the node on which it stands.
type Site struct {
	Node *schematree.Node
	Declaration
}

// Hooks is what a feature runs for one schema. Each is called before the framework
// sees the request, may change [Call.Request], and returns what is to run later.
// Any func may be nil. A request that no feature hooks is passed on undecoded.
type Hooks struct {
	Plan func(context.Context, *Call) PlanSteps
	// Apply sees a null Prior in a create, and a null Planned in a delete.
	Apply func(context.Context, *Call) (after func())
	// Read has Prior and PriorPrivate. For a data source, Prior is the configuration.
	Read func(context.Context, *Call) (after func())
}

// PlanSteps is what a feature does with the framework's answers to one plan request.
type PlanSteps struct {
	// Amend runs on every answer, before any other step sees it.
	Amend func()
	// Rounds may each have the framework plan once more. They run only while the
	// answer is an update without errors.
	Rounds [Rounds]Round
	// Finish runs on the answer that goes to Terraform.
	Finish func()
}

// The rounds of a plan, in the order in which they run.
const (
	// Correct takes back differences that only the framework's first answer shows,
	// such as a default that state holds in another spelling.
	Correct = iota
	// Reconsider finds out whether a planned replacement is needed.
	Reconsider
	// Extend adds an update that no edit asks for.
	Extend
	// Rounds is their number.
	Rounds
)

// A Round is one feature's part in a round. If any Ask returns true, the server
// sends [Call.Request] to the framework, once for all features, and puts the answer
// into [Call.Response]. It then calls the Then of those that asked.
type Round struct {
	Ask  func() bool
	Then func()
}
