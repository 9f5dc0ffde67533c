package rules

import (
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// compile returns the schema's tree with its rules installed, and the author's mistakes.
func compile(ctx context.Context, schema hook.Schema) (*node, diag.Diagnostics) {
	ruled, bare := tree{}, tree{}
	root := ruled.build(schema.Root)
	bare.build(schema.Root).derive(ctx, false)
	var diags diag.Diagnostics
	for _, site := range schema.Sites {
		if err := ruled[site.Node].install(ctx, site.Declaration); err != nil {
			diags.Append(site.Mistake("%v", err))
		}
	}
	for position := range schema.Root.All() {
		n := ruled[position]
		n.bare = bare[position]
		if name, text := n.conflict(schema.DataSource); name != "" {
			diags.Append(hook.Site{Node: position, Declaration: hook.Declaration{Name: name}}.Mistake("%s", text))
		}
	}
	ruled.loadDefaults(ctx)
	root.derive(ctx, false)
	root.index(root)
	return root, diags
}

// loadDefaults asks each Default for its value. One that fails is the framework's to report.
func (t tree) loadDefaults(ctx context.Context) {
	for _, n := range t {
		if ask := n.Default(); ask != nil {
			panics.Catch(func() {
				if value, err := n.literal(ctx, ask(ctx)); err == nil {
					n.fallback = &value
				}
			})
		}
	}
}

// index lists in the root those nodes at or below n that private state may name.
func (n *node) index(root *node) {
	if n.serverDefault {
		n.position, root.learners = n.String(), append(root.learners, n)
	}
	if n.notReturned {
		n.position, root.unreturned = n.String(), append(root.unreturned, n)
	}
	if n.acceptsMore() || n.notReturned || n.template != nil {
		n.position, root.lenient = n.String(), append(root.lenient, n)
	}
	if n.mapKey != nil && n.mapKey.acceptsMore() {
		n.mapKey.position, root.lenient = "keys("+n.String()+")", append(root.lenient, n.mapKey)
	}
	for child := range n.children() {
		child.index(root)
	}
}

func (n *node) neverRead(name string) bool {
	attribute := n.attribute(name)
	return attribute != nil && (attribute.notReturned || attribute.createOnly)
}

// conflict names a rule that cannot work with, or without, another.
func (n *node) conflict(dataSource bool) (name, text string) {
	switch {
	case n.serverDefault && dataSource:
		return "semequal.ServerDefault", "learns from writes, which a data source never makes. Use semequal.DefaultsTo"
	case n.stable && dataSource:
		return "A declaration of package computed", "is about updates, which a data source never has. Remove it"
	case n.createOnly && dataSource:
		return "semequal.CreateOnly", "is about creating, which a data source never does. Use semequal.NotReturned"
	case slices.ContainsFunc(n.keys, n.element.neverRead):
		return "A rule that names keys", "has a key under NotReturned or CreateOnly, which no answer shows. Choose another"
	case n.notReturned && n.Computed && !dataSource && n.unidentifiedAround() != nil:
		around := n.unidentifiedAround()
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

// derive fills in what follows from the rules. repaired says that n is inside a
// collection whose elements we pair otherwise than the framework has.
func (n *node) derive(ctx context.Context, repaired bool) {
	n.active = n.ruled || len(n.find(func(below *node) bool { return below.ruled })) > 0
	n.whole = len(n.find(func(below *node) bool { return below.Computed || below.WriteOnly })) == 0
	n.pinned = n.createOnly && !n.whole
	n.guarded = (n.template != nil || n.pick != nil) && n.Touches(guarded)
	if repaired && n.Type != nil {
		n.adoptTypeEquality(ctx)
	}
	repaired = repaired || n.unordered || n.mapKey != nil || (n.active && n.isSet())
	for child := range n.children() {
		child.derive(ctx, repaired)
	}
	if n.mapKey != nil {
		n.mapKey.derive(ctx, false)
	}
	n.summarize()

	if n.loose = n.find(func(below *node) bool { return !below.keyable() }); !n.keyable() {
		n.loose, n.answerKey = mask{n}, n.keyOfAnswers()
	}
	n.incidental = n.find(func(below *node) bool { return below.Computed || below.unsteady() })
	if len(n.keys) > 0 {
		n.element.incidental = n.element.find(func(below *node) bool {
			return below.Parent == n.element.Node && !slices.Contains(n.keys, below.Name)
		})
	}
}

// summarize sets the flags that say what there is at n or below, by which walks skip the rest.
func (n *node) summarize() {
	hereOrBelow := func(here bool, flag func(*node) *bool) {
		for child := range n.children() {
			here = here || *flag(child)
		}
		*flag(n) = here
	}
	hereOrBelow(n.serverDefault, func(n *node) *bool { return &n.learns })
	hereOrBelow(n.active && n.Computed && (n.Nested() || n.compares() || n.element != nil), func(n *node) *bool { return &n.defaults })
	hereOrBelow(n.adopts, func(n *node) *bool { return &n.adopts })
	hereOrBelow(n.unordered || n.isSet(), func(n *node) *bool { return &n.matches })
	hereOrBelow(n.unordered && !n.whole, func(n *node) *bool { return &n.reorders })
	hereOrBelow(n.stable || n.pinned || (n.notReturned && n.Computed), func(n *node) *bool { return &n.holds })
	hereOrBelow(n.keepWhenUnset, func(n *node) *bool { return &n.keeps })
	hereOrBelow(n.notReturned || n.ignorable(), func(n *node) *bool { return &n.remembers })
	settles := n.primitive() && n.Kind == schematree.Attribute && !n.inSet()
	nulls := n.emptyIsNull || n.defaultValue != nil || n.ignorable()
	moves := n.unordered || n.mapKey != nil || (n.active && n.isSet())
	hereOrBelow(nulls || moves || (n.compares() && !settles), func(n *node) *bool { return &n.aligns })
	isList := n.Raw.Is(tftypes.List{})
	hereOrBelow(isList && len(n.find(func(b *node) bool { return b.stable && b.inSet() })) > 0,
		func(n *node) *bool { return &n.borrows })
	readsOthers := n.template != nil || n.pick != nil || n.conditions != nil
	hereOrBelow(readsOthers, func(n *node) *bool { return &n.looksAround })
	n.reorders = n.reorders && !n.isSet()
}

// unidentifiedAround returns a list or set around n in which nothing tells an edited element from a new one.
func (n *node) unidentifiedAround() *node {
	for _, position := range n.Parent.Lineage() {
		above := n.tree[position]
		if above.element == nil || above.Raw.Is(tftypes.Map{}) || len(above.keys) > 0 || above.identified {
			continue
		}
		identifying := slices.DeleteFunc(slices.Clone(above.element.attributes), func(a *node) bool {
			return a.WriteOnly || (a.Computed && !a.Optional) || a.unsteady()
		})
		// A lone attribute is the key, unless it is one of the ways to n.
		if len(identifying) > 1 || (len(identifying) == 1 && identifying[0].Nested()) {
			return above
		}
	}
	return nil
}
