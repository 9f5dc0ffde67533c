package corerules

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/randomschema"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A drawer makes one case. The test and the provider draw the same from its number.
type drawer struct {
	*rand.Rand
	schema schema.Schema
	root   *schematree.Node
}

func newDrawer(number int) *drawer {
	d := &drawer{Rand: rand.New(rand.NewPCG(uint64(number), harness.FirstSeed(1)))}
	resource := randomschema.Draw(d, odds)
	d.dress(resource)
	d.schema = resource.Schema()
	d.root = schematree.Of(context.Background(), d.schema)
	return d
}

func (d *drawer) oneIn(n int) bool { return d.IntN(n) == 0 }

var odds = randomschema.Odds{
	Depth: 2, Fewest: 2, Most: 4, Blocks: true,
	Flat: []randomschema.Shape{
		randomschema.Scalar, randomschema.Scalar, randomschema.Scalar, randomschema.Scalar, randomschema.List, randomschema.Set,
	},
	Nested: []randomschema.Shape{randomschema.Object, randomschema.List, randomschema.Map, randomschema.Set, randomschema.Set},
}

// dress makes the first part of each object a plain string, and many of the others Computed.
func (d *drawer) dress(object *randomschema.Part) {
	for i, p := range object.Parts {
		switch {
		case i == 0:
			p.Shape, p.Optional = randomschema.Scalar, true
		case p.Shape == randomschema.Scalar:
			p.Optional, p.Computed = d.oneIn(2), true
		default:
			p.Optional, p.Computed = true, d.oneIn(2)
		}
		d.dress(p)
	}
}

// value draws a known value. There are so few strings that values often coincide.
func (d *drawer) value(n *schematree.Node) tftypes.Value {
	nullable := n.Name != "" && (n.Kind != schematree.Block || n.Element == nil)
	if nullable && d.oneIn(4) {
		return tfvalue.Null(n.Raw)
	}
	entries, elements := map[string]tftypes.Value{}, []tftypes.Value{}
	switch n.Raw.(type) {
	case tftypes.Object:
		for _, attribute := range n.Attributes {
			entries[attribute.Name] = d.value(attribute)
		}
		return tftypes.NewValue(n.Raw, entries)
	case tftypes.Map:
		for range d.IntN(4) {
			entries[d.word()] = d.value(n.Element)
		}
		return tftypes.NewValue(n.Raw, entries)
	case tftypes.List, tftypes.Set:
		for range d.IntN(4) {
			elements = append(elements, d.value(n.Element))
		}
		return core.Sorted(tftypes.NewValue(n.Raw, elements))
	}
	return tftypes.NewValue(n.Raw, d.word())
}

func (d *drawer) word() string { return []string{"a", "b", "c"}[d.IntN(3)] }

// edited returns v in which edit has replaced some attributes and blocks. It goes through
// them in a fixed order, so that each process draws the same.
func edited(n *schematree.Node, v tftypes.Value, edit func(*schematree.Node, tftypes.Value) (tftypes.Value, bool)) tftypes.Value {
	if n.Name != "" {
		if other, replaced := edit(n, v); replaced {
			return other
		}
	}
	parts := map[tfvalue.Slot]tftypes.Value{}
	for _, slot := range tfvalue.Slots(v) {
		parts[slot] = edited(n.Below(slot), tfvalue.Part(v, slot), edit)
	}
	v, _ = tfvalue.Rewrite(v, func(slot tfvalue.Slot, _ tftypes.Value) (tftypes.Value, bool) { return parts[slot], true })
	return core.Sorted(v)
}

// changed draws about one part in n anew.
func (d *drawer) changed(v tftypes.Value, n int) tftypes.Value {
	return edited(d.root, v, func(at *schematree.Node, _ tftypes.Value) (tftypes.Value, bool) {
		return d.value(at), d.oneIn(n)
	})
}

// asConfiguration leaves out what only a provider can set, and much of what it may set.
func (d *drawer) asConfiguration(v tftypes.Value) tftypes.Value {
	return edited(d.root, v, func(at *schematree.Node, _ tftypes.Value) (tftypes.Value, bool) {
		return tfvalue.Null(at.Raw), at.Computed && (!at.Optional || d.oneIn(3))
	})
}

// hidden makes about one in n of the strings unknown that a user can set.
func (d *drawer) hidden(v tftypes.Value, n int) tftypes.Value {
	return edited(d.root, v, func(at *schematree.Node, _ tftypes.Value) (tftypes.Value, bool) {
		return tfvalue.Unknown(at.Raw), at.Optional && tfvalue.Primitive(tfvalue.Null(at.Raw)) && d.oneIn(n)
	})
}

// leftOpen makes most of what is Computed and null unknown, as a plan does.
func (d *drawer) leftOpen(v tftypes.Value) tftypes.Value {
	return edited(d.root, v, func(at *schematree.Node, part tftypes.Value) (tftypes.Value, bool) {
		return tfvalue.Unknown(at.Raw), at.Computed && part.IsNull() && !d.oneIn(4)
	})
}

// resolved draws a value for each unknown.
func (d *drawer) resolved(v tftypes.Value) tftypes.Value {
	return edited(d.root, v, func(at *schematree.Node, part tftypes.Value) (tftypes.Value, bool) {
		return d.value(at), !part.IsKnown()
	})
}

// body prints an object as the inside of a block.
func body(n *schematree.Node, object tftypes.Value) string {
	var text strings.Builder
	for _, child := range n.Attributes {
		switch v := tfvalue.Child(object, child.Name); {
		case v.IsNull():
		case child.Kind != schematree.Block:
			fmt.Fprintf(&text, "%s = %s\n", child.Name, expression(v))
		case child.Element == nil:
			fmt.Fprintf(&text, "%s {\n%s}\n", child.Name, body(child, v))
		default:
			for _, element := range tfvalue.Elements(v) {
				fmt.Fprintf(&text, "%s {\n%s}\n", child.Name, body(child.Element, element))
			}
		}
	}
	return text.String()
}

const unknownString = "uuid()"

// expression prints a value as HCL, in which only a string can be unknown.
func expression(v tftypes.Value) string {
	switch {
	case !v.IsKnown():
		return unknownString
	case v.IsNull():
		return "null"
	case tfvalue.Primitive(v):
		return fmt.Sprintf("%q", tfvalue.String(v))
	}
	var parts []string
	for _, slot := range tfvalue.Slots(v) {
		part := expression(tfvalue.Part(v, slot))
		if slot.Name != "" {
			part = fmt.Sprintf("%q : %s", slot.Name, part)
		}
		parts = append(parts, part)
	}
	if v.Type().Is(tftypes.Object{}) || v.Type().Is(tftypes.Map{}) {
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return "[" + strings.Join(parts, ", ") + "]"
}
