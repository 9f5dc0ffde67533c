package simulator

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

// Values are Terraform's own kind, so sets have its order and strings its normal form.

// must is for what only a mistake in the simulator, or an answer of the wrong type, can cause.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func ctyType(typ tftypes.Type) cty.Type {
	return must(ctyjson.UnmarshalType(must(json.Marshal(typ))))
}

// Present reports whether v is known and not null.
func Present(v cty.Value) bool { return v.IsKnown() && !v.IsNull() }

func surelyEqual(a, b cty.Value) bool {
	return a.IsWhollyKnown() && b.IsWhollyKnown() && a.Equals(b).True()
}

func hasKeys(v cty.Value) bool { return v.Type().IsObjectType() || v.Type().IsMapType() }

// asPrinted returns a value as terraform show -json prints it: what is known of it, and
// a tree with true for each unknown.
func asPrinted(v cty.Value) (known, unknown any) {
	switch {
	case !Present(v):
		return nil, !v.IsKnown()
	case v.Type() == cty.String:
		return v.AsString(), false
	case v.Type() == cty.Bool:
		return v.True(), false
	case v.Type() == cty.Number:
		number, _ := v.AsBigFloat().Float64()
		return number, false
	case hasKeys(v):
		values, marks := map[string]any{}, map[string]any{}
		for key, part := range v.AsValueMap() {
			value, mark := asPrinted(part)
			if part.IsKnown() {
				values[key] = value
			}
			if mark != false {
				marks[key] = mark
			}
		}
		return values, marks
	}
	values, marks := []any{}, []any{}
	for _, part := range v.AsValueSlice() {
		value, mark := asPrinted(part)
		values, marks = append(values, value), append(marks, mark)
	}
	return values, marks
}

// Show prints a value without its null attributes.
func Show(v cty.Value) string {
	switch typ := v.Type(); {
	case !v.IsKnown():
		return "(unknown)"
	case v.IsNull():
		return "null"
	case typ == cty.String:
		return strconv.Quote(v.AsString())
	case typ == cty.Bool:
		return strconv.FormatBool(v.True())
	case typ == cty.Number:
		return v.AsBigFloat().Text('f', -1)
	}
	var parts []string
	for key, part := range v.Elements() {
		switch {
		case !hasKeys(v):
			parts = append(parts, Show(part))
		case !part.IsNull():
			parts = append(parts, key.AsString()+" = "+Show(part))
		}
	}
	if hasKeys(v) {
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return "[" + strings.Join(parts, ", ") + "]"
}
