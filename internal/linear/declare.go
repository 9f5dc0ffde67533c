package linear

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// The feature binds no hooks, since it runs beneath them all. It only checks its declarations.
var feature = &hook.Feature{Rank: hook.Observes, Start: func(hook.Provider) hook.Plugin { return plugin{} }}

// Declaration returns what fastset.Linear declares.
func Declaration() hook.Declaration {
	return hook.Declaration{
		Feature: feature, Name: "fastset.Linear()", Meaning: "it may hold many elements", Payload: preparer{},
	}
}

// Declared reports whether a schema with these declarations is for this package to serve.
func Declared(sites []hook.Site) bool { return PreparerOf(sites) != nil }

// PreparerOf returns the preparer of a schema with these declarations, or nil unless it is [Declared].
func PreparerOf(sites []hook.Site) Preparer {
	for _, site := range sites {
		// Naming the feature here would link its plugin into every provider.
		if found, ok := site.Payload.(Preparer); ok {
			return found
		}
	}
	return nil
}

// marked reports whether fastset.Linear stands on n itself.
func marked(n *schematree.Node) bool {
	for _, v := range n.Validators {
		if declaration, _ := hook.DeclarationOf(v); declaration.Feature == feature {
			return true
		}
	}
	return false
}

type plugin struct{}

func (plugin) Reset() {}

// Bind refuses a schema in which the framework would show the author's code the stand-in.
func (plugin) Bind(ctx context.Context, schema hook.Schema) (_ hook.Hooks, diags diag.Diagnostics) {
	for _, site := range schema.Sites {
		if !site.Node.Raw.Is(tftypes.Set{}) {
			diags.Append(site.Mistake("needs a set attribute or a set block. Remove it"))
		}
	}
	if foreign := newLayout(ctx, schema.Root).foreign; foreign != nil {
		diags.Append(schema.Sites[0].Mistake("cannot serve this schema, since %s is defined by a type that does "+
			"not keep its validators, plan modifiers and nested attributes in the framework's fields. "+
			"Define it with a type of the framework's schema package, or remove the declaration", foreign))
	}
	return hook.Hooks{}, diags
}
