package rules

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// verdicts answers our own code inside the framework, during one call.
type verdicts struct {
	resource
	c    comparer
	call *hook.Call
}

// Same gives the verdict of [plan.realChanges] to a resource that replaces parts of itself.
func (v verdicts) Same(at *tftypes.AttributePath, prior, planned tftypes.Value) bool {
	n, reached := v.root.follow(at)
	return n != nil && !n.WriteOnly && reached.Equal(at) && v.c.quietly().in(judging).agree(placeOf(n), prior, planned)
}

// Accepts judges one part by itself, also inside an element that has found no match.
func (v verdicts) Accepts(at *schematree.Node, wrote, got tftypes.Value) bool {
	n := v.root.tree[at]
	return n != nil && n.active && v.c.rehearsing().in(accepting).agree(placeOf(n), wrote, got)
}

// Stored rehearses what follows the framework, on a copy of the call.
func (v verdicts) Stored(got tftypes.Value) tftypes.Value {
	got, _ = tfvalue.Composed(got)
	rehearsal := &hook.Call{Request: v.call.Request, State: v.call.State, Importing: v.call.Importing}
	rehearsal.Result, rehearsal.Private = v.call.Prior, v.call.PriorPrivate
	rehearsal.Result.Set(v.root.reifyBlocks(got)) // As the framework is about to do.
	if c := v.c.quietly().in(accepting); rehearsal.Planned.IsNull() {
		v.afterRead(c, rehearsal)
	} else {
		v.afterApply(c, rehearsal)
	}
	return rehearsal.Result.Get()
}

// Undecided looks for an edit under a ByFunc, which may read a provider's setting that is still
// unknown. [plan.hedge] sees to the unknowns of the resource's own configuration.
func (v verdicts) Undecided(attribute string) bool {
	n, picks := v.root.attribute(attribute), func(n *node) bool { return n.pick != nil }
	if !picks(n) && len(n.find(picks)) == 0 {
		return false
	}
	_, provider := v.c.provider.Config(v.c.ctx)
	config, stored := tfvalue.Child(v.call.Config.Get(), attribute), tfvalue.Child(v.call.State.Get(), attribute)
	return !provider.IsFullyKnown() && !v.c.in(planning).agreeLiterally(n, config, stored)
}
