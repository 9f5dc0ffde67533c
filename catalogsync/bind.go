package catalogsync

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// binder resolves one declaration against its schema, and words its mistakes.
type binder struct {
	site  hook.Site
	root  *schematree.Node
	diags *diag.Diagnostics
}

func (b binder) mistake(format string, args ...any) {
	b.diags.Append(b.site.Mistake(format, args...))
}

func (b binder) publication(p publishing, typeName string) publication {
	out := publication{ids: ids{p.kind, b.site.Node}}
	advice := "Move it to the top-level string or number that holds the id, and is kept in state"
	if p.implied {
		advice = fmt.Sprintf("Leave this resource out with catalogsync.Except(%q)", typeName)
	}
	switch id := out.node; {
	case p.kind == "":
		b.mistake("has an empty kind. Name the kind of object that the id stands for")
	case id.Parent != b.root:
		b.mistake("stands on a nested attribute. %s", advice)
	case !isID(id):
		b.mistake("stands on neither a string nor a number. %s", advice)
	case id.WriteOnly:
		b.mistake("stands on a write-only attribute, which is null in every plan. %s", advice)
	}
	for _, expression := range p.content {
		node, steps := b.resolve("content", expression)
		if node == nil {
			continue
		}
		out.content = append(out.content, steps)
		out.writeOnly = append(out.writeOnly, writeOnlyParts(node)...)
	}
	return out
}

// writeOnlyParts returns the write-only attributes that hold some of node's value.
func writeOnlyParts(node *schematree.Node) (parts []*schematree.Node) {
	for _, part := range slices.AppendSeq(node.Parent.Lineage(), node.All()) {
		if part.WriteOnly {
			parts = append(parts, part)
		}
	}
	return parts
}

func (b binder) follow(f following, provider survey) follow {
	out := follow{ids: ids{f.kind, b.ids(f)}, site: b.site, when: b.enabler(f.when), stale: b.flag(f.staleWhen)}
	if b.diags.Append(provider.mistakes[f.kind]...); !slices.Contains(provider.published, f.kind) {
		b.mistake("follows a kind that no resource of this provider publishes; the published kinds are %q. "+
			"Correct the kind, or put catalogsync.Publishes(%q) on the id of the resource to follow",
			provider.published, f.kind)
	}
	for _, expression := range f.refreshes {
		if node := b.refreshed(expression); node != nil {
			out.refreshes = append(out.refreshes, node)
		}
	}
	computed := func(n *schematree.Node) bool { return n.Computed }
	if len(f.staleWhen)+len(f.refreshes) == 0 && !slices.ContainsFunc(b.root.Attributes, computed) {
		b.mistake("%s", nothingToPlan)
	}
	return out
}

// ids returns the node of the ids that a Follows means: a string, a number or a map.
func (b binder) ids(f following) *schematree.Node {
	node := b.site.Node
	if len(f.idsAt) > 1 {
		b.mistake("has IDsAt more than once. Write one Follows for each place")
	}
	if len(f.idsAt) > 0 {
		if node = b.everyElement(f.idsAt[0]); node == nil {
			return nil
		}
	}
	switch node = belowLists(node); {
	case !isID(node) && !isMap(node):
		b.mistake("finds no ids at %s, which is neither a string, a number, a list or set of those, nor a map. "+
			"Move it to the attribute that holds the ids, or name them with IDsAt", node)
	case slices.ContainsFunc(node.Lineage(), func(n *schematree.Node) bool { return n.WriteOnly }):
		b.mistake(
			"stands on a write-only attribute, which is null in every plan. Move it to ids that are kept in state",
		)
	case f.inKeys && !isMap(node):
		b.mistake("has InKeys, but %s is not a map. Remove the option", node)
	case !f.inKeys && isMap(node) && belowLists(node.Element).Raw.Is(tftypes.String):
		b.mistake("could mean the keys of %s or its values. Add InKeys() if the keys are the ids, "+
			"or name the values with IDsAt(path.MatchRelative().AtAnyMapKey())", node)
	}
	return node
}

// belowLists returns what the lists and sets at a node hold, or else the node.
func belowLists(node *schematree.Node) *schematree.Node {
	for node.Element != nil && !isMap(node) {
		node = node.Element
	}
	return node
}

// everyElement resolves the expression of IDsAt, which must not single out an element.
func (b binder) everyElement(expression path.Expression) *schematree.Node {
	node, steps := b.resolve("IDsAt", expression)
	if node == nil {
		return nil
	}
	if _, every, _ := node.Resolve(path.MatchRelative()); !steps.Equal(every) {
		b.mistake("has IDsAt(%s), which names one element. Use AtAnyListIndex, AtAnyMapKey or AtAnySetValue",
			expression)
	}
	return node
}

const nothingToPlan = "cannot plan an update, because the resource has no top-level Computed attribute " +
	"that is left to the provider. Add a Computed bool and name it in StaleWhen"

func (b binder) enabler(paths []path.Path) *schematree.Node {
	switch node := b.oneBool("When", paths); {
	case node == nil:
	case node.WriteOnly:
		b.mistake("has When(%s), which is write-only and so null in every plan. Name a bool that is kept in state",
			node)
	case slices.ContainsFunc(node.Lineage(), func(n *schematree.Node) bool { return n.Name == "" }):
		b.mistake("has When(%s), which is inside a collection. Name a bool that the resource has once", node)
	default:
		return node
	}
	return nil
}

func (b binder) flag(paths []path.Path) *schematree.Node {
	switch node := b.oneBool("StaleWhen", paths); {
	case node == nil:
	case node.Parent != b.root:
		b.mistake("has StaleWhen(%s), which is nested. Name a top-level attribute", node)
	case !node.Computed || node.Optional:
		b.mistake("has StaleWhen(%s), which users can configure. Make it Computed, and neither Optional nor Required",
			node)
	default:
		return node
	}
	return nil
}

// oneBool returns the bool that an option names, or nil if there is none.
func (b binder) oneBool(option string, paths []path.Path) *schematree.Node {
	if len(paths) > 1 {
		b.mistake("has %s more than once. Keep one", option)
	}
	if len(paths) != 1 {
		return nil
	}
	node, _ := b.resolve(option, paths[0].Expression())
	if node != nil && !node.Raw.Is(tftypes.Bool) {
		b.mistake("has %s(%s), which is not a bool. Name a bool attribute", option, node)
		return nil
	}
	return node
}

func (b binder) refreshed(expression path.Expression) *schematree.Node {
	isSet := func(n *schematree.Node) bool { return n.Raw.Is(tftypes.Set{}) }
	switch node, _ := b.resolve("Refreshes", expression); {
	case node == nil:
	case !node.Computed:
		b.mistake("has Refreshes(%s), which is not a Computed attribute and so cannot be unknown. "+
			"Name one that is", node)
	case node.Optional && slices.ContainsFunc(node.Parent.Lineage(), isSet):
		b.mistake("has Refreshes(%s), which is Optional and inside a set, where a plan cannot tell whether it "+
			"is configured. Make it Computed only, or make the set a list or map", node)
	default:
		return node
	}
	return nil
}

// resolve returns the node that an expression leads to, and the steps from the
// root. A relative expression starts at the declaration's own attribute.
func (b binder) resolve(role string, expression path.Expression) (*schematree.Node, path.ExpressionSteps) {
	node, steps, err := b.site.Node.Resolve(expression)
	if err != nil {
		b.mistake("has %s path %q, which %v", role, expression, err)
	}
	return node, steps
}
