// Package schemacall calls the validators and plan modifiers of an attribute of any
// type, for which the framework has twelve interfaces each and no common one.
//
// The twelve requests, like the twelve responses, have fields of the same names. A
// constraint that listed the fields would stop compiling as soon as the framework added
// one, so they are reached by name. A new field is copied from the request that is given.
package schemacall

import (
	"context"
	"fmt"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// field points to the field of a struct that has this name and the type F.
func field[F, Struct any](s *Struct, name string) *F {
	return reflect.ValueOf(s).Elem().FieldByName(name).Addr().Interface().(*F)
}

// CopyFields sets each exported field of to for which from has one of the same name and type.
func CopyFields[To, From any](to *To, from From) {
	source, target := reflect.ValueOf(from), reflect.ValueOf(to).Elem()
	for i := range target.NumField() {
		f := target.Type().Field(i)
		if value := source.FieldByName(f.Name); f.IsExported() && value.IsValid() && value.Type() == f.Type {
			target.Field(i).Set(value)
		}
	}
}

// A converter is a method such as ToStringValue.
type converter[Valuable, V any] func(Valuable, context.Context) (V, diag.Diagnostics)

// of converts raw as the framework does: to the attribute's own type, and from that to its base type.
func (toBase converter[Valuable, V]) of(
	ctx context.Context, at path.Path, typ attr.Type, raw tftypes.Value, diags *diag.Diagnostics,
) (base V) {
	value, err := typ.ValueFromTerraform(ctx, raw)
	valuable, ok := value.(Valuable)
	if err != nil || !ok {
		diags.Append(WrongType(at))
		return base
	}
	base, more := toBase(valuable, ctx)
	diags.Append(more...)
	return base
}

// WrongType is the error for a value that its attribute's type cannot hold. It leaves
// out the cause, whose text may quote the value.
func WrongType(at path.Path) diag.Diagnostic {
	return diag.NewErrorDiagnostic("Value Conversion Error", fmt.Sprintf("A value for %s does not have the "+
		"attribute's type.\n\nThis is a bug in the provider: please report it to the provider's developers.",
		tfvalue.Describe(at)))
}
