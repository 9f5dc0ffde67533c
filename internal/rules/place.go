package rules

import (
	"strconv"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// place is a node as met in one value.
type place struct {
	*node
	parent *place
	// index is the position in a list, or -1.
	index int
	// label names the place in private state. It is empty where no ServerDefault
	// needs it, and inside an element that the user did not write.
	label string

	// wrote and got are set for an object. enclosing has them converted, once a
	// Reconcile inside it has asked.
	wrote, got tftypes.Value
	enclosing  *[2]types.Object
}

func placeOf(n *node) *place { return &place{node: n, index: -1, label: "$"} }

func (p *place) at(child *node, index int, label string) *place {
	below := &place{node: child, parent: p, index: index}
	if child.learns && p.label != "" && label != "" {
		below.label = p.label + "." + label
	}
	return below
}

func (p *place) atName(attribute *node) *place { return p.at(attribute, -1, attribute.Name) }

func (p *place) atIndex(i int) *place {
	if !p.learns {
		return p.at(p.element, i, "")
	}
	return p.at(p.element, i, strconv.Itoa(i))
}

func (p *place) atKey(key string) *place {
	if !p.learns {
		return p.at(p.element, -1, "")
	}
	return p.at(p.element, -1, strconv.Quote(key))
}

// atEntry is for an object's attribute or a map's entry, whichever p has.
func (p *place) atEntry(name string) *place {
	if attribute := p.attribute(name); attribute != nil {
		return p.atName(attribute)
	}
	return p.atKey(name)
}

// atElement is for an element of a set or an unordered list, with a label from
// [comparer.labels] or none.
func (p *place) atElement(i int, labels []string) *place {
	var label string
	if i < len(labels) {
		label = labels[i]
	}
	if p.Raw.Is(tftypes.Set{}) {
		i = -1
	}
	return p.at(p.element, i, label)
}

// String leaves out map keys and set elements, which may be sensitive.
func (p *place) String() string {
	switch {
	case p.parent == nil:
		return p.Node.String()
	case p.Name != "" && p.parent.Parent == nil:
		return p.Name
	case p.Name != "":
		return p.parent.String() + "." + p.Name
	case p.index >= 0:
		return p.parent.String() + "[" + strconv.Itoa(p.index) + "]"
	}
	return p.parent.String() + "[*]"
}

// path goes as far as it can without a map key or a set element.
func (p *place) path() (to path.Path, whole bool) {
	if p.parent == nil {
		return p.Path(), p.Parent == nil
	}
	switch to, whole = p.parent.path(); {
	case whole && p.Name != "":
		return to.AtName(p.Name), true
	case whole && p.index >= 0:
		return to.AtListIndex(p.index), true
	}
	return to, false
}
