// Package schemacheck lets providerserver.Check reach the packages that work without
// our server, and so have no hook.Feature. The server need not link any of them.
package schemacheck

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// Subject is one schema.
type Subject struct {
	// Root has its types resolved.
	Root *schematree.Node
	// Resource is nil in the schema of anything else.
	Resource resource.Resource
}

// A Checker returns the mistakes that an author has made with one package, each naming
// its attribute. It has no values to look at.
type Checker func(context.Context, Subject) diag.Diagnostics

// Checkers has one for each such package that is linked. A package adds its own in init.
var Checkers []Checker
