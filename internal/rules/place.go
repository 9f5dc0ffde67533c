package rules

import (
	"strconv"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// place is a node as met in one value.
type place struct {
	*node
	parent *place
	// slot is where the place is in its parent.
	slot tfvalue.Slot
	// label names the place for what ServerDefault has learned. It is empty where none
	// needs it, and inside an element that the user did not write.
	label string

	// wrote and got are set once a walk goes on to the parts, whose rules may read them.
	// enclosing has an object's converted, once a Reconcile inside it has asked.
	wrote, got tftypes.Value
	enclosing  *[2]types.Object
}

func placeOf(n *node) *place { return &place{node: n, slot: tfvalue.Named(n.Name), label: "$"} }

func (p *place) at(child *node, slot tfvalue.Slot, label string) *place {
	below := &place{node: child, parent: p, slot: slot}
	if child.learns && p.label != "" && label != "" {
		below.label = p.label + "." + label
	}
	return below
}

func (p *place) atName(attribute *node) *place {
	return p.at(attribute, tfvalue.Named(attribute.Name), attribute.Name)
}

// part returns the place of an attribute, a map's entry, or an element that is known by its index.
func (p *place) part(slot tfvalue.Slot) *place {
	switch {
	case len(p.attributes) > 0:
		return p.atName(p.attribute(slot.Name))
	case !p.learns:
		return p.at(p.element, slot, "")
	case slot.Index < 0:
		return p.at(p.element, slot, strconv.Quote(slot.Name))
	}
	return p.at(p.element, slot, strconv.Itoa(slot.Index))
}

// down returns the place that slots lead to, with both sides' values there.
func (p *place) down(slots []tfvalue.Slot) *place {
	for _, slot := range slots {
		wrote, got := tfvalue.Part(p.wrote, slot), tfvalue.Part(p.got, slot)
		p = p.part(slot)
		p.wrote, p.got = wrote, got
	}
	return p
}

// atElement is for an element of a set or an unordered list, with a label from
// [comparer.labels] or none.
func (p *place) atElement(i int, labels []string) *place {
	var label string
	if i < len(labels) {
		label = labels[i]
	}
	return p.at(p.element, tfvalue.Nth(i), label)
}

// String leaves out map keys and set elements, which may be sensitive.
func (p *place) String() string { return tfvalue.Describe(p.path()) }

func (p *place) path() path.Path {
	switch {
	case p.parent == nil:
		return p.AnyPath()
	case p.Name != "":
		return p.parent.path().AtName(p.Name)
	case p.slot.Index >= 0 && !p.parent.isSet():
		return p.parent.path().AtListIndex(p.slot.Index)
	}
	return p.parent.path().AtMapKey("")
}

// top returns the top-level attribute that holds p.
func (p *place) top() *schematree.Node { return p.Lineage()[0] }

// valueIn returns the part of a whole resource at p, which lies in no set.
func (p *place) valueIn(whole tftypes.Value) tftypes.Value {
	if p.parent == nil {
		return whole
	}
	return tfvalue.Part(p.parent.valueIn(whole), p.slot)
}
