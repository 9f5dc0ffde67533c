package rules

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// summary is what follows from a node's declarations and from those below. By it, each walk
// skips the parts of a schema that have nothing for it.
type summary struct {
	// needs has the excuses of the node's own rules, and needsBelow also those of the nodes below.
	needs, needsBelow excuses
	// These say what there is at the node or below: a declaration, a computed attribute with one, a
	// value to hold, a KeepWhenUnset, a set or an unordered list, and a custom type's own equality.
	active, mayDefault, holds, keeps, pairs, adopts bool
	// These say the same of a stable value in a set that lies in a list, and of a Default that may stand for null.
	borrows, fills bool
	// aligns says that a difference here or below may mean nothing, and yet cannot be settled.
	aligns bool
	// whole says that nothing below is computed or write-only, so that a configuration and a
	// state can be compared as they are.
	whole bool
	// inexact has the nodes here and below whose keys are not exact, and unkeyed those that have none.
	inexact, unkeyed mask
	// incidental has the nodes below that do not say which element this is.
	incidental mask
	// position names the node in marks. marked has, in the root, all the nodes that marks may name.
	position string
	marked   mask
}

// compile returns the schema's tree with its declarations installed, and the author's mistakes.
func compile(ctx context.Context, schema hook.Schema) (*node, diag.Diagnostics) {
	ruled, bare := tree{}, tree{}
	root := ruled.build(schema.Root)
	bare.build(schema.Root).derive(ctx, false)
	for position := range schema.Root.All() {
		n := ruled[position]
		n.bare, n.dataSource = bare[position], schema.DataSource
		n.loadDefault(ctx, schema)
	}
	var diags diag.Diagnostics
	for _, site := range schema.Sites {
		if err := ruled[site.Node].install(ctx, site.Declaration); err != nil {
			diags.Append(site.Mistake("%v", err))
		}
	}
	root.derive(ctx, false)
	for position := range schema.Root.All() {
		if name, text := ruled[position].conflict(); name != "" {
			diags.Append(hook.Site{Node: position, Declaration: hook.Declaration{Name: name}}.Mistake("%s", text))
		}
	}
	root.marked = root.markable()
	return root, diags
}

// loadDefault asks n's Default for its value. One that fails is the framework's to report.
func (n *node) loadDefault(ctx context.Context, schema hook.Schema) {
	ask := n.Default()
	if ask == nil {
		return
	}
	if schema.Default != nil {
		ask = func(context.Context) attr.Value { return schema.Default(n.Node) }
	}
	panics.Catch(func() {
		if value, err := n.literal(ctx, ask(ctx)); err == nil {
			n.fallback = &value
		}
	})
}

// markable returns the nodes at or below n that marks may name, and gives them their positions.
func (n *node) markable() (found mask) {
	if n.needs.any(unwritten | learned) {
		n.position, found = n.String(), mask{n}
	}
	if n.mapKey != nil && n.mapKey.needs.any(unwritten) {
		n.mapKey.position, found = "keys("+n.String()+")", append(found, n.mapKey)
	}
	for _, child := range n.children() {
		found = append(found, child.markable()...)
	}
	return found
}

// needing returns the nodes of a schema whose rules need one of some excuses. n is its root.
func (n *node) needing(of excuses) mask {
	return slices.DeleteFunc(slices.Clone(n.marked), func(m *node) bool { return !m.needs.any(of) })
}

// derive fills in the summary. repaired says that n is inside a collection whose elements we
// pair otherwise than the framework does.
func (n *node) derive(ctx context.Context, repaired bool) {
	n.active = len(n.hereOrBelow(func(below *node) bool { return below.ruled })) > 0
	n.whole = len(n.find(func(below *node) bool { return below.Computed || below.WriteOnly })) == 0
	if repaired && n.Type != nil {
		n.adoptTypeEquality(ctx)
	}
	moves := n.unordered || n.mapKey != nil || (n.active && n.isSet())
	for _, r := range n.rules {
		n.needs |= r.excuses()
	}
	n.needsBelow = n.needs
	if n.mapKey != nil {
		n.mapKey.derive(ctx, false)
	}
	settles := n.Kind == schematree.Attribute && n.primitive() && !n.within((*node).isSet)
	n.aligns = moves || n.needs.any(nulled|ignored) || (n.needs.any(spelling) && !settles)
	n.mayDefault = n.active && n.Computed && (len(n.rules) > 0 || !n.primitive())
	n.deriveReset()
	n.holds = n.stable || (has[createOnly](n) && !n.whole)
	n.borrows = n.stable && n.within(func(set *node) bool { return set.isSet() && set.within((*node).isList) })
	n.keeps, n.pairs, n.fills = n.keepWhenUnset, n.unordered || n.isSet(), n.fallback != nil && n.needs.any(nulled)
	for _, child := range n.children() {
		child.derive(ctx, repaired || moves)
		n.include(child)
	}
	n.deriveForPairing()
}

// include adds to a summary what holds of a child.
func (n *node) include(child *node) {
	n.needsBelow |= child.needsBelow
	n.aligns, n.mayDefault, n.holds = n.aligns || child.aligns, n.mayDefault || child.mayDefault, n.holds || child.holds
	n.keeps, n.pairs = n.keeps || child.keeps, n.pairs || child.pairs
	n.adopts, n.borrows, n.fills = n.adopts || child.adopts, n.borrows || child.borrows, n.fills || child.fills
}

// deriveForPairing works out what keys must leave out, for the elements of any collection at n.
func (n *node) deriveForPairing() {
	// Two elements are mostly told apart before the collections inside them need pairing.
	effort := map[bool]int{true: 1}
	slices.SortStableFunc(n.attributes, func(a, b *node) int { return effort[a.pairs] - effort[b.pairs] })
	n.inexact = n.hereOrBelow(func(below *node) bool { return below.keying() != exactKeys })
	n.unkeyed = n.hereOrBelow(func(below *node) bool { return below.keying() == noKeys })
	n.incidental = n.find(func(below *node) bool { return below.Computed || below.unsteady() })
	if len(n.keys) > 0 {
		n.element.incidental = n.element.find(func(below *node) bool {
			return !slices.Contains(n.keys, below.Name) &&
				below.Parent == n.element.Node
		})
	}
}

// unsteady reports whether n's value may differ between two sides that are the same element.
func (n *node) unsteady() bool { return n.needs.any(ignored | unread | learned) }

// keying says how far the keys of n's own values can be relied on. Of two rules for the same
// values only one can give the key.
func (n *node) keying() (worst keying) {
	var forNull, forValues int
	for _, r := range n.rules {
		if r.keying() == keysWhereGiven {
			continue
		}
		worst = max(worst, r.keying())
		if r.excuses().any(nulled) {
			forNull++
		} else {
			forValues++
		}
	}
	if n.mapKey != nil {
		worst = max(worst, n.mapKey.keying())
	}
	if max(forNull, forValues) > 1 {
		return noKeys
	}
	return worst
}
