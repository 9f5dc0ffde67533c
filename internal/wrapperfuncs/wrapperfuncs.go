// Package wrapperfuncs finds the wrapper types in a schema that will compare nothing.
// The provider server uses it, and so need not link semequal.
package wrapperfuncs

import (
	"cmp"
	"context"
	"fmt"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/attr/xattr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/customtype"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/friend"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Funcs says which funcs a wrapper type has.
type Funcs struct {
	Equality, Validation bool
	// Optional says that the type is of use without any, as a SetType is.
	Optional bool
}

// Internals are the unexported methods of the wrapper types.
type Internals interface {
	Funcs(wrapper attr.Type) Funcs
}

// Of returns the funcs of a type, and whether it is a wrapper type or embeds one.
func Of(t attr.Type) (Funcs, bool) {
	if internals, ok := friend.Of[Internals](t); ok {
		return internals.Funcs(t), true
	}
	return Funcs{}, false
}

// Invalid returns what validation reports of a wrapper type at n, if it reaches that. It
// validates a null, for which no func of the author's is called.
func Invalid(ctx context.Context, n *schematree.Node) (diags diag.Diagnostics) {
	if _, isWrapper := Of(n.Type); !isWrapper {
		return nil
	}
	var resp xattr.ValidateAttributeResponse
	null, err := n.Type.ValueFromTerraform(ctx, tfvalue.Null(n.Raw))
	if err != nil {
		resp.Diagnostics.AddError("Invalid Wrapper Type", err.Error()+".")
	} else if value, ok := null.(xattr.ValidateableAttribute); ok {
		value.ValidateAttribute(ctx, xattr.ValidateAttributeRequest{}, &resp)
	}
	for _, d := range resp.Diagnostics {
		diags.Append(schematree.Naming(n.String(), d))
	}
	return diags
}

// Dropped returns an error for each place in a tree, whose types must be resolved, where a wrapper
// type has no func or loses it under another type. It visits each node once.
func Dropped(ctx context.Context, root *schematree.Node) (diags diag.Diagnostics) {
	// The framework builds a top-level value from that attribute's type alone, so inUse
	// comes down from there, whatever type the schema declares further in. stated is
	// what a field such as ElementType says of n, which a CustomType beside it overrides.
	var visit func(n *schematree.Node, stated, inUse attr.Type)
	visit = func(n *schematree.Node, stated, inUse attr.Type) {
		if cause := cmp.Or(overridden(ctx, stated, n.Type), fault(ctx, n.Type, inUse)); cause != "" {
			diags.Append(mistake(n, cause))
		}
		if n.Kind == schematree.Attribute {
			stated = statedType(n.Definition)
		}
		if n.Element != nil {
			visit(n.Element, elementOf(stated), elementOf(inUse))
		}
		statedMembers, members := membersOf(stated), membersOf(inUse)
		for _, child := range n.Attributes {
			visit(child, statedMembers[child.Name], members[child.Name])
		}
	}
	for _, top := range root.Attributes {
		visit(top, nil, top.Type)
	}
	return diags
}

func elementOf(typ attr.Type) attr.Type {
	if collection, ok := typ.(attr.TypeWithElementType); ok {
		return collection.ElementType()
	}
	return nil
}

func membersOf(typ attr.Type) map[string]attr.Type {
	if object, ok := typ.(attr.TypeWithAttributeTypes); ok {
		return object.AttributeTypes()
	}
	return nil
}

// statedType returns a type with the parts that an attribute names in its ElementType or
// AttributeTypes, or nil. No method gives those once the attribute has a CustomType.
func statedType(definition any) attr.Type {
	fields := reflect.Indirect(reflect.ValueOf(definition))
	if fields.Kind() != reflect.Struct {
		return nil
	}
	field := func(name string) any {
		if f, ok := fields.Type().FieldByName(name); ok {
			if value, err := fields.FieldByIndexErr(f.Index); err == nil && value.CanInterface() {
				return value.Interface()
			}
		}
		return nil
	}
	if element, ok := field("ElementType").(attr.Type); ok {
		return basetypes.ListType{ElemType: element}
	}
	members, _ := field("AttributeTypes").(map[string]attr.Type)
	return basetypes.ObjectType{AttrTypes: members}
}

// overridden says what is lost where an attribute's CustomType has its own type for a part
// that the attribute states too. Nothing ever sees the stated one, not even validation.
func overridden(ctx context.Context, stated, own attr.Type) string {
	meant, _ := Of(stated)
	left, _ := Of(own)
	switch {
	case meant.Equality:
		return fault(ctx, stated, own)
	case meant.Validation && !left.Validation:
		return "loses its ValidateFunc, because the CustomType of a parent gives it another type"
	}
	return ""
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

// mistake names the place, and has no path.
func mistake(n *schematree.Node, cause string) diag.Diagnostic {
	return diag.NewErrorDiagnostic("Wrapper Type of "+n.String()+" Has No Effect", fmt.Sprintf(
		"The wrapper type of %s %s.\n\n"+
			"Set the func in the outermost CustomType that describes the attribute. If that type is derived from "+
			"a model, make the field a semequal.StringOf, whose Go type carries its rule.\n\n"+
			"This is a bug in the provider: please report it to the provider's developers.", n, cause))
}
