// Package wrapperfuncs finds the wrapper types in a schema that will compare nothing.
// The provider server uses it, and so need not link semequal.
package wrapperfuncs

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/customtype"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// Funcs says which funcs a wrapper type has.
type Funcs struct {
	Equality, Validation bool
	// Optional says that the type is of use without any, as a SetType is.
	Optional bool
}

// Of returns the funcs of a type, and whether it is a wrapper type. Package semequal
// sets it when it is initialised. In a provider without that package it stays nil.
var Of func(attr.Type) (Funcs, bool)

// A Loss is a place where a wrapper type cannot do what its author meant.
type Loss struct {
	Node *schematree.Node
	// Warning names the place, and has no path.
	Warning diag.Diagnostic
}

// Dropped returns the places in a tree, whose types must be resolved, where a wrapper
// type has no func or loses it under a parent's type. It visits each node once.
func Dropped(ctx context.Context, root *schematree.Node) []Loss {
	if Of == nil {
		return nil
	}
	var losses []Loss
	// The framework builds a top-level value from that attribute's type alone, so inUse
	// comes down from there, whatever type the schema declares further in.
	var visit func(n *schematree.Node, inUse attr.Type)
	visit = func(n *schematree.Node, inUse attr.Type) {
		if cause := fault(ctx, n.Type, inUse); cause != "" {
			losses = append(losses, Loss{n, warning(n, cause)})
		}
		switch typ := inUse.(type) {
		case attr.TypeWithElementType:
			if n.Element != nil {
				visit(n.Element, typ.ElementType())
			}
		case attr.TypeWithAttributeTypes:
			members := typ.AttributeTypes()
			for _, child := range n.Attributes {
				visit(child, members[child.Name])
			}
		}
	}
	for _, top := range root.Attributes {
		visit(top, top.Type)
	}
	return losses
}

// fault says what is wrong where the schema declares one type and the framework uses
// another, or the same. It returns "" if nothing is.
func fault(ctx context.Context, declared, inUse attr.Type) string {
	meant, _ := Of(declared)
	left, isWrapper := Of(inUse)
	switch {
	case inUse == nil, left.Equality:
		return ""
	case meant.Equality && (isWrapper || customtype.EqualsOf(inUse.ValueType(ctx)) == nil):
		return "loses its SemanticEqualityFunc, because the CustomType of a parent gives it another type"
	case isWrapper && left == Funcs{} && !meant.Validation:
		return "has no SemanticEqualityFunc"
	}
	return ""
}

func warning(n *schematree.Node, cause string) diag.Diagnostic {
	return diag.NewWarningDiagnostic("Wrapper Type of "+n.String()+" Compares Nothing", fmt.Sprintf(
		"The wrapper type of %s %s. An apply will fail if the API respells its value.\n\n"+
			"Set the func in the outermost CustomType that describes the attribute. If that type is derived from "+
			"a model, make the field a semequal.StringOf, whose Go type carries its rule.\n\n"+
			"This is a bug in the provider: please report it to the provider's developers.", n, cause))
}
