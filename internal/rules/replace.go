package rules

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// reconsiderReplacement turns a replacement into an update if it comes only from
// edits that mean nothing but that settle cannot suppress, such as a new order or
// null for empty. Such an edit reaches RequiresReplace by many ways: directly, by
// shifting a list's elements, or by making a computed sibling unknown. So we ask
// the framework what it would plan without them.
func (r resource) reconsiderReplacement(c comparer, call *hook.Call) {
	c = c.quietly()
	c.planning = false // Every order and spelling that the API may change means nothing here.
	config, proposed := call.Config.Get(), call.Planned.Get()
	aligned := c.mergeObject(placeOf(r.root), call.Prior.Get(), config)
	if !aligned.changed {
		call.Replace = r.realChanges(c, call)
		return
	}
	r.reconfigure(c, call, aligned.value)
	call.Replan()
	needed, trial := call.Failed || len(r.realChanges(c, call)) > 0, call.Result.Get()

	call.Config.Set(config)
	call.Planned.Set(proposed)
	if call.Replan(); needed || call.Failed {
		return
	}
	// Update does not expect an attribute that it cannot change to be unknown.
	planned := maps.Clone(tfvalue.Entries(call.Result.Get()))
	for name, value := range planned {
		if !value.IsKnown() && slices.ContainsFunc(call.Replace, tftypes.NewAttributePath().WithAttributeName(name).Equal) {
			planned[name] = tfvalue.Entries(trial)[name]
		}
	}
	call.Result.Set(tftypes.NewValue(r.root.Raw, planned))
	call.Replace = nil
}

// realChanges returns the paths that require replacement, less those at which the
// plan means what the prior state does.
func (r resource) realChanges(c comparer, call *hook.Call) []*tftypes.AttributePath {
	verdicts := map[string]bool{} // Every path into a set comes to the same question.
	return slices.DeleteFunc(call.Replace, func(p *tftypes.AttributePath) bool {
		n, p := r.root.follow(p)
		unchanged, judged := verdicts[p.String()]
		if !judged && n != nil && n != r.root && !n.WriteOnly {
			prior, inPrior := tfvalue.At(call.Prior.Get(), p)
			planned, inPlan := tfvalue.At(call.Result.Get(), p)
			unchanged = inPrior && inPlan && c.agree(placeOf(n), prior, planned)
			verdicts[p.String()] = unchanged
		}
		return unchanged
	})
}

// same gives the verdict of realChanges to a resource that replaces parts of itself.
func (r resource) same(c comparer) hook.Same {
	c.symmetric, c.certain = true, true
	return func(at *tftypes.AttributePath, prior, planned tftypes.Value) bool {
		n, reached := r.root.follow(at)
		return n != nil && !n.WriteOnly && reached.Equal(at) && c.quietly().agree(placeOf(n), prior, planned)
	}
}

// follow goes along p up to the first set or write-only attribute, and returns
// where that is. The node is nil if p leaves the schema.
func (n *node) follow(p *tftypes.AttributePath) (*node, *tftypes.AttributePath) {
	for i, step := range p.Steps() {
		if n == nil || n.WriteOnly || n.Raw.Is(tftypes.Set{}) {
			return n, tftypes.NewAttributePathWithSteps(p.Steps()[:i])
		}
		name, _ := step.(tftypes.AttributeName)
		n = n.entry(string(name))
	}
	return n, p
}
