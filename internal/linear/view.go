package linear

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A view is one of the framework's types, as Get and Set see it on their way to a declared
// set. It makes the same values as the type that it embeds, so no attribute's value holds a view.
type view interface {
	attr.Type
	plain() attr.Type
}

// viewOf returns n's type, or a view of it if it is or leads to a declared set. A custom
// type is left as it is, since its Validate may check more than the framework's.
func viewOf(n *node) attr.Type {
	if n.element != nil {
		_, leads := n.element.view.(view)
		switch typ := n.Type.(type) {
		case basetypes.SetType:
			if leads || marked(n.Node) {
				return setView{SetType: typ, element: n.element.view, secret: n.Secret()}
			}
		case basetypes.ListType:
			if leads {
				return listView{typ, n.element.view}
			}
		case basetypes.MapType:
			if leads {
				return mapView{typ, n.element.view}
			}
		}
	}
	if typ, ok := n.Type.(basetypes.ObjectType); ok {
		object, leads := objectView{typ, map[string]attr.Type{}}, false
		for name, child := range n.attributes {
			_, isView := child.view.(view)
			object.attributes[name], leads = child.view, leads || isView
		}
		if leads {
			return object
		}
	}
	return n.Type
}

// plainOf returns the framework's type for a view. Its types call only their own kind equal.
func plainOf(typ attr.Type) attr.Type {
	if v, ok := typ.(view); ok {
		return v.plain()
	}
	return typ
}

// SetOf returns a set type whose values are checked in linear time. Its errors quote none.
func SetOf(element attr.Type) attr.Type {
	return setView{SetType: basetypes.SetType{ElemType: element}, element: element, secret: true}
}

// A setView is a declared set, or one that leads to it. The other views only pass their parts' views on.
type setView struct {
	basetypes.SetType
	element attr.Type
	secret  bool
}

func (v setView) plain() attr.Type           { return v.SetType }
func (v setView) ElementType() attr.Type     { return v.element }
func (v setView) Equal(other attr.Type) bool { return v.SetType.Equal(plainOf(other)) }

// Validate gives the framework's own check one element at a time, and with it the first
// that has the same key.
func (v setView) Validate(ctx context.Context, set tftypes.Value, at path.Path) (diags diag.Diagnostics) {
	elements := tfvalue.Elements(set)
	if len(elements) < 2 || !set.Type().Is(tftypes.Set{}) {
		return v.SetType.Validate(ctx, set, at)
	}
	// The framework's check also runs that of the element type, so with such a type no element can be skipped.
	_, checksElements := v.ElemType.(selfChecking)
	seen := make(map[string]tftypes.Value, len(elements))
	for _, element := range elements {
		key, few := tfvalue.Key(element), []tftypes.Value{element}
		if first, repeated := seen[key]; repeated {
			few = append(few, first)
		} else {
			seen[key] = element
		}
		if len(few) == 1 && !checksElements {
			continue
		}
		for _, d := range v.SetType.Validate(ctx, tftypes.NewValue(set.Type(), few), at) {
			diags.Append(discreet(d, v.secret))
		}
	}
	return diags
}

// discreet takes the value out of the framework's error for a duplicate, if it may be a secret.
func discreet(d diag.Diagnostic, secret bool) diag.Diagnostic {
	located, ok := d.(diag.DiagnosticWithPath)
	if !secret || !ok || d.Summary() != "Duplicate Set Element" {
		return d
	}
	name := "The set"
	if len(located.Path().Steps()) > 0 {
		name = "The set " + tfvalue.Describe(located.Path())
	}
	return diag.NewErrorDiagnostic(d.Summary(), name+" contains duplicate values. They may be sensitive, "+
		"and are not shown. Make the elements differ, or remove one of them.")
}

type listView struct {
	basetypes.ListType
	element attr.Type
}

func (v listView) plain() attr.Type           { return v.ListType }
func (v listView) ElementType() attr.Type     { return v.element }
func (v listView) Equal(other attr.Type) bool { return v.ListType.Equal(plainOf(other)) }

type mapView struct {
	basetypes.MapType
	element attr.Type
}

func (v mapView) plain() attr.Type           { return v.MapType }
func (v mapView) ElementType() attr.Type     { return v.element }
func (v mapView) Equal(other attr.Type) bool { return v.MapType.Equal(plainOf(other)) }

type objectView struct {
	basetypes.ObjectType
	attributes map[string]attr.Type
}

func (v objectView) plain() attr.Type                     { return v.ObjectType }
func (v objectView) AttributeTypes() map[string]attr.Type { return maps.Clone(v.attributes) }
func (v objectView) Equal(other attr.Type) bool           { return v.ObjectType.Equal(plainOf(other)) }
