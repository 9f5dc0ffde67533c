package hook

import (
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

type (
	markKey  struct{}
	probeKey struct{}
)

// Mark tells the declarations that are validated under ctx that our server is
// serving them, and which tree it has compiled. Where no attribute can declare
// anything, the tree has none.
func Mark(ctx context.Context, root *schematree.Node) context.Context {
	return context.WithValue(ctx, markKey{}, root)
}

// Scan returns the declarations in a tree, and an error for each one that stands
// inside another validator. Such a validator may never call ours, or may swallow
// its error, but it describes itself by its parts.
func Scan(ctx context.Context, root *schematree.Node) (_ []Site, diags diag.Diagnostics) {
	var hidden []Declaration
	probe := context.WithValue(ctx, probeKey{}, &hidden)
	for node := range root.All() {
		for _, v := range node.Validators {
			if _, ok := DeclarationOf(v); !ok && v != nil {
				v.Description(probe)
			}
		}
		for _, declaration := range hidden {
			diags.Append(Site{node, declaration}.Mistake("%s", hiddenAdvice))
		}
		hidden = hidden[:0]
	}
	return Sites(root), diags
}

// Sites returns the declarations in a tree, parents first.
func Sites(root *schematree.Node) (sites []Site) {
	for node := range root.All() {
		for _, v := range node.Validators {
			// A zero declaration has no feature to run it, and reports itself.
			if declaration, _ := DeclarationOf(v); declaration.Feature != nil {
				sites = append(sites, Site{node, declaration})
			}
		}
	}
	return Superseded(sites)
}

const hiddenAdvice = "stands inside another validator, where the provider server cannot find it. " +
	"Put it directly into the list of validators"

// Mistake returns the error for a declaration that cannot work where it stands.
// The text continues a sentence whose subject is the declaration. If it can work
// nowhere, one of args must be an error from [Refusal], or a pattern would pass over it.
func (s Site) Mistake(format string, args ...any) diag.Diagnostic {
	if s.fit != nil {
		return s.fit.refuse(args)
	}
	return s.mistake(s.Node, s.Node.AnyPath(), fmt.Sprintf(format, args...))
}

// Doubt is [Site.Mistake] as a warning, for a declaration that may be right.
func (s Site) Doubt(format string, args ...any) diag.Diagnostic {
	s.fit = nil
	return diag.NewWarningDiagnostic("Doubtful Schema Declaration", s.Mistake(format, args...).Detail())
}

// mistake words the error for d at p. node is nil where the schema is not known.
func (d Declaration) mistake(node *schematree.Node, p path.Path, text string) diag.Diagnostic {
	subject := d.Name
	if len(p.Steps()) > 0 {
		subject += " on " + tfvalue.Describe(p)
	}
	mistake := diag.NewErrorDiagnostic("Invalid Schema Declaration", fmt.Sprintf(
		"%s %s.%s\n\nThis is a bug in the provider: please report it to the provider's developers.",
		subject, text, origins(node)))
	// Terraform prints the lines of configuration that a path leads to, and a neighbour may share them.
	if node == nil || node.Parent == nil || node.Top().Secret() {
		return mistake
	}
	return diag.WithPath(node.Path(), mistake)
}

// origins names what the provider has put on a node, which its schema does not show.
func origins(node *schematree.Node) (text string) {
	if node == nil {
		return ""
	}
	for _, v := range node.Validators {
		if declaration, _ := DeclarationOf(v); declaration.Origin != "" && declaration.fit == nil {
			text += fmt.Sprintf("\n%s comes from %s.", declaration.Name, declaration.Origin)
		}
	}
	return text
}

// checkServed returns nil if the server has found d at p, or else why not.
func (d Declaration) checkServed(ctx context.Context, p path.Path) diag.Diagnostic {
	root, served := ctx.Value(markKey{}).(*schematree.Node)
	node := schematree.At(root, p.Steps())
	var text string
	switch {
	case d.Feature == nil:
		d.Name, text = "A declaration", "is a zero value. Make it with one of its package's functions"
	case !served:
		text = "has no effect on the framework's own provider server. Import " +
			`"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver" in place of ` +
			`"github.com/hashicorp/terraform-plugin-framework/providerserver", in main.go and in tests. ` +
			"A host that builds the framework's server itself, such as Pulumi or Crossplane, needs the recipe " +
			`under "Pulumi and Crossplane" in the library's docs/adopting.md`
	case node == nil:
		text = "works only in the schema of a resource or data source. Remove it"
	case d.standsOn(node):
		return nil
	default:
		text = hiddenAdvice
	}
	return d.mistake(node, p, text)
}

// standsOn reports whether node has a declaration that was made by the same call as d. The framework
// and the server each ask the author for a schema, so the two are never one value, and their
// arguments hold funcs, which Go cannot compare. That leaves how the two calls print.
func (d Declaration) standsOn(node *schematree.Node) bool {
	return slices.ContainsFunc(node.Validators, func(v validator.Describer) bool {
		found, ok := DeclarationOf(v)
		return ok && found.Feature == d.Feature && found.Name == d.Name
	})
}
