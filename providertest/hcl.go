package providertest

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// override returns a file that gives the resource at address other values for some
// top-level attributes and blocks. The others keep their expressions.
func override(root *schematree.Node, address string, values map[string]tftypes.Value) string {
	typeName, name, _ := strings.Cut(address, ".")
	var body strings.Builder
	for _, n := range root.Attributes {
		value, given := values[n.Name]
		switch {
		case !given:
		case n.Kind == schematree.Block && argument(n, value) == "":
			// Blocks are overridden only by blocks of their type, and this one stands for none.
			fmt.Fprintf(&body, "dynamic %q {\nfor_each = []\ncontent {\n%s}\n}\n", n.Name, requiredIn(n))
		default:
			body.WriteString(argument(n, value))
		}
	}
	return fmt.Sprintf("resource %q %q {\n%s}\n", typeName, name, body.String())
}

// requiredIn sets the Required attributes of a block, which validation wants even if there is no block.
func requiredIn(block *schematree.Node) (text string) {
	if block.Element != nil {
		block = block.Element
	}
	for _, n := range block.Attributes {
		if n.Kind != schematree.Block && !n.Optional && !n.Computed {
			text += fmt.Sprintf("%s = %s.value\n", n.Name, block.Top().Name)
		}
	}
	return text
}

// argument writes an attribute, or each block of one type.
func argument(n *schematree.Node, v tftypes.Value) (text string) {
	if n.Kind != schematree.Block {
		return n.Name + " = " + expression(n, v) + "\n"
	}
	holder, blocks := n.Element, tfvalue.Elements(v)
	if holder == nil && !v.IsNull() {
		holder, blocks = n, []tftypes.Value{v}
	}
	for _, block := range blocks {
		text += n.Name + " {\n"
		for _, child := range holder.Attributes {
			if part := tfvalue.Child(block, child.Name); !part.IsNull() && configurable(child) {
				text += argument(child, part)
			}
		}
		text += "}\n"
	}
	return text
}

func configurable(n *schematree.Node) bool { return n.Optional || !n.Computed }

// expression writes a value. n is nil inside a dynamic value.
func expression(n *schematree.Node, v tftypes.Value) string {
	nodeAt := func(slot tfvalue.Slot) *schematree.Node {
		if n == nil {
			return nil
		}
		return n.Below(slot)
	}
	var parts []string
	switch typ := v.Type(); {
	case v.IsNull():
		return "null"
	case typ.Is(tfvalue.StringType):
		return quoted(tfvalue.String(v))
	case typ.Is(tfvalue.NumberType):
		return tfvalue.Number(v).Text('f', -1)
	case typ.Is(tfvalue.BoolType):
		return fmt.Sprint(tfvalue.Bool(v))
	case typ.Is(tftypes.Map{}), typ.Is(tftypes.Object{}):
		entries := tfvalue.Entries(v)
		for _, name := range slices.Sorted(maps.Keys(entries)) {
			if child := nodeAt(tfvalue.Named(name)); child == nil || configurable(child) {
				parts = append(parts, quoted(name)+" = "+expression(child, entries[name]))
			}
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	for slot, element := range tfvalue.Parts(v) {
		parts = append(parts, expression(nodeAt(slot), element))
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

// quoted writes a string in which nothing starts a template.
func quoted(text string) string {
	var out strings.Builder
	for _, r := range text {
		if strings.ContainsRune(`"\$%`, r) || !unicode.IsPrint(r) {
			fmt.Fprintf(&out, `\U%08x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}
