package rules

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// compile returns the schema's tree with its rules installed, and the author's mistakes.
func compile(ctx context.Context, schema hook.Schema) (*node, diag.Diagnostics) {
	ruled, bare := tree{map[*schematree.Node]*node{}}, tree{map[*schematree.Node]*node{}}
	root := ruled.build(schema.Root)
	bare.build(schema.Root).derive(ctx, false)
	var diags diag.Diagnostics
	for _, site := range schema.Sites {
		if err := ruled.nodes[site.Node].install(ctx, site.Declaration); err != nil {
			diags.Append(site.Mistake("%v", err))
		}
	}
	for position := range schema.Root.All() {
		n := ruled.nodes[position]
		n.bare = bare.nodes[position]
		if name, text := n.conflict(schema.DataSource); name != "" {
			diags.Append(hook.Site{Node: position, Declaration: hook.Declaration{Name: name}}.Mistake("%s", text))
		}
	}
	root.derive(ctx, false)
	return root, diags
}

// conflict names a rule that cannot work with, or without, another.
func (n *node) conflict(dataSource bool) (name, text string) {
	switch {
	case n.ignoreReorder && !n.unordered:
		return "semequal.IgnoreReorder", "needs semequal.Unordered beside it"
	case n.ignoreKeySpelling && n.mapKey == nil:
		return "semequal.IgnoreKeySpelling", "needs semequal.KeysBy beside it"
	case n.serverDefault && dataSource:
		return "semequal.ServerDefault", "learns from writes, which a data source never makes. Use semequal.DefaultsTo"
	}
	return "", ""
}

// derive fills in what follows from the rules. repaired says that n is inside a
// collection whose elements we pair otherwise than the framework has.
func (n *node) derive(ctx context.Context, repaired bool) {
	n.active = n.ruled || len(n.find(func(below *node) bool { return below.ruled })) > 0
	n.learns, n.defaults = n.serverDefault, n.active && n.Computed
	n.whole = len(n.find(func(below *node) bool { return below.Computed || below.WriteOnly })) == 0
	if repaired && n.Type != nil {
		n.adoptTypeEquality(ctx)
	}
	repaired = repaired || n.unordered || n.mapKey != nil || n.active && n.Raw.Is(tftypes.Set{})
	for child := range n.children() {
		child.derive(ctx, repaired)
		n.learns, n.defaults, n.adopts = n.learns || child.learns, n.defaults || child.defaults, n.adopts || child.adopts
	}
	n.loose = n.find(func(below *node) bool { return !below.keyable() })
	if !n.keyable() {
		n.loose = mask{n}
	}
	if n.mapKey != nil {
		n.mapKey.derive(ctx, false)
		n.ignoreKeySpelling = n.ignoreKeySpelling || n.sensitive()
	}
	n.incidental = n.find(func(below *node) bool { return below.Computed || below.serverDefault })
	if len(n.keys) > 0 {
		n.element.incidental = n.element.find(func(below *node) bool {
			return below.Parent == n.element.Node && !slices.Contains(n.keys, below.Name)
		})
	}
}
