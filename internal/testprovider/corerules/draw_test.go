package corerules

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A drawer makes one case. The test and the provider draw the same from its number.
type drawer struct {
	*rand.Rand
	schema schema.Schema
	root   *schematree.Node
}

func newDrawer(number int) *drawer {
	d := &drawer{Rand: rand.New(rand.NewPCG(uint64(number), 1))}
	d.schema.Attributes, d.schema.Blocks = d.object(2, true)
	d.root = schematree.Of(context.Background(), d.schema)
	return d
}

func (d *drawer) oneIn(n int) bool { return d.IntN(n) == 0 }

// object draws a few flat attributes and, above the last level, something nested.
func (d *drawer) object(depth int, mayHaveBlocks bool) (map[string]schema.Attribute, map[string]schema.Block) {
	attributes, blocks := map[string]schema.Attribute{}, map[string]schema.Block{}
	attributes["plain"] = schema.StringAttribute{Optional: true}
	if d.oneIn(2) {
		attributes["either"] = schema.StringAttribute{Optional: true, Computed: true}
	}
	if d.oneIn(2) {
		attributes["made"] = schema.StringAttribute{Computed: true}
	}
	switch d.IntN(6) {
	case 0:
		attributes["flat"] = schema.SetAttribute{ElementType: types.StringType, Optional: true, Computed: d.oneIn(2)}
	case 1:
		attributes["flat"] = schema.ListAttribute{ElementType: types.StringType, Optional: true, Computed: d.oneIn(2)}
	}
	switch {
	case depth == 0, depth == 1 && d.oneIn(4):
	case mayHaveBlocks && d.oneIn(3):
		blocks["nested"] = d.block(depth - 1)
	default:
		attributes["nested"] = d.nestedAttribute(depth - 1)
	}
	return attributes, blocks
}

func (d *drawer) block(depth int) schema.Block {
	attributes, blocks := d.object(depth, true)
	object := schema.NestedBlockObject{Attributes: attributes, Blocks: blocks}
	switch d.IntN(4) {
	case 0:
		return schema.SingleNestedBlock{Attributes: attributes, Blocks: blocks}
	case 1:
		return schema.ListNestedBlock{NestedObject: object}
	}
	return schema.SetNestedBlock{NestedObject: object}
}

func (d *drawer) nestedAttribute(depth int) schema.Attribute {
	attributes, _ := d.object(depth, false)
	object, computed := schema.NestedAttributeObject{Attributes: attributes}, d.oneIn(2)
	switch d.IntN(5) {
	case 0:
		return schema.SingleNestedAttribute{Attributes: attributes, Optional: true, Computed: computed}
	case 1:
		return schema.ListNestedAttribute{NestedObject: object, Optional: true, Computed: computed}
	case 2:
		return schema.MapNestedAttribute{NestedObject: object, Optional: true, Computed: computed}
	}
	return schema.SetNestedAttribute{NestedObject: object, Optional: true, Computed: computed}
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
