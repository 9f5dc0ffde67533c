package providertest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Values holds attributes and blocks by name, as plain Go values: a string, number or
// bool, a slice for a list or set, a map or Values for a map or object, and nil for
// null. What is left out is null, or has no blocks.
//
// A name in the outermost Values may be a path, as warnings print it: trigger.event.threshold,
// rules[*].port or rules[0].port. That sets one nested value and leaves the rest as it is. [*] is
// each element of a list, set or map. A parent that is missing is made with nothing else set, and
// a collection that is empty gets one element, in a map under the key "key".
type Values map[string]any

// A converter makes Terraform values of plain ones.
type converter struct {
	// answers says that the values come from the API, and not from a configuration.
	answers bool
	// leftOut, if set, may give a value to an attribute that is not named at all.
	leftOut func(*schematree.Node) (tftypes.Value, bool)
}

// object returns v as a whole resource or provider configuration.
func (c converter) object(root *schematree.Node, v Values) (tftypes.Value, error) {
	return c.assign(root, hollow(root), v)
}

// hollow returns the object at n in which nothing is set.
func hollow(n *schematree.Node) tftypes.Value {
	object, _ := converter{}.convertNamed(n, map[string]any{}) // Null fits every attribute.
	return object
}

// value returns a plain Go value as one of n's type.
func (c converter) value(n *schematree.Node, v any) (tftypes.Value, error) {
	// JSON brings every type of slice, map and number down to one.
	text, err := json.Marshal(v)
	var plain any
	if err == nil {
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.UseNumber()
		err = decoder.Decode(&plain)
	}
	if err != nil {
		return tftypes.Value{}, fmt.Errorf("the values are not plain Go values: %w", err)
	}
	value, err := c.convert(n, plain)
	if err != nil {
		return value, err
	}
	if c.answers {
		value = withNumbers(value, asFloat64)
	}
	value, _ = tfvalue.Composed(value)
	return value, nil
}

func (c converter) convert(n *schematree.Node, plain any) (tftypes.Value, error) {
	switch {
	case plain == nil && n.Kind == schematree.Block && n.Element != nil:
		return tftypes.NewValue(n.Raw, []tftypes.Value{}), nil
	case plain == nil:
		return tfvalue.Null(n.Raw), nil
	case n.Raw.Is(tfvalue.DynamicType):
		return literal(plain), nil
	}
	switch plain := plain.(type) {
	case map[string]any:
		if n.Raw.Is(tftypes.Object{}) || n.Raw.Is(tftypes.Map{}) {
			return c.convertNamed(n, plain)
		}
	case []any:
		if n.Raw.Is(tftypes.List{}) || n.Raw.Is(tftypes.Set{}) || (n.Tuple != nil && len(n.Tuple) == len(plain)) {
			elements, errs := make([]tftypes.Value, len(plain)), make([]error, len(plain))
			for i := range plain {
				elements[i], errs[i] = c.convert(n.Nth(i), plain[i])
			}
			return assemble(n, elements, errs)
		}
	default:
		if value := literal(plain); value.Type().Is(n.Raw) {
			return value, nil
		}
	}
	return tftypes.Value{}, fmt.Errorf("the value of %s is not a %s", n, n.Raw)
}

func (c converter) convertNamed(n *schematree.Node, plain map[string]any) (tftypes.Value, error) {
	plain = maps.Clone(plain)
	parts := map[string]tftypes.Value{}
	for _, child := range n.Attributes {
		if _, given := plain[child.Name]; given {
			continue
		}
		if c.leftOut != nil {
			if part, ok := c.leftOut(child); ok {
				parts[child.Name] = part
				continue
			}
		}
		plain[child.Name] = nil
	}
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(plain)) {
		child := cmp.Or(n.Element, n.Attribute(name))
		if child == nil {
			return tftypes.Value{}, fmt.Errorf("%s has no attribute %q", cmp.Or(n.String(), "the schema"), name)
		}
		part, err := c.convert(child, plain[name])
		parts[name], errs = part, append(errs, err)
	}
	return assemble(n, parts, errs)
}

func assemble[Parts any](n *schematree.Node, parts Parts, errs []error) (tftypes.Value, error) {
	if err := errors.Join(errs...); err != nil {
		return tftypes.Value{}, err
	}
	return tftypes.NewValue(n.Raw, parts), nil
}

// literal gives a value the type that it would have if it were written in HCL.
func literal(plain any) tftypes.Value {
	switch plain := plain.(type) {
	case string:
		return tftypes.NewValue(tfvalue.StringType, plain)
	case bool:
		return tftypes.NewValue(tfvalue.BoolType, plain)
	case json.Number:
		return tftypes.NewValue(tfvalue.NumberType, parsed(plain.String()))
	case []any:
		typ, elements := tftypes.Tuple{ElementTypes: []tftypes.Type{}}, []tftypes.Value{}
		for _, element := range plain {
			value := literal(element)
			typ.ElementTypes, elements = append(typ.ElementTypes, value.Type()), append(elements, value)
		}
		return tftypes.NewValue(typ, elements)
	case map[string]any:
		typ, parts := tftypes.Object{AttributeTypes: map[string]tftypes.Type{}}, map[string]tftypes.Value{}
		for name, part := range plain {
			parts[name] = literal(part)
			typ.AttributeTypes[name] = parts[name].Type()
		}
		return tftypes.NewValue(typ, parts)
	}
	return tfvalue.Null(tfvalue.DynamicType)
}

// asFloat64 returns a fraction as a Go client holds it, unless that would lose digits.
func asFloat64(n *big.Float) *big.Float {
	small, _ := n.Float64()
	if held := big.NewFloat(small); !n.IsInt() && held.Text('f', -1) == n.Text('f', -1) {
		return held
	}
	return n
}
