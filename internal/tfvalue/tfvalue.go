// Package tfvalue reads and compares Terraform values in linear time, which
// [tftypes.Value.Equal] does not do for sets.
package tfvalue

import (
	"math/big"
	"reflect"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// The primitive types, as interfaces. Converting one at each use would allocate.
var (
	StringType  tftypes.Type = tftypes.String
	NumberType  tftypes.Type = tftypes.Number
	BoolType    tftypes.Type = tftypes.Bool
	DynamicType tftypes.Type = tftypes.DynamicPseudoType
)

// Present reports whether v is known and not null.
func Present(v tftypes.Value) bool { return v.IsKnown() && !v.IsNull() }

// Primitive reports whether v's type is string, number or bool.
func Primitive(v tftypes.Value) bool {
	typ := v.Type()
	return typ.Is(StringType) || typ.Is(NumberType) || typ.Is(BoolType)
}

// IsSet reports whether v's type is a set.
func IsSet(v tftypes.Value) bool {
	_, ok := v.Type().(tftypes.Set)
	return ok
}

// SameKind reports whether two values are both lists, both strings, and so on. Only
// dynamic values may not be.
func SameKind(a, b tftypes.Value) bool {
	if Primitive(a) {
		return a.Type().Is(b.Type())
	}
	return reflect.TypeOf(a.Type()) == reflect.TypeOf(b.Type())
}

// Null returns the null of a type.
func Null(typ tftypes.Type) tftypes.Value { return tftypes.NewValue(typ, nil) }

// Unknown returns the unknown of a type.
func Unknown(typ tftypes.Type) tftypes.Value { return tftypes.NewValue(typ, tftypes.UnknownValue) }

// Elements returns the elements of a list, set or tuple, and nil for any other
// value. The slice is v's own: copy it before changing it.
func Elements(v tftypes.Value) []tftypes.Value {
	switch v.Type().(type) {
	case tftypes.List, tftypes.Set, tftypes.Tuple:
		return as[[]tftypes.Value](v)
	}
	return nil // Letting as fail would word an error, which costs more than all else.
}

// Entries returns the entries of a map or the attributes of an object, and nil
// for any other value. The map is v's own: copy it before changing it.
func Entries(v tftypes.Value) map[string]tftypes.Value {
	switch v.Type().(type) {
	case tftypes.Object, tftypes.Map:
		return as[map[string]tftypes.Value](v)
	}
	return nil
}

// String returns the text of a string, and "" for any other value.
func String(v tftypes.Value) string { return as[string](v) }

// Bool reports whether v is true.
func Bool(v tftypes.Value) bool { return as[bool](v) }

// Number returns a copy of a number, and nil for any other value.
func Number(v tftypes.Value) *big.Float { return as[*big.Float](v) }

func as[T any](v tftypes.Value) T {
	var out, zero T
	if !Present(v) || v.As(&out) != nil {
		return zero
	}
	return out
}
