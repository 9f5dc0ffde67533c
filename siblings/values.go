package siblings

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// texts returns the known strings of a string, or of a collection of them.
func texts(v tftypes.Value) []string {
	if tfvalue.Present(v) && v.Type().Is(tfvalue.StringType) {
		return []string{tfvalue.String(v)}
	}
	var all []string
	for _, element := range tfvalue.Parts(v) {
		all = append(all, texts(element)...)
	}
	return all
}

// mapTexts rewrites the strings that texts returns. An empty result makes a
// lone string null, and takes an element out of its collection.
func mapTexts(v tftypes.Value, to func(string) string) tftypes.Value {
	if !tfvalue.Present(v) {
		return v
	}
	if v.Type().Is(tfvalue.StringType) {
		if s := to(tfvalue.String(v)); s != "" {
			return tftypes.NewValue(v.Type(), s)
		}
		return tfvalue.Null(v.Type())
	}
	elements, entries := []tftypes.Value{}, map[string]tftypes.Value{}
	for slot, element := range tfvalue.Parts(v) {
		if mapped := mapTexts(element, to); mapped.IsNull() == element.IsNull() {
			elements, entries[slot.Name] = append(elements, mapped), mapped
		}
	}
	if v.Type().Is(tftypes.Map{}) {
		return tftypes.NewValue(v.Type(), entries)
	}
	return tftypes.NewValue(v.Type(), elements)
}

// transform rewrites v from the leaves up. f must keep each value's type.
func transform(v tftypes.Value, f func(*tftypes.AttributePath, tftypes.Value) tftypes.Value) tftypes.Value {
	out, err := tftypes.Transform(v, func(p *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		return f(p, v), nil
	})
	if err != nil {
		return v
	}
	return out
}

// filled returns the object of n in which fill has made each attribute.
func filled(n *schematree.Node, fill func(tftypes.Type) tftypes.Value) tftypes.Value {
	all := make(map[string]tftypes.Value, len(n.Attributes))
	for name, typ := range n.Raw.(tftypes.Object).AttributeTypes {
		all[name] = fill(typ)
	}
	return tftypes.NewValue(n.Raw, all)
}
