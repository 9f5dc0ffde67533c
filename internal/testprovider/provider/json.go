package provider

import (
	"encoding/json"
	"math/big"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// ToJSON turns a value of the declared type into what encoding/json decodes to.
// Unknown becomes null, objects leave out their null attributes, and a dynamic
// value is {"type": ..., "value": ...}.
func ToJSON(value tftypes.Value, declared tftypes.Type) any {
	if value.IsNull() || !value.IsKnown() {
		return nil
	}
	switch typ := declared.(type) {
	case tftypes.Object:
		out := map[string]any{}
		for name, child := range as[map[string]tftypes.Value](value) {
			if encoded := ToJSON(child, typ.AttributeTypes[name]); encoded != nil {
				out[name] = encoded
			}
		}
		return out
	case tftypes.Map:
		out := map[string]any{}
		for key, child := range as[map[string]tftypes.Value](value) {
			out[key] = ToJSON(child, typ.ElementType)
		}
		return out
	case tftypes.List, tftypes.Set, tftypes.Tuple:
		out := []any{}
		for _, child := range as[[]tftypes.Value](value) {
			out = append(out, ToJSON(child, child.Type()))
		}
		return out
	}
	switch {
	case declared.Is(tftypes.DynamicPseudoType):
		return map[string]any{"type": value.Type(), "value": ToJSON(value, value.Type())}
	case declared.Is(tftypes.Number):
		number := as[big.Float](value)
		return json.Number(number.Text('f', -1))
	case declared.Is(tftypes.Bool):
		return as[bool](value)
	}
	return as[string](value)
}

// FromJSON is the inverse of [ToJSON]. It ignores keys that typ lacks.
func FromJSON(data []byte, typ tftypes.Type) (tftypes.Value, error) {
	return tfprotov6.RawState{JSON: data}.UnmarshalWithOpts(typ, tfprotov6.UnmarshalOpts{
		ValueFromJSONOpts: tftypes.ValueFromJSONOpts{IgnoreUndefinedAttributes: true},
	})
}

func as[T any](value tftypes.Value) (out T) {
	if err := value.As(&out); err != nil {
		panic(err) // The caller has just switched on the type.
	}
	return out
}
