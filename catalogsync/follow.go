package catalogsync

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// follow is one [Follows], bound to its schema.
type follow struct {
	ids
	site hook.Site
	// when and stale are nil if the option is missing.
	when, stale *schematree.Node
	refreshes   []*schematree.Node
}

// on reports whether the resource follows, or may once its values are known.
func (f follow) on(resource tftypes.Value) bool { return f.switchedOn(resource) && f.present(resource) }

func (f follow) switchedOn(resource tftypes.Value) bool {
	mayBeTrue := func(v tftypes.Value) bool { return !v.IsKnown() || tfvalue.Bool(v) }
	return f.when == nil || holds(f.when, resource, mayBeTrue)
}

// holds reports whether a resource has a value at node that passes test.
func holds(node *schematree.Node, resource tftypes.Value, test func(tftypes.Value) bool) bool {
	return slices.ContainsFunc(slices.Collect(node.Values(resource)), test)
}

// follower is one resource type, and all that it follows. That may be nothing.
type follower struct {
	typeName string
	root     *schematree.Node
	record   *record
	follows  []follow
}

// active returns the follows that are on for a resource.
func (f follower) active(resource tftypes.Value) []follow {
	return slices.DeleteFunc(slices.Clone(f.follows), func(each follow) bool { return !each.on(resource) })
}

// pass records that a resource has had its turn, so that a later publisher can warn.
func (f follower) pass(call *hook.Call, states ...tftypes.Value) {
	if len(f.follows) == 0 || call.Deferred || call.Result.IsNull() {
		return
	}
	for _, each := range f.active(call.Result.Get()) {
		f.record.follow(each.objects(states...), f.typeName)
	}
}

func flagsOf(follows []follow) (flags []*schematree.Node) {
	for _, f := range follows {
		if f.stale != nil {
			flags = append(flags, f.stale)
		}
	}
	return flags
}
