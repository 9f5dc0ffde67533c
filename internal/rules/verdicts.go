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
	*sides
	call *hook.Call
}

// Same gives the verdict of [plan.realChanges] to a resource that replaces parts of itself.
func (v verdicts) Same(at *tftypes.AttributePath, prior, planned tftypes.Value) bool {
	n, reached := v.schema.follow(at)
	return n != nil && !n.WriteOnly && reached.Equal(at) && prior.IsFullyKnown() &&
		v.as(twoValues, noRealEdit).root(n, planned, prior).agrees(noRealEdit, nil)
}

// Accepts judges one part by itself, also inside an element that has found no partner.
func (v verdicts) Accepts(at *schematree.Node, wrote, got tftypes.Value) bool {
	n := v.schema.tree[at]
	return n != nil && n.active && v.answering(AfterUpdate, defaultsToLearn{}).root(n, wrote, got).agrees(anAnswer, nil)
}

// Stored rehearses what follows the framework, on a copy of the call.
func (v verdicts) Stored(got tftypes.Value) tftypes.Value {
	got, _ = tfvalue.Composed(got)
	rehearsal := &hook.Call{Request: v.call.Request, State: v.call.State, Importing: v.call.Importing}
	rehearsal.Result, rehearsal.Private = v.call.Prior, v.call.PriorPrivate
	rehearsal.Result.Set(v.schema.reifyBlocks(got)) // As the framework is about to do.
	if rehearsal.Planned.IsNull() {
		v.afterRead(v.sides, rehearsal)
	} else {
		v.newApplication(v.sides, rehearsal).afterApply()
	}
	return rehearsal.Result.Get()
}

// Undecided looks for an edit under a ByFunc, which may read a provider's setting that is still
// unknown. [plan.hedged] sees to the unknowns of the resource's own configuration.
func (v verdicts) Undecided(attribute string) bool {
	n := v.schema.byName[attribute]
	if len(n.hereOrBelow(has[picked])) == 0 {
		return false
	}
	_, settings := v.provider.Config(v.ctx)
	config, stored := tfvalue.Child(v.call.Config.Get(), attribute), tfvalue.Child(v.call.State.Get(), attribute)
	return isUnknown(settings) && !v.root(n.bare, config, stored).agrees(equalValues, nil)
}
