package semequal

import (
	"reflect"

	"golang.org/x/text/unicode/norm"
)

// itemDepth is how many fields, elements and pointers deep [Find] looks for text. The
// limit ends the search in an item that points back at its parent.
const itemDepth = 6

// composedItem returns a copy of v whose text is in Unicode's normalization form C,
// and reports whether it differs from v. An item can be of any Go type, so this takes
// reflection, which cannot reach into unexported fields.
func composedItem(v reflect.Value, depth int) (reflect.Value, bool) {
	if depth < 0 {
		return v, false
	}
	changed := false
	compose := func(part reflect.Value) reflect.Value {
		part, differs := composedItem(part, depth-1)
		changed = changed || differs
		return part
	}
	out := reflect.New(v.Type()).Elem()
	out.Set(v)
	switch kind := v.Kind(); {
	case v.IsZero():
	case kind == reflect.String:
		out.SetString(norm.NFC.String(v.String()))
		changed = out.String() != v.String()
	case kind == reflect.Interface:
		out.Set(compose(v.Elem()))
	case kind == reflect.Pointer:
		out.Set(reflect.New(v.Type().Elem()))
		out.Elem().Set(compose(v.Elem()))
	case kind == reflect.Struct:
		for i := range out.NumField() {
			if field := out.Field(i); field.CanSet() {
				field.Set(compose(field))
			}
		}
	case kind == reflect.Slice:
		out.Set(reflect.MakeSlice(v.Type(), v.Len(), v.Len()))
		for i := range v.Len() {
			out.Index(i).Set(compose(v.Index(i)))
		}
	case kind == reflect.Map:
		out.Set(reflect.MakeMap(v.Type()))
		for key, entry := range v.Seq2() {
			out.SetMapIndex(compose(key), compose(entry))
		}
	}
	if !changed {
		return v, false // Not the copy, so that a pointer keeps its identity.
	}
	return out, true
}
