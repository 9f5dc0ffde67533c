package catalogsync

import (
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// forcedKey names the attribute that is unknown only to make the plan an update. It
// travels in private state from the plan to the apply, which takes it out.
const forcedKey = "catalogsync.forced"

// force makes an update of a sync in which the schema has kept every value, as in
// a commit with only an id under UseStateForUnknown. It reports false if there is
// no attribute to do that with.
//
// An unknown argument may turn out to be the old one, and by then it is too late
// to make a known value unknown, so such a plan is forced in advance.
func (f follower) force(call *hook.Call, config tftypes.Value) bool {
	prior, result := call.Prior.Get(), call.Result.Get()
	spare := f.unconfigured(call, config)
	empty := tfvalue.Equal(prior, result)
	if len(spare) == 0 {
		return !empty
	}
	unknown := func(n *schematree.Node) bool { return !tfvalue.Child(result, n.Name).IsFullyKnown() }
	mayTurnEmpty := !config.IsFullyKnown() && compareAttributes(prior, result) == possible &&
		!slices.ContainsFunc(spare, unknown)
	if !empty && !mayTurnEmpty {
		return true
	}
	// The id comes last, since it is what other resources refer to.
	i := max(0, slices.IndexFunc(spare, func(n *schematree.Node) bool { return n.Name != "id" }))
	call.Result.Set(schematree.WithUnknown(result, call.Arguments.Get(), spare[i:i+1]))
	if empty {
		call.Private.Set(forcedKey, []byte(strconv.Quote(spare[i].Name)))
	}
	return true
}

// unconfigured returns the top-level attributes whose value is the API's. One that the
// provider supplies is among the arguments, even if it is only Computed.
func (f follower) unconfigured(call *hook.Call, config tftypes.Value) []*schematree.Node {
	return slices.DeleteFunc(slices.Clone(f.root.Attributes), func(n *schematree.Node) bool {
		given := !tfvalue.Child(call.Arguments.Get(), n.Name).IsNull()
		return !n.Computed || given || (n.Optional && !tfvalue.Child(config, n.Name).IsNull())
	})
}

// unforce gives Update the plan that its schema made, since it may rely on a
// known id, and store the plan as it is.
func unforce(call *hook.Call) {
	name, err := strconv.Unquote(string(call.PriorPrivate.Take(forcedKey)))
	if err == nil && !call.Prior.IsNull() && !call.Planned.IsNull() {
		call.Planned.Set(tfvalue.With(call.Planned.Get(), name, tfvalue.Child(call.Prior.Get(), name)))
	}
}
