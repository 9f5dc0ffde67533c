package rules

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Aligning hides from RequiresReplace what surely means nothing. Three things are left:
//
//   - A difference that may mean nothing, such as the API's own spelling after an import. It
//     is sent if it can be, and replaces nothing.
//   - Elements that have moved. An edit replaces only if it does in the stored order too, since
//     that is all the first plan can go by while an element is unknown.
//   - A value that comes to count. Terraform ignores a path whose value stays the same, so it
//     is given that of the attribute which the rule reads.
//
// We cannot see into an author's modifiers, so we ask the framework what it would plan.

// replacement returns the paths that force a replacement. If it takes one back, it mends the plan.
func (p *plan) replacement() []*tftypes.AttributePath {
	call := p.call
	if causes := p.revivalsThatReplace(); len(causes) > 0 {
		return causes
	}
	suspects := p.realChanges(p.aligned.respelled, call.Response)
	if len(suspects) > 0 && p.aligned.changed {
		suspects = p.asStored(suspects)
	}
	if len(suspects) == 0 {
		return p.hiddenByUnknown()
	}
	lenient := p.alignLeniently()
	request := p.withPrior(lenient.respelled)
	trial := call.WhatIf(request)
	if trial.Failed || trial.Deferred || len(p.realChanges(lenient.respelled, trial)) > 0 {
		return suspects
	}
	// A doubt about an attribute that can change in place is put right by sending it.
	if changeable := p.warnOfDoubts(lenient.doubts, suspects); !changeable && trial.Result.Same(request.Prior) {
		call.Request, call.Response, p.aligned = request, trial, lenient
		return nil
	}
	p.keepUnchangeable(suspects, trial.Result.Get())
	return p.hiddenByUnknown()
}

// alignLeniently aligns state with the framework's answer, and gives each doubt its benefit.
func (p *plan) alignLeniently() alignment {
	c := p.comparer
	c.lenient = true
	return p.align(c, p.call, p.call.Result.Get())
}

// revivalsThatReplace returns the paths of the attributes whose change makes a value count that
// forces a replacement.
func (p *plan) revivalsThatReplace() (causes []*tftypes.AttributePath) {
	forcing := p.nodesOf(p.call.Replace)
	for _, r := range p.aligned.revivals {
		at := tftypes.NewAttributePath().WithAttributeName(r.cause.top().Name)
		if r.sure() && forcing.touches(r.at) && !slices.ContainsFunc(causes, at.Equal) {
			causes = append(causes, at)
		}
	}
	return causes
}

// warnOfRevivals tells the user of each value that forces a replacement if it comes to count. No
// plan can be right both if it does and if it does not, and a needless replacement loses more.
func (p *plan) warnOfRevivals(forcing nodeSet) {
	for _, r := range p.aligned.revivals {
		if forcing.touches(r.at) && p.unknownArgument(r.cause.node) {
			p.report.warn(r.at, "Replacement Depends on an Unknown Value", "What %s means depends on %s, which is "+
				"not known yet. This plan takes it to stay the same. If it changes, the resource must be replaced, and "+
				"Terraform stops with an inconsistent final plan before it touches the resource.\n\n"+
				"If you expect it to change, run Terraform with -replace and this resource's address.", r.cause)
		}
	}
}

type nodeSet map[*schematree.Node]bool

// touches reports whether one of the nodes lies at, above or below a place.
func (s nodeSet) touches(at *place) bool {
	return at.Touches(func(n *schematree.Node) bool { return s[n] })
}

// nodesOf returns the nodes that paths lead to, or the sets that they lead into.
func (p *plan) nodesOf(paths []*tftypes.AttributePath) nodeSet {
	nodes := nodeSet{}
	for _, at := range paths {
		if n, _ := p.root.follow(at); n != nil {
			nodes[n.Node] = true
		}
	}
	return nodes
}

// asStored returns the paths that force a replacement against the prior state as it is
// stored, in the top-level attributes that suspects lead into.
func (p *plan) asStored(suspects []*tftypes.AttributePath) []*tftypes.AttributePath {
	state := p.call.State.Get()
	if !p.aligned.moved {
		return p.realChanges(state, hook.Response{Result: p.call.Result, Replace: suspects})
	}
	trial := p.call.WhatIf(p.withPrior(state))
	if trial.Failed || trial.Deferred {
		return suspects
	}
	top := func(at *tftypes.AttributePath) tfvalue.Slot { return append(slotsOf(at), tfvalue.Slot{})[0] }
	suspected := map[tfvalue.Slot]bool{}
	for _, at := range suspects {
		suspected[top(at)] = true
	}
	return slices.DeleteFunc(p.realChanges(state, trial), func(at *tftypes.AttributePath) bool {
		return !suspected[top(at)]
	})
}

// hiddenByUnknown makes up for a fault of the framework, which runs no plan modifier inside an
// unknown value. If one there asks for a replacement in the second plan, the apply fails. Where
// the framework alone would replace for some respelling, and so escape that, we replace too.
func (p *plan) hiddenByUnknown() []*tftypes.AttributePath {
	call := p.call
	if p.unknowns == nil || (!p.aligned.changed && call.Config == p.original.Config && len(call.Replace) == 0) {
		return nil
	}
	opened, changed := p.root.withOpened(call.Prior.Get(), call.Config.Get())
	if !changed {
		return nil
	}
	stock := call.WhatIf(p.original)
	if !core.Replaces(p.root.Node, call.State.Get(), stock.Result.Get(), stock.Replace) {
		return nil
	}
	var paths []*tftypes.AttributePath
	for _, at := range p.realChanges(p.aligned.respelled, call.WhatIf(p.withConfig(opened))) {
		if len(at.Steps()) > 0 {
			paths = append(paths, tftypes.NewAttributePathWithSteps(at.Steps()[:1]))
		}
	}
	return paths
}

// withOpened returns config with parts in each unknown value that has plan modifiers inside:
// those that prior has, all unknown.
func (n *node) withOpened(prior, config tftypes.Value) (tftypes.Value, bool) {
	if !n.Nested() || !slices.ContainsFunc(slices.Collect(n.children()), func(c *node) bool { return c.Holds(guarded) }) {
		return config, false
	}
	whole := config
	switch {
	case config.IsKnown():
	case len(n.attributes) > 0:
		whole = tftypes.NewValue(n.Raw, unknownAttributes(n))
	case size(prior) > 0:
		whole, _ = tfvalue.Rewrite(prior, func(tfvalue.Slot, tftypes.Value) (tftypes.Value, bool) {
			return tfvalue.Unknown(n.element.Raw), true
		})
	case n.Raw.Is(tftypes.Map{}):
		whole = tftypes.NewValue(n.Raw, map[string]tftypes.Value{"": tfvalue.Unknown(n.element.Raw)})
	default:
		whole = tftypes.NewValue(n.Raw, []tftypes.Value{tfvalue.Unknown(n.element.Raw)})
	}
	whole, below := tfvalue.Rewrite(whole, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		return n.child(slot).withOpened(tfvalue.Part(prior, slot), part)
	})
	return whole, below || !config.IsKnown()
}

// keepUnchangeable gives a computed attribute that cannot change in place its value from the
// trial, since Update does not expect it to be unknown.
func (p *plan) keepUnchangeable(suspects []*tftypes.AttributePath, trial tftypes.Value) {
	call := p.call
	for _, suspect := range suspects {
		_, at := p.root.follow(suspect)
		planned, _ := tfvalue.At(call.Result.Get(), at)
		config, _ := tfvalue.At(call.Config.Get(), at)
		if known, found := tfvalue.At(trial, at); found && !planned.IsKnown() && config.IsNull() {
			call.Result.Set(tfvalue.Put(call.Result.Get(), at.Steps(), known))
		}
	}
}

// warnOfDoubts tells the user where an edit may have been taken for the API's spelling.
// It reports whether any doubt is about an attribute that forced no replacement.
func (p *plan) warnOfDoubts(doubts []doubt, suspects []*tftypes.AttributePath) (changeable bool) {
	forcing := p.nodesOf(suspects)
	decisive := slices.DeleteFunc(slices.Clone(doubts), func(d doubt) bool { return !forcing.touches(d.at) })
	changeable = len(decisive) < len(doubts)
	if len(decisive) == 0 {
		decisive = doubts // They reached RequiresReplace through another attribute.
	}
	for _, d := range decisive {
		if d.kind == maybeTheAPIs {
			p.report.warn(d.at, "Update Planned Instead of a Replacement", "State holds a value for %s that may be the "+
				"API's own spelling of the configured one, or its default, as it is after an import or an upgrade of the "+
				"provider. So the resource is updated in place, although a change there replaces it.\n\n"+
				"If you did change it, run Terraform with -replace and this resource's address.")
		}
	}
	p.warnOfUnread(doubts)
	return changeable
}

// realChanges returns an answer's paths that force a replacement, less those at which the
// plan means what a prior state does.
func (p *plan) realChanges(prior tftypes.Value, answer hook.Response) []*tftypes.AttributePath {
	if len(answer.Replace) == 0 {
		return nil
	}
	c, root := p.quietly().in(judging), placeOf(p.root)
	root.wrote, root.got = prior, answer.Result.Get()
	verdicts := map[string]bool{} // Every path into a set comes to the same question.
	return slices.DeleteFunc(slices.Clone(answer.Replace), func(at *tftypes.AttributePath) bool {
		n, at := p.root.follow(at)
		unchanged, judged := verdicts[at.String()]
		if !judged && n != nil && n != p.root && !n.WriteOnly {
			_, inPrior := tfvalue.At(root.wrote, at)
			_, inPlan := tfvalue.At(root.got, at)
			target := root.down(slotsOf(at))
			unchanged = tfvalue.Equal(target.wrote, target.got) ||
				(inPrior && inPlan && c.agree(target, target.wrote, target.got))
			verdicts[at.String()] = unchanged
		}
		return unchanged
	})
}

// slotsOf returns the slots of a path that leads into no set.
func slotsOf(p *tftypes.AttributePath) (slots []tfvalue.Slot) {
	for _, step := range p.Steps() {
		slots = append(slots, tfvalue.SlotOf(tftypes.Value{}, step))
	}
	return slots
}

// follow goes along p up to the first set or write-only attribute, and returns
// where that is. The node is nil if p leaves the schema.
func (n *node) follow(p *tftypes.AttributePath) (*node, *tftypes.AttributePath) {
	for i, step := range p.Steps() {
		if n == nil || n.WriteOnly || n.isSet() {
			return n, tftypes.NewAttributePathWithSteps(p.Steps()[:i])
		}
		name, _ := step.(tftypes.AttributeName)
		n = n.child(tfvalue.Named(string(name)))
	}
	return n, p
}
