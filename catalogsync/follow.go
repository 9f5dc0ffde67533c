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
	site hook.Site
	kind string
	// when and stale are nil if the option is missing.
	when, stale *schematree.Node
	refreshes   []*schematree.Node
}

func (f follow) id(object tftypes.Value) tftypes.Value {
	return tfvalue.Child(object, f.site.Node.Name)
}

// on reports whether the object follows, or may once its values are known.
func (f follow) on(object tftypes.Value) bool {
	if f.id(object).IsNull() {
		return false
	}
	if f.when == nil {
		return true
	}
	enabled := valuesAt(object, f.when)[0]
	return !enabled.IsKnown() || tfvalue.Bool(enabled)
}

// follower is all that one schema follows.
type follower struct {
	root    *schematree.Node
	record  *record
	follows []follow
}

// active returns the follows that are on for an object.
func (f follower) active(object tftypes.Value) []follow {
	return slices.DeleteFunc(slices.Clone(f.follows), func(each follow) bool { return !each.on(object) })
}

func flagsOf(follows []follow) (flags []*schematree.Node) {
	for _, f := range follows {
		if f.stale != nil {
			flags = append(flags, f.stale)
		}
	}
	return flags
}
