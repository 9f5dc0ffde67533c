package rules

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// shape is what is declared of a collection: which of its parts goes with which.
type shape struct {
	// unordered says that the order means nothing, and identified that IdentifiedBy is declared.
	unordered, identified bool
	// keys names the attributes that tell the elements apart.
	keys []string
	// mapKey has the rule for the keys of a map.
	mapKey *node
}

// byIndex reports whether the elements are declared to be told apart by their index alone.
func (s shape) byIndex() bool { return s.identified && len(s.keys) == 0 }

// Unordered pairs elements by keys, or whole.
func Unordered(keys []string) Installer {
	return func(_ context.Context, n *node) error {
		switch {
		case !n.isList() && !n.isSet():
			return errors.New("needs a list or a set")
		case n.unordered:
			return errTwice
		case n.identified:
			return errors.New("stands beside IdentifiedBy, which is for a list whose order counts. Keep one")
		}
		n.unordered = true
		return n.identifyBy(keys)
	}
}

// IdentifiedBy tells the elements of an ordered list apart by keys, or by their index.
func IdentifiedBy(keys []string) Installer {
	return func(_ context.Context, n *node) error {
		switch {
		case !n.isList() || n.unordered:
			return errors.New("needs a list whose order counts. For any other, give semequal.Unordered the keys")
		case n.identified:
			return errTwice
		}
		n.identified = true
		return n.identifyBy(keys)
	}
}

func (n *node) identifyBy(keys []string) error {
	for _, key := range keys {
		switch attribute := n.element.byName[key]; {
		case attribute == nil:
			return fmt.Errorf("has the key %q, which is no attribute of the elements. %s", key, n.element.choices())
		case attribute.WriteOnly:
			return fmt.Errorf("has the key %q, which is write-only and so never in state. Choose another", key)
		}
	}
	n.keys = keys
	return nil
}

// KeysBy pairs a map's entries by a rule for their keys.
func KeysBy(by equiv.Rule) Installer {
	return func(_ context.Context, n *node) error {
		switch {
		case !n.isMap():
			return errors.New("needs a map")
		case n.mapKey != nil:
			return fmt.Errorf("%w, or join them with equiv.Chain", errTwice)
		}
		key := &schematree.Node{Kind: schematree.Inner, Parent: n.Node, Type: types.StringType, Raw: tftypes.String}
		n.mapKey = &node{Node: key, tree: n.tree}
		return n.mapKey.addText("KeysBy", by)
	}
}

// conflict names a declaration that cannot work with the shapes around it.
func (n *node) conflict() (name, text string) {
	neverRead := func(key string) bool {
		return has[notReturned](n.element.byName[key]) || has[createOnly](n.element.byName[key])
	}
	if slices.ContainsFunc(n.keys, neverRead) {
		return "A rule that names keys", "has a key under NotReturned or CreateOnly, which no answer shows. Choose another"
	}
	if !has[notReturned](n) || !n.Computed || n.dataSource {
		return "", ""
	}
	for _, position := range n.Parent.Lineage() {
		around := n.tree[position]
		if !around.needsKeys() {
			continue
		}
		line := `semequal.Unordered("KEY")`
		if !around.unordered && !around.isSet() {
			line = `semequal.IdentifiedBy("KEY"), or semequal.IdentifiedBy() if there is at most one element,`
		}
		return "semequal.NotReturned", fmt.Sprintf("keeps a value that only state knows, which would be lost when its "+
			"element of %s is edited or drifts. Put %s on %[1]s, where KEY is the attribute that says which element it "+
			"is. %[3]s", around, line, around.element.choices())
	}
	return "", ""
}

// needsKeys reports whether n is a list or set in which nothing tells an edited element from a new one.
func (n *node) needsKeys() bool {
	if n.element == nil || n.isMap() || len(n.keys) > 0 || n.identified {
		return false
	}
	identifying := slices.DeleteFunc(slices.Clone(n.element.attributes), func(a *node) bool {
		return a.WriteOnly || a.onlyComputed() || a.unsteady()
	})
	// A lone attribute is the key, unless it has parts that can be edited.
	return len(identifying) > 1 || (len(identifying) == 1 && identifying[0].Nested())
}
