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
// serving them, and which tree it has compiled. For a schema in which nothing
// can be declared, root is nil.
func Mark(ctx context.Context, root *schematree.Node) context.Context {
	return context.WithValue(ctx, markKey{}, root)
}

// Scan returns the declarations in a tree, and an error for each one that stands
// inside another validator. Such a validator may never call ours, or may swallow
// its error, but it describes itself by its parts.
func Scan(ctx context.Context, root *schematree.Node) (sites []Site, diags diag.Diagnostics) {
	var hidden []Declaration
	probe := context.WithValue(ctx, probeKey{}, &hidden)
	for node := range root.All() {
		for _, v := range node.Validators {
			// A zero declaration has no feature to run it, and reports itself.
			if declaration, ok := DeclarationOf(v); declaration.Feature != nil {
				sites = append(sites, Site{node, declaration})
			} else if !ok && v != nil {
				v.Description(probe)
			}
		}
		for _, declaration := range hidden {
			diags.Append(Site{node, declaration}.Mistake("%s", hiddenAdvice))
		}
		hidden = hidden[:0]
	}
	return sites, diags
}

const hiddenAdvice = "stands inside another validator, where the provider server cannot find it. " +
	"Put it directly into the attribute's Validators"

// Mistake returns the error for a declaration that cannot work where it stands.
// The text continues a sentence whose subject is the declaration.
func (s Site) Mistake(format string, args ...any) diag.Diagnostic {
	return mistake(s.Node.Path(), s.Node.String(), s.Name, fmt.Sprintf(format, args...))
}

func mistake(at path.Path, where, name, text string) diag.Diagnostic {
	return diag.NewAttributeErrorDiagnostic(at, "Invalid Schema Declaration", fmt.Sprintf(
		"%s on %s %s.\n\nThis is a bug in the provider: please report it to the provider's developers.", name, where, text))
}

// checkServed returns nil if the server has found d at p, or else why not.
func (d Declaration) checkServed(ctx context.Context, p path.Path) diag.Diagnostic {
	root, served := ctx.Value(markKey{}).(*schematree.Node)
	var text string
	switch {
	case d.Feature == nil:
		d.Name, text = "A declaration", "is a zero value. Make it with one of its package's functions"
	case !served:
		text = "has no effect on the framework's own provider server. Import " +
			`"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver" in place of ` +
			`"github.com/hashicorp/terraform-plugin-framework/providerserver", in main.go and in tests`
	case root == nil:
		text = "works only in the schema of a resource or data source. Remove it"
	case d.standsOn(schematree.At(root, p.Steps())):
		return nil
	default:
		text = hiddenAdvice
	}
	return mistake(p, tfvalue.Describe(p), d.Name, text)
}

func (d Declaration) standsOn(node *schematree.Node) bool {
	return node != nil && slices.ContainsFunc(node.Validators, func(v validator.Describer) bool {
		found, ok := DeclarationOf(v)
		return ok && found.Name == d.Name
	})
}
