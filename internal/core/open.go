package core

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Open has the nodes at which two values may differ and still belong together.
type Open map[*schematree.Node]bool

// openWhere returns the nodes at which a part of any of the values passes test.
func openWhere(n *schematree.Node, values []tftypes.Value, test func(*schematree.Node, tftypes.Value) bool) Open {
	open := Open{}
	for _, value := range values {
		n.Visit(value, func(at *schematree.Node, v tftypes.Value) {
			if test(at, v) {
				open[at] = true
			}
		})
	}
	return open
}

// Key returns text that values share if they differ only at open nodes. leaf gives the text for
// a string, number or bool, or "" to leave it out. The order of elements does not count, so
// values that share a key have yet to be compared.
func (o Open) Key(n *schematree.Node, v tftypes.Value, leaf func(tftypes.Value) string) string {
	if o[n] {
		return ""
	}
	if tfvalue.Primitive(v) {
		return leaf(v)
	}
	var parts []string
	for slot, part := range tfvalue.Parts(v) {
		below := n.Below(slot)
		if key := o.Key(below, part, leaf); key != "" {
			parts = append(parts, tfvalue.Join(below.Name, key))
		}
	}
	if parts == nil {
		return ""
	}
	slices.Sort(parts)
	if tfvalue.IsSet(v) {
		parts = slices.Compact(parts) // Terraform drops the duplicates in an answer.
	}
	return tfvalue.Join(parts...)
}

// group returns the indexes of values by their keys.
func (o Open) group(n *schematree.Node, values []tftypes.Value) map[string][]int {
	return matching.Group(matching.InOrder(len(values)), func(i int) string { return o.Key(n, values[i], tfvalue.Key) })
}

// id returns text that tells o from any other choice of the nodes below n.
func (o Open) id(n *schematree.Node) string {
	var id []byte
	for at := range n.All() {
		if o[at] {
			id = append(id, '1')
		} else {
			id = append(id, '0')
		}
	}
	return string(id)
}
